package psis

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"
)

// With y ~ N(mu, 1) and a flat prior, a left-out y is N(mean of the others, 1 + 1/(n-1)).
func TestLeaveOutMatchesTheExactNormalModel(t *testing.T) {
	y := []float64{-1.1, -0.7, -0.2, 0, 0.1, 0.4, 0.6, 0.9, 1.3, 3}
	n, rng := float64(len(y)), rand.New(rand.NewPCG(1, 2))
	for _, left := range y {
		logs := make([]float64, 20_000)
		for d := range logs {
			logs[d] = distuv.Normal{Mu: floats.Sum(y)/n + rng.NormFloat64()/math.Sqrt(n), Sigma: 1}.LogProb(left)
		}
		without := distuv.Normal{Mu: (floats.Sum(y) - left) / (n - 1), Sigma: math.Sqrt(1 + 1/(n-1))}.LogProb(left)
		with := distuv.Normal{Mu: floats.Sum(y) / n, Sigma: math.Sqrt(1 + 1/n)}.LogProb(left)
		if got := LeaveOut(logs); math.Abs(got.ELPD-without) > 0.03 || math.Abs(got.LPD-with) > 0.03 || got.K > 0.5 {
			t.Errorf("y = %v: got %+v, want ELPD %.3f and LPD %.3f", left, got, without, with)
		}
	}
}

// The ratio u^-k of a uniform u is Pareto with shape k and mean 1/(1-k).
func TestParetoRatiosGiveTheirShapeAndMean(t *testing.T) {
	for _, k := range []float64{0.2, 0.5, 0.9} {
		logs := make([]float64, 40_000)
		for d := range logs {
			logs[d] = k * math.Log((float64(d)+0.5)/float64(len(logs)))
		}
		got := LeaveOut(logs)
		if math.Abs(got.K-k) > 0.02 || (got.K > KLimit(len(logs))) != (k > 0.7) {
			t.Errorf("k = %.3f, want %v", got.K, k)
		}
		if want := math.Log(1 - k); k < 0.7 && math.Abs(got.ELPD-want) > 0.01 {
			t.Errorf("k = %v: ELPD = %.4f, want %.4f", k, got.ELPD, want)
		}
	}
}

func TestSmoothingTamesOneWildRatio(t *testing.T) {
	logs := make([]float64, 1000)
	for d := range logs {
		logs[d] = 0.2 * math.Log((float64(d)+0.5)/1000)
	}
	logs[0] = -math.Log(1000) // Plain importance sampling would give about log(1/2.25).
	if got, want := LeaveOut(logs).ELPD, math.Log(0.8); math.Abs(got-want) > 0.05 {
		t.Errorf("ELPD = %.3f, want about %.3f", got, want)
	}
}

func TestDegenerateDraws(t *testing.T) {
	if got := LeaveOut(make([]float64, 100)); math.Abs(got.ELPD) > 1e-12 || !math.IsInf(got.K, -1) {
		t.Errorf("constant draws: %+v", got)
	}
	if got := LeaveOut([]float64{math.Log(0.5), math.Log(0.25)}); math.Abs(got.ELPD-math.Log(1.0/3)) > 1e-12 || !math.IsInf(got.K, 1) {
		t.Errorf("two draws: %+v", got)
	}
}
