package diagnostics

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

func TestAutocovarianceMatchesThePlainSum(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, n := range []int{3, 7, 64, 500, cachedLags, cachedLags + 1, 3*cachedLags + 17, 9*cachedLags + 5} {
		for _, memory := range []float64{0, 0.999} {
			draws := make([]float64, 4*n)
			for i := 1; i < len(draws); i++ {
				draws[i] = memory*draws[i-1] + rng.NormFloat64()
			}
			a, scale := autocovariance{draws: draws, n: n}, floats.Dot(draws, draws)/float64(len(draws))
			for lag := range n {
				got := a.at(t.Context(), lag)
				if lag > 100 && lag < n-2 && (lag+1)%1024 > 1 {
					continue
				}
				want := 0.0
				for chain := range slices.Chunk(draws, n) {
					want += floats.Dot(chain[:n-lag], chain[lag:]) / float64(len(draws))
				}
				// The transform's roots of unity come from a recurrence, which can lose a bit's worth a term.
				if !(math.Abs(got-want) <= float64(n+16)*0x1p-52*scale) {
					t.Fatalf("%d draws, lag %d: got %v, want %v", n, lag, got, want)
				}
			}
		}
	}
}
