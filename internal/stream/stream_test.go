package stream

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat"
)

func TestFillGivesIndependentUniformsAtEveryPlace(t *testing.T) {
	const rounds, places = 20_000, 5 // odd, as the last place is filled apart
	rng, bits := New(1, 0), make([]int32, places)
	var series [places][]float64
	for range rounds {
		Fill(bits, rng)
		for i, b := range bits {
			series[i] = append(series[i], Uniform(b))
		}
	}
	limit := 4 / math.Sqrt(rounds)
	for i, own := range series {
		if mean, variance := stat.MeanVariance(own, nil); math.Abs(mean-0.5) > limit/math.Sqrt(12) || math.Abs(variance-1.0/12) > limit/math.Sqrt(180) {
			t.Errorf("place %d has mean %v and variance %v", i, mean, variance)
		}
		for j, other := range series[:i] {
			if r := stat.Correlation(own, other, nil); math.Abs(r) > limit {
				t.Errorf("places %d and %d have correlation %v", j, i, r)
			}
		}
	}
}

func TestUniformStaysInsideItsEnds(t *testing.T) {
	if low, high := Uniform(math.MinInt32), Uniform(math.MaxInt32); low <= 0 || high >= 1 || low+high != 1 {
		t.Errorf("the ends are %v and %v", low, high)
	}
}
