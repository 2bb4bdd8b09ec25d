package draw

import (
	"testing"

	"github.com/dinalens/dinalens/internal/mcmctest"
	"github.com/dinalens/dinalens/internal/stream"
	"github.com/dinalens/dinalens/sampler/diagnostics"
)

func TestMovesKeepTheirDistribution(t *testing.T) {
	rng := stream.New(1, 0)
	for name, c := range map[string]struct {
		move           func(x float64) float64
		mean, variance float64
	}{
		"gamma": {func(x float64) float64 { return MoveGamma(rng, x, 21) }, 21, 21},
		"beta":  {func(x float64) float64 { return MoveBeta(rng, x, 20, 80) }, 0.2, 0.16 / 101},
		"slice": {func(x float64) float64 {
			return Slice(rng, x, 0.02, func(x float64) float64 { return LogBeta(x, 2, 8) })
		}, 0.2, 0.16 / 11},
	} {
		var values, squares []float64
		for i, x := 0, 0.9; i < 101_000; i++ {
			if x = c.move(x); i >= 1000 {
				values, squares = append(values, x), append(squares, (x-c.mean)*(x-c.mean))
			}
		}
		summaries, err := diagnostics.Summarize(t.Context(), [][][]float64{{values}, {squares}})
		if err != nil {
			t.Fatal(err)
		}
		mcmctest.Mean(t, name, summaries[0], c.mean, 0)
		mcmctest.Mean(t, name+" variance", summaries[1], c.variance, 0)
	}
}
