package coin_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/dinalens/dinalens/internal/mcmctest"
	"github.com/dinalens/dinalens/internal/stream"
	"github.com/dinalens/dinalens/models/coin"
	"github.com/dinalens/dinalens/sampler"
)

func Example() {
	model := coin.Model{Heads: 7, Tails: 3}
	posterior, err := coin.Fit(context.Background(), model, coin.Settings{Sampler: sampler.Settings{Draws: 10_000}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("sampled %.1f, exact %.3f\n", posterior.Summaries[0].Mean, model.Exact().Mean())
	// Output: sampled 0.7, exact 0.667
}

func TestMatchesTheExactPosterior(t *testing.T) {
	for _, c := range []struct {
		model       coin.Model
		step, wantA float64
		wantB       float64
	}{
		{coin.Model{Heads: 5, Tails: 5}, 0.1, 6, 6},
		{coin.Model{}, 0, 1, 1},
		{coin.Model{Heads: 40}, 0, 41, 1},
		{coin.Model{Heads: 61_000, Tails: 39_000}, 0, 61_001, 39_001},
		{coin.Model{Heads: 100_000}, 0, 100_001, 1},
		{coin.Model{Prior: coin.Beta{A: 0.1, B: 0.3}}, 0, 0.1, 0.3},
		{coin.Model{Heads: 10, Prior: coin.Beta{A: 0.5, B: 0.5}}, 0, 10.5, 0.5},
	} {
		p, err := coin.Fit(t.Context(), c.model, coin.Settings{Step: c.step, Sampler: sampler.Settings{Warmup: 2000, Draws: 20_000}})
		if err != nil {
			t.Fatal(err)
		}
		got, want := p.Summaries[0], distuv.Beta{Alpha: c.wantA, Beta: c.wantB}
		mcmctest.Mean(t, fmt.Sprint(c.model), got, want.Mean(), 0)
		if len(p.Warnings) > 0 || math.Abs(got.SD/want.StdDev()-1) > 0.06 || c.model.Exact() != want {
			t.Errorf("%v: SD %v, want %v; %v", c.model, got.SD, want.StdDev(), p.Warnings)
		}
	}
}

func TestSimulationBasedCalibration(t *testing.T) {
	mcmctest.Long(t)
	rng := stream.New(1, 0)
	for _, prior := range []coin.Beta{{A: 2, B: 3}, {A: 0.5, B: 0.5}} {
		var ranks mcmctest.Ranks
		for seed := range uint64(1000) {
			truth := distuv.Beta{Alpha: prior.A, Beta: prior.B, Src: rng}.Rand()
			heads := int(distuv.Binomial{N: 4, P: truth, Src: rng}.Rand())
			p, err := coin.Fit(t.Context(), coin.Model{Heads: heads, Tails: 4 - heads, Prior: prior},
				coin.Settings{Sampler: sampler.Settings{Chains: 1, Warmup: 100, Draws: 400, Seed: seed}})
			if err != nil {
				t.Fatal(err)
			}
			ranks.Add(truth, p.Draws.Values[0], rng.Float64())
		}
		ranks.Uniform(t, fmt.Sprint(prior))
	}
}
