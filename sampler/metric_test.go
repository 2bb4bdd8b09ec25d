package sampler

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

func normals(rng *rand.Rand, n int) []float64 {
	v := make([]float64, n)
	for i := range v {
		v[i] = rng.NormFloat64()
	}
	return v
}

func randomMetric(t *testing.T, rng *rand.Rand) *metric {
	size := 1 + rng.IntN(20)
	m := straightMetric(size)
	for i := range size {
		m.scales[i] = 0.5 + rng.Float64()
		m.bends[i] = bend{Shift: rng.NormFloat64(), Scale: 0.5 + rng.Float64(), Lean: maxLean * (2*rng.Float64() - 1)}
	}
	if rng.IntN(2) == 0 {
		var covariance mat.SymDense
		covariance.SymOuterK(1/float64(size), mat.NewDense(size, 2*size, normals(rng, 2*size*size)))
		if !m.setCovariance(&covariance) {
			t.Fatal("no factor")
		}
	}
	return m
}

func TestAMetricIsAChangeOfVariables(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		m := randomMetric(t, rng)
		padded := func(v []float64) []float64 {
			return append(v[:m.size:m.size], make([]float64, len(m.scales)-m.size)...)
		}
		toModel := func(z []float64) ([]float64, float64) {
			x := make([]float64, len(m.scales))
			logJacobian := m.toModel(x, padded(z))
			return x, logJacobian
		}
		central := fd.Settings{Formula: fd.Central}
		// What toModel leaves out of its Jacobian must be the same everywhere.
		leftOut := func(z []float64) float64 {
			jacobian := mat.NewDense(m.size, m.size, nil)
			fd.Jacobian(jacobian, func(dst, z []float64) { x, _ := toModel(z); copy(dst, x) }, z, &fd.JacobianSettings{Formula: fd.Central})
			want, _ := mat.LogDet(jacobian)
			_, got := toModel(z)
			return want - got
		}
		z, pull := normals(rng, m.size), normals(rng, m.size)
		if a, b := leftOut(z), leftOut(normals(rng, m.size)); math.Abs(a-b) > 1e-6 {
			t.Fatalf("the log Jacobian is off by %v here and %v there", a, b)
		}
		want := fd.Gradient(nil, func(z []float64) float64 {
			x, logJacobian := toModel(z)
			return floats.Dot(pull, x[:m.size]) + logJacobian
		}, z, &central)
		x, _ := toModel(z)
		got := make([]float64, len(x))
		if m.pullBack(got, padded(pull)); !floats.EqualApprox(got[:m.size], want, 1e-6) {
			t.Fatalf("gradient %v, want %v", got, want)
		}
		if m.toWhitened(got, x); !floats.EqualApprox(got[:m.size], z, 1e-9) {
			t.Fatalf("%v came back as %v", z, got)
		}
	}
}

func TestAChainThatHasNotMovedGivesNoMetric(t *testing.T) {
	c := newCloud(3, 20)
	if _, ok := c.diagonalMetric(t.Context(), bendRounds); ok {
		t.Error("got a diagonal metric")
	}
	if _, ok := c.denseMetric(t.Context()); ok {
		t.Error("got a dense metric")
	}
}

func TestTheWindowKeepsTheLatestDraws(t *testing.T) {
	w := newWindow(1, 4)
	for n := range 7 {
		w.add([]float64{float64(n)}, []float64{-float64(n)})
	}
	for count, want := range map[int]float64{2: 5 + 6, 4: 3 + 4 + 5 + 6, 6: 3 + 4 + 5 + 6} {
		if s := w.latest(count).series(0); floats.Sum(s.draws) != want || floats.Sum(s.gradients) != -want {
			t.Errorf("latest %d: %v", count, s)
		}
	}
}
