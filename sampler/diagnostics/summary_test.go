package diagnostics_test

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/dinalens/dinalens/sampler/diagnostics"
)

func summarize(t *testing.T, chains [][]float64) diagnostics.Summary {
	t.Helper()
	summaries, err := diagnostics.Summarize(t.Context(), [][][]float64{chains})
	if err != nil {
		t.Fatal(err)
	}
	return summaries[0]
}

// autoregressive returns four standard normal chains with the given lag-1 correlation.
func autoregressive(seed uint64, n int, rho float64) [][]float64 {
	rng, chains := rand.New(rand.NewPCG(seed, 9)), make([][]float64, 4)
	for c := range chains {
		for x := rng.NormFloat64(); len(chains[c]) < n; x = rho*x + math.Sqrt(1-rho*rho)*rng.NormFloat64() {
			chains[c] = append(chains[c], x)
		}
	}
	return chains
}

func TestESSMatchesTheory(t *testing.T) {
	// The last needs lags that only the FFT gives; the odd length drops a middle draw.
	for _, rho := range []float64{0, 0.6, -0.4, 0.99} {
		const n = 100_001
		s, want := summarize(t, autoregressive(1, n, rho)), 4*n*(1-rho)/(1+rho)
		if math.Abs(s.BulkESS/want-1) > 0.15 || math.Abs(s.MCSE*math.Sqrt(want)-1) > 0.1 || s.RHat > 1.01 {
			t.Errorf("rho %v: got %+v, want an ESS of %.0f", rho, s, want)
		}
	}
}

func TestRHatSeesShiftScaleAndDrift(t *testing.T) {
	for name, spoil := range map[string]func(chains [][]float64){
		"shift": func(c [][]float64) { floats.AddConst(1, c[0]) },
		"scale": func(c [][]float64) { floats.Scale(4, c[0]) },
		"drift": func(c [][]float64) {
			for _, chain := range c {
				floats.AddConst(1, chain[:500])
			}
		},
	} {
		chains := autoregressive(2, 1000, 0)
		spoil(chains)
		if s := summarize(t, chains); !(s.RHat > 1.05) {
			t.Errorf("%s: R-hat %v", name, s.RHat)
		}
	}
}

func TestRankFiguresIgnoreAMonotoneMap(t *testing.T) {
	for seed := range uint64(20) {
		chains := autoregressive(seed, 101+int(seed), 0.5)
		before := summarize(t, chains)
		for _, chain := range chains {
			for i, x := range chain {
				chain[i] = math.Exp(20 * x) // crowds most draws into one radix bucket
			}
		}
		if after := summarize(t, chains); after.BulkESS != before.BulkESS || after.TailESS != before.TailESS {
			t.Fatalf("seed %d: %+v became %+v", seed, before, after)
		}
	}
}

func TestInterval(t *testing.T) {
	s := summarize(t, [][]float64{{5, 1, 4, 2, 3}})
	if s.Mean != 3 || math.Abs(s.Lower-1.1) > 1e-12 || math.Abs(s.Upper-4.9) > 1e-12 {
		t.Errorf("got %+v", s)
	}
}

func TestUndefinedFiguresAreNaN(t *testing.T) {
	constant := summarize(t, [][]float64{slices.Repeat([]float64{0.1}, 50)})
	if constant.Mean != 0.1 || constant.SD != 0 || !math.IsNaN(constant.RHat) || !math.IsNaN(constant.BulkESS) {
		t.Errorf("constant draws: %+v", constant)
	}
	if s := summarize(t, [][]float64{{1, 2, math.Inf(1), 4, 5, 6}}); !math.IsNaN(s.Mean) || !math.IsNaN(s.RHat) {
		t.Errorf("infinite draw: %+v", s)
	}
	if _, err := diagnostics.Summarize(context.Background(), [][][]float64{{{1, 2}, {1}}}); err == nil {
		t.Error("ragged chains were accepted")
	}
}

func TestCheck(t *testing.T) {
	type run = diagnostics.Run
	good, nan := diagnostics.Summary{SD: 1, RHat: 1.01, BulkESS: 400, TailESS: 400}, math.NaN()
	sound := run{Chains: 4, Draws: 1000, DepthLimitHits: 200, EBFMI: []float64{0.3, nan}}
	for name, c := range map[string]struct {
		spoil   func(*diagnostics.Summary, *run)
		want    diagnostics.Kind
		serious bool
	}{
		"at every limit":  {func(*diagnostics.Summary, *run) {}, "", false},
		"R-hat":           {func(s *diagnostics.Summary, _ *run) { s.RHat = 1.011 }, diagnostics.HighRHat, false},
		"serious R-hat":   {func(s *diagnostics.Summary, _ *run) { s.RHat = 1.051 }, diagnostics.HighRHat, true},
		"bulk ESS":        {func(s *diagnostics.Summary, _ *run) { s.BulkESS = 399 }, diagnostics.LowESS, false},
		"tail ESS":        {func(s *diagnostics.Summary, _ *run) { s.TailESS = 99 }, diagnostics.LowESS, true},
		"too few for ESS": {func(s *diagnostics.Summary, _ *run) { s.BulkESS, s.TailESS = nan, nan }, diagnostics.LowESS, true},
		"stuck":           {func(s *diagnostics.Summary, _ *run) { s.SD = 0 }, diagnostics.Stuck, true},
		"rightly constant": {func(s *diagnostics.Summary, r *run) {
			s.SD, s.BulkESS, s.TailESS, r.MayBeConstant = 0, nan, nan, func(int) bool { return true }
		}, "", false},
		"divergence": {func(_ *diagnostics.Summary, r *run) { r.Divergences = 1 }, diagnostics.Divergence, false},
		"E-BFMI":     {func(_ *diagnostics.Summary, r *run) { r.EBFMI = []float64{nan, 0.29} }, diagnostics.LowEBFMI, false},
		"tree depth": {func(_ *diagnostics.Summary, r *run) { r.DepthLimitHits++ }, diagnostics.TreeDepth, false},
		"one chain":  {func(_ *diagnostics.Summary, r *run) { r.Chains, r.Draws = 1, 4000 }, diagnostics.SingleChain, false},
	} {
		s, r := good, sound
		c.spoil(&s, &r)
		got := diagnostics.Check([]diagnostics.Summary{good, s}, r)
		if c.want == "" && len(got) > 0 || c.want != "" && (len(got) != 1 || got[0].Kind != c.want || got[0].Serious != c.serious) {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
