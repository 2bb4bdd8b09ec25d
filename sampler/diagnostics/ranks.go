package diagnostics

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"

	"github.com/dinalens/dinalens/internal/parallel"
)

// ordered holds draws in increasing order, with the place each came from.
type ordered struct {
	values []float64
	places []uint32
}

// sortDraws sorts by radix on 32-bit roundings of the draws, then settles the
// ties exactly. A comparison sort would take most of a long run's time.
// Its result is void once ctx is done.
func sortDraws(ctx context.Context, draws []float64, lowest, highest float64) ordered {
	const digitBits, digits = 11, 1 << 11
	keys, spare := make([]uint64, len(draws)), make([]uint64, len(draws))
	for i, x := range draws {
		keys[i] = uint64((x/2-lowest/2)/(highest/2-lowest/2)*math.MaxUint32)<<32 | uint64(i)
	}
	for shift := 32; shift < 64 && ctx.Err() == nil; shift += digitBits {
		var starts [digits + 1]uint32
		for _, key := range keys {
			starts[key>>shift%digits+1]++
		}
		for d := range digits {
			starts[d+1] += starts[d]
		}
		for _, key := range keys {
			d := key >> shift % digits
			spare[starts[d]] = key
			starts[d]++
		}
		keys, spare = spare, keys
	}
	o := ordered{make([]float64, len(draws)), make([]uint32, len(draws))}
	for i, key := range keys {
		o.places[i], o.values[i] = uint32(key), draws[uint32(key)]
	}
	for start, end := 0, 1; start < len(keys); start, end = end, end+1 {
		for end < len(keys) && keys[end]>>32 == keys[start]>>32 {
			end++
		}
		if end-start > 1 && !slices.IsSorted(o.values[start:end]) && ctx.Err() == nil {
			slices.SortFunc(o.places[start:end], func(a, b uint32) int { return cmp.Compare(draws[a], draws[b]) })
			slices.Sort(o.values[start:end])
		}
	}
	return o
}

// quantile interpolates as R does by default, which gonum's kinds do not.
func (o ordered) quantile(p float64) float64 {
	whole, part := math.Modf(p * float64(len(o.values)-1))
	i := int(whole)
	if part == 0 || o.values[i] == o.values[i+1] {
		return o.values[i]
	}
	return (1-part)*o.values[i] + part*o.values[i+1]
}

// folded orders the distances from the median by merging the two sides.
func (o ordered) folded() ordered {
	n, median := len(o.values), o.quantile(0.5)
	f := ordered{make([]float64, n), make([]uint32, n)}
	low, high := 0, n-1
	for i := n - 1; i >= 0; i-- {
		below, above := math.Abs(o.values[low]-median), math.Abs(o.values[high]-median)
		if below > above {
			f.values[i], f.places[i] = below, o.places[low]
			low++
		} else {
			f.values[i], f.places[i] = above, o.places[high]
			high--
		}
	}
	return f
}

// normalScores holds the normal score of each rank, counted from 0.
type normalScores []float64

func normalScore(rank float64, n int) float64 {
	return mathext.NormalQuantile((rank + 1 - 3.0/8) / (float64(n) + 1.0/4))
}

func newNormalScores(ctx context.Context, n int) (normalScores, error) {
	const perJob = 1 << 16
	scores := make(normalScores, n)
	return scores, parallel.For(ctx, n/2/perJob+1, func(_ context.Context, job int) error {
		for rank := job * perJob; rank < min((job+1)*perJob, n/2); rank++ {
			scores[rank] = normalScore(float64(rank), n)
			scores[n-1-rank] = -scores[rank]
		}
		return nil
	})
}

// of returns the scores of the draws at the first len(s) places. Ties share
// their mean rank.
func (s normalScores) of(o ordered) []float64 {
	z := make([]float64, len(o.values))
	rank := 0
	for start, end := 0, 0; start < len(z); start = end {
		tied := 0
		for ; end < len(z) && o.values[end] == o.values[start]; end++ {
			if int(o.places[end]) < len(s) {
				tied++
			}
		}
		var score float64
		if tied%2 == 1 {
			score = s[rank+tied/2]
		} else {
			score = normalScore(float64(rank)+float64(tied-1)/2, len(s))
		}
		for _, place := range o.places[start:end] {
			z[place] = score
		}
		rank += tied
	}
	return z[:len(s)]
}
