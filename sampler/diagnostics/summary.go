// Package diagnostics summarises MCMC draws and says whether they can be trusted.
//
// R-hat, the effective sample sizes and the Monte Carlo standard error follow
// Vehtari, Gelman, Simpson, Carpenter and Bürkner (2021), "Rank-normalization,
// folding, and localization", Bayesian Analysis 16(2).
package diagnostics

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/dinalens/dinalens/internal/parallel"
)

// Summary describes the draws of one quantity. A figure that is undefined,
// such as the R-hat of constant draws, is NaN.
type Summary struct {
	Mean, SD float64
	// Lower and Upper bound the central 95% interval.
	Lower, Upper float64
	// MCSE is the Monte Carlo standard error of Mean.
	MCSE float64
	// RHat is the larger of the rank-normalised split R-hat and its folded form.
	RHat float64
	// BulkESS and TailESS are effective sample sizes over all chains.
	BulkESS, TailESS float64
}

// Summarize returns a Summary of each quantity in values, which holds draws by
// quantity, then chain, then draw. All chains must have the same length.
func Summarize(ctx context.Context, values [][][]float64) ([]Summary, error) {
	if len(values) == 0 {
		return nil, nil
	}
	for _, chains := range values {
		ragged := func(chain []float64) bool { return len(chain) == 0 || len(chain) != len(values[0][0]) }
		if len(chains) == 0 || len(chains) != len(values[0]) || slices.ContainsFunc(chains, ragged) {
			return nil, errors.New("diagnostics: chains are empty or differ in number or length")
		}
	}
	scores, err := newNormalScores(ctx, len(values[0])*(len(values[0][0])/2*2))
	if err != nil {
		return nil, err
	}
	summaries := make([]Summary, len(values))
	err = parallel.For(ctx, len(values), func(ctx context.Context, q int) (err error) {
		summaries[q], err = summarize(ctx, values[q], scores)
		return err
	})
	return summaries, err
}

// longRun is the number of draws from which one quantity's figures are worth
// computing side by side.
const longRun = 200_000

func summarize(ctx context.Context, chains [][]float64, scores normalScores) (Summary, error) {
	nan := math.NaN()
	s := Summary{nan, nan, nan, nan, nan, nan, nan, nan}
	draws, half := splitChains(chains)
	if sum := floats.Sum(draws); math.IsNaN(sum) || math.IsInf(sum, 0) {
		return s, nil
	}
	lowest, highest := floats.Min(draws), floats.Max(draws)
	if lowest == highest {
		s.Mean, s.SD, s.Lower, s.Upper = lowest, 0, lowest, lowest
		return s, nil
	}
	s.Mean, s.SD = stat.MeanStdDev(draws, nil)
	sorted := sortDraws(ctx, draws, lowest, highest)
	if err := ctx.Err(); err != nil {
		return s, err
	}
	s.Lower, s.Upper = sorted.quantile(0.025), sorted.quantile(0.975)
	if half < 2 {
		return s, nil
	}

	halves := draws[:len(scores)]
	var bulkRHat, foldedRHat, lowESS, highESS float64
	figures := []func(){
		func() {
			z := scores.of(sorted)
			bulkRHat, s.BulkESS = rHat(z, half), ess(ctx, z, half)
		},
		func() { s.MCSE = s.SD / math.Sqrt(ess(ctx, slices.Clone(halves), half)) },
		func() { lowESS = ess(ctx, atMost(halves, sorted.quantile(0.05)), half) },
		func() { highESS = ess(ctx, atMost(halves, sorted.quantile(0.95)), half) },
		func() { foldedRHat = rHat(scores.of(sorted.folded()), half) },
	}
	var err error
	if len(draws) >= longRun {
		err = parallel.For(ctx, len(figures), func(_ context.Context, i int) error { figures[i](); return nil })
	} else {
		for _, figure := range figures {
			figure()
		}
	}
	s.RHat, s.TailESS = worse(math.Max, bulkRHat, foldedRHat), worse(math.Min, lowESS, highESS)
	return s, err
}

// worse departs from the paper for draws with few distinct values, where one of
// two figures can be undefined: it then gives the other.
func worse(pick func(a, b float64) float64, a, b float64) float64 {
	switch {
	case math.IsNaN(a):
		return b
	case math.IsNaN(b):
		return a
	}
	return pick(a, b)
}

// splitChains lays the chains' halves end to end. The middle draws of chains of
// odd length belong to neither half and come last.
func splitChains(chains [][]float64) (draws []float64, half int) {
	n := len(chains[0])
	half = n / 2
	draws = make([]float64, 0, n*len(chains))
	for _, chain := range chains {
		draws = append(append(draws, chain[:half]...), chain[n-half:]...)
	}
	for _, chain := range chains {
		draws = append(draws, chain[half:n-half]...)
	}
	return draws, half
}

func atMost(draws []float64, limit float64) []float64 {
	indicator := make([]float64, len(draws))
	for i, x := range draws {
		if x <= limit {
			indicator[i] = 1
		}
	}
	return indicator
}
