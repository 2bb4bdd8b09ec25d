package vec

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

func uniforms(rng *rand.Rand, n int, low, high float64) []float64 {
	v := make([]float64, n)
	for i := range v {
		v[i] = low + (high-low)*rng.Float64()
	}
	return v
}

func near(t *testing.T, name string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-12*(1+math.Abs(want))) {
		t.Fatalf("%s: got %v, want %v", name, got, want)
	}
}

func TestProductsOfAnyLength(t *testing.T) {
	rng := rand.New(rand.NewPCG(13, 14))
	for _, n := range []int{0, 1, 7, 8, 9, 31, 2501} {
		a, b, c := uniforms(rng, n, 1e-3, 2), uniforms(rng, n, -2, 2), uniforms(rng, n, -2, 2)
		product, sum, logs := make([]float64, n+1), make([]float64, n+1), make([]float64, n)
		Mul(product[:n], a, b)
		MulAdd(sum[:n], a, b, c)
		for i := range n {
			near(t, "Mul", product[i], a[i]*b[i])
			near(t, "MulAdd", sum[i], a[i]*b[i]+c[i])
			logs[i] = math.Log(a[i])
		}
		if product[n] != 0 || sum[n] != 0 {
			t.Fatalf("wrote past %d elements", n)
		}
		near(t, "LogProduct", LogProduct(a), floats.SumCompensated(logs))
	}
}

func TestLogisticKeepsBothTails(t *testing.T) {
	rng := rand.New(rand.NewPCG(15, 16))
	for round := range 100 {
		x, intercept, slope := Curve(uniforms(rng, len(Curve{}), -4, 4)), rng.NormFloat64(), rng.Float64()*[]float64{2, 400}[round%2]
		var got, twin Lines
		Logistic(&got[0], &got[1], &x, intercept, slope)
		logisticGo(&twin[0], &twin[1], &x, intercept, slope, expLimit)
		for i, v := range x {
			for side, sign := range []float64{1, -1} {
				want := 1 / (1 + math.Exp(sign*max(-expLimit, min(expLimit, intercept+slope*v))))
				near(t, "Logistic over its formula", got[side][i]/want, 1)
				near(t, "the twin over its formula", twin[side][i]/want, 1)
			}
		}
	}
}

func TestBendFollowsEachCurve(t *testing.T) {
	rng := rand.New(rand.NewPCG(17, 18))
	for n := range 40 {
		curves, knee, u := make([]Hyperbola, n), 1+2*rng.Float64(), uniforms(rng, n, -9, 9)
		for i := range curves {
			curves[i] = Hyperbola{rng.NormFloat64(), 0.1 + rng.Float64(), 1.8*rng.Float64() - 0.9}
		}
		x, slopes, curvatures := slices.Clone(u), make([]float64, n), make([]float64, n)
		Bend(x, slopes, curvatures, curves, knee)
		for i, h := range curves {
			value, slope, curvature := h.At(u[i], knee)
			near(t, "value", x[i], value)
			near(t, "slope", slopes[i], slope)
			near(t, "curvature", curvatures[i], curvature)
		}
	}
}

func TestOutcomesMatchTheirTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(19, 20))
	for range 100 {
		n, yes := Block*rng.IntN(6), 0.05+0.4*rng.Float64()
		x, signs, slope := uniforms(rng, n, 0, 1), make([]int8, n), rng.Float64()/2
		for i := range signs {
			signs[i] = int8(rng.IntN(3) - 1)
		}
		got := uniforms(rng, 2*n+2, -1, 1)
		want := slices.Clone(got)
		got[2*n], got[2*n+1] = Outcomes(got[:n], got[n:], x, signs, yes, 1-yes, slope)
		want[2*n], want[2*n+1] = outcomesGo(want[:n], want[n:], x, signs, yes, 1-yes, slope)
		if !floats.EqualApprox(got, want, 1e-12) {
			t.Fatalf("kernel gives %v, twin %v", got, want)
		}
	}
}
