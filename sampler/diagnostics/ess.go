package diagnostics

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

func isConstant(draws []float64) bool {
	return !slices.ContainsFunc(draws, func(x float64) bool { return x != draws[0] })
}

// rHat compares chains of length n that lie end to end.
func rHat(draws []float64, n int) float64 {
	if isConstant(draws) {
		return math.NaN()
	}
	var means, variances []float64
	for chain := range slices.Chunk(draws, n) {
		mean, variance := stat.MeanVariance(chain, nil)
		means, variances = append(means, mean), append(variances, variance)
	}
	return math.Sqrt(stat.Variance(means, nil)/stat.Mean(variances, nil) + float64(n-1)/float64(n))
}

// ess returns the effective sample size of chains of length n that lie end to
// end, by Geyer's initial monotone sequence. It centres the chains in place.
func ess(ctx context.Context, draws []float64, n int) float64 {
	if n < 3 || isConstant(draws) {
		return math.NaN()
	}
	var means []float64
	for chain := range slices.Chunk(draws, n) {
		means = append(means, stat.Mean(chain, nil))
		floats.AddConst(-means[len(means)-1], chain)
	}
	covariances := autocovariance{draws: draws, n: n}
	spread := covariances.at(ctx, 0)
	within, total := spread*float64(n)/float64(n-1), spread+stat.Variance(means, nil)
	correlation := func(lag int) float64 { return 1 - (within-covariances.at(ctx, lag))/total }

	even, odd := 1.0, correlation(1)
	sum, ceiling := 0.0, math.Inf(1)
	for lag := 2; lag < n-3 && even+odd > 0 && ctx.Err() == nil; lag += 2 {
		ceiling = min(ceiling, even+odd)
		sum += ceiling
		even, odd = correlation(lag), correlation(lag+1)
	}
	if even+odd < 0 {
		even = max(even, 0)
	}
	if sum == 0 {
		// Too short for one pair of lags: the reference implementation counts lag 0.
		sum = 1
	}
	size := float64(len(draws))
	return size / max(2*sum-1+even, 1/math.Log10(size))
}
