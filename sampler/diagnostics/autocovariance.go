package diagnostics

import (
	"context"
	"math/bits"
	"math/cmplx"
	"slices"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/floats"
)

// autocovariance gives the mean, over an even number of centred chains of length n, at
// each lag in turn. Most chains need only the first few, which dot products give
// sooner than an FFT.
type autocovariance struct {
	draws []float64
	n     int
	known []float64
}

const (
	// A chain that has kept most of its covariance by tellingLag will need more than directLags.
	tellingLag, directLags = 4, 64
	// cachedLags makes transforms that fit in a processor's cache.
	cachedLags = 8192
)

func (a *autocovariance) at(ctx context.Context, lag int) float64 {
	if lag >= len(a.known) && (lag >= directLags || lag > tellingLag && a.known[tellingLag] > 0.8*a.known[0]) {
		a.transform(ctx, max(8*lag, cachedLags))
	}
	for len(a.known) <= lag {
		sum, next := 0.0, len(a.known)
		for chain := range slices.Chunk(a.draws, a.n) {
			sum += floats.Dot(chain[:a.n-next], chain[next:])
		}
		a.known = append(a.known, sum/float64(len(a.draws)))
	}
	return a.known[lag]
}

// transform computes at least the given number of lags, or all. It cuts the chains into
// blocks that long, so a draw's partners lie in its own block or the next.
func (a *autocovariance) transform(ctx context.Context, lags int) {
	length := 1 << bits.Len(uint(min(lags, a.n)-1))
	spectrum, before, total := make([]complex128, 2*length), make([]complex128, 2*length), make([]complex128, 2*length)
	// Two chains go through at once, as the real and the imaginary part.
	for pair := range slices.Chunk(a.draws, 2*a.n) {
		clear(before)
		for from := 0; from < a.n && ctx.Err() == nil; from += length {
			clear(spectrum)
			for i, x := range pair[from:min(from+length, a.n)] {
				spectrum[i] = complex(x, pair[a.n+from+i])
			}
			for k, c := range fourier.CoefficientsRadix2(spectrum) {
				// A shift by one block turns the sign of every other frequency.
				sign := float64(1 - k&1*2)
				total[k] += cmplx.Conj(c+complex(sign*real(before[k]), sign*imag(before[k]))) * c
			}
			spectrum, before = before, spectrum
		}
	}
	a.known = a.known[:0]
	for _, sum := range fourier.SequenceRadix2(total)[:min(a.n, length)] {
		a.known = append(a.known, real(sum)/float64(len(total))/float64(len(a.draws)))
	}
}
