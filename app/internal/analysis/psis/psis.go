// Package psis estimates leave-one-out predictive densities by Pareto-smoothed
// importance sampling, as in Vehtari, Simpson, Gelman, Yao and Gabry (2024),
// Journal of Machine Learning Research 25(72).
package psis

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Point is the estimate for one left-out observation.
type Point struct {
	// ELPD is its log predictive density without it, and LPD with it.
	ELPD, LPD float64
	// K is the Pareto shape of the largest importance ratios. It is -Inf where
	// they do not vary, and +Inf where the draws are too few to tell.
	K float64
}

// KLimit returns the largest K at which an estimate from so many draws is reliable.
func KLimit(draws int) float64 { return min(0.7, 1-1/math.Log10(float64(draws))) }

// LeaveOut takes an observation's log likelihood under each of some nearly
// independent posterior draws, and does not change it.
func LeaveOut(logLikelihood []float64) Point {
	sorted := slices.Clone(logLikelihood)
	slices.Sort(sorted)
	draws := float64(len(sorted))
	// The ratios are the inverse likelihoods, largest first and scaled to at most 1.
	ratios := make([]float64, len(sorted))
	for d, l := range sorted {
		ratios[d] = math.Exp(sorted[0] - l)
	}
	p := Point{LPD: floats.LogSumExp(sorted) - math.Log(draws)}
	tail := int(math.Ceil(min(draws/5, 3*math.Sqrt(draws))))
	p.K = smooth(ratios, tail)
	// A ratio that was left alone cancels its likelihood.
	weighted := draws - float64(tail)
	for d, ratio := range ratios[:tail] {
		weighted += math.Exp(math.Log(ratio) + sorted[d] - sorted[0])
	}
	p.ELPD = sorted[0] + math.Log(weighted/floats.Sum(ratios))
	return p
}

// smooth replaces the first tail of the descending ratios by the quantiles of a
// generalized Pareto distribution fitted to them, and returns its shape.
func smooth(ratios []float64, tail int) float64 {
	const shortestTail = 5
	if tail < shortestTail {
		return math.Inf(1)
	}
	cutoff, excess := ratios[tail], make([]float64, tail)
	for i := range excess {
		excess[i] = ratios[tail-1-i] - cutoff
	}
	if excess[tail-1] < 1e-12 {
		return math.Inf(-1)
	}
	shape, scale := fitPareto(excess)
	if math.IsNaN(shape) {
		return math.Inf(1)
	}
	for i := range tail {
		above := (float64(i) + 0.5) / float64(tail)
		ratios[i] = min(1, cutoff+scale*math.Expm1(-shape*math.Log(above))/shape)
	}
	return shape
}

// fitPareto is the estimator of Zhang and Stephens (2009) for ascending values,
// with the shape drawn towards one half as if by ten more of them.
func fitPareto(x []float64) (shape, scale float64) {
	n := float64(len(x))
	shapeAt := func(theta float64) (sum float64) {
		for _, value := range x {
			sum += math.Log1p(-theta * value)
		}
		return sum / n
	}
	quartile := x[int(n/4+0.5)-1]
	thetas := make([]float64, 30+int(math.Sqrt(n)))
	profile := make([]float64, len(thetas))
	for i := range thetas {
		thetas[i] = 1/x[len(x)-1] + (1-math.Sqrt(float64(len(thetas))/(float64(i)+0.5)))/(3*quartile)
		k := shapeAt(thetas[i])
		profile[i] = n * (math.Log(-thetas[i]/k) - k - 1)
	}
	theta, total := 0.0, floats.LogSumExp(profile)
	for i, l := range profile {
		theta += thetas[i] * math.Exp(l-total)
	}
	shape = shapeAt(theta)
	return (n*shape + 5) / (n + 10), -shape / theta
}
