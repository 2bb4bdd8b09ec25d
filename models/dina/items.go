package dina

import (
	"math"
	"math/rand/v2"

	"github.com/dinalens/dinalens/models/internal/draw"
)

// itemState holds each item's chances in the order of its leaves: wrong, right.
type itemState struct {
	// ready is slip, 1 - slip; unready is 1 - guess, guess.
	ready, unready []float64
}

func newItemState(items int) itemState {
	return itemState{make([]float64, 2*items), make([]float64, 2*items)}
}

func (s itemState) get(j int) (slip, guess float64) { return s.ready[2*j], s.unready[2*j+1] }

func (s itemState) set(j int, slip, guess float64) {
	s.ready[2*j], s.ready[2*j+1], s.unready[2*j], s.unready[2*j+1] = slip, 1-slip, 1-guess, guess
}

func (s itemState) load(p Parameters) {
	for j := range p.Slip {
		s.set(j, p.Slip[j], p.Guess[j])
	}
}

func (s itemState) record(slip, guess []float64) {
	for j := range slip {
		slip[j], guess[j] = s.get(j)
	}
}

// scatter starts a chain anywhere from a sharp exam to a nearly useless one.
func (s itemState) scatter(rng *rand.Rand) {
	for j := range len(s.ready) / 2 {
		s.set(j, 0.02+0.43*rng.Float64(), 0.02+0.43*rng.Float64())
	}
}

// conditionals returns item j's Beta distributions for slip and guess, given how
// many of each leaf's students are ready.
func (m *model) conditionals(j int, ready []float64) (slip, guess Beta) {
	wrong, right := 2*j, 2*j+1
	slip = Beta{m.SlipPrior.A + ready[wrong], m.SlipPrior.B + ready[right]}
	guess = Beta{m.GuessPrior.A + (m.totals[right] - ready[right]), m.GuessPrior.B + (m.totals[wrong] - ready[wrong])}
	return slip, guess
}

// drawItems is the Gibbs update of all slips and guesses.
func (m *model) drawItems(rng *rand.Rand, s itemState, ready []float64) {
	for j := range m.items {
		slip, guess := s.get(j)
		slipGiven, guessGiven := m.conditionals(j, ready)
		slip, guess = drawItem(rng, slip, guess, slipGiven, guessGiven, m.Unordered)
		s.set(j, slip, guess)
	}
}

func drawItem(rng *rand.Rand, slip, guess float64, slipGiven, guessGiven Beta, unordered bool) (float64, float64) {
	const tries, clearGap, manyAnswers = 4, 0.1, 100
	// Well inside the triangle, a move that keeps the free Betas serves, if refused
	// whenever it leaves.
	if unordered || slipGiven.mean()+guessGiven.mean() < 1-clearGap && min(slipGiven.A+slipGiven.B, guessGiven.A+guessGiven.B) > manyAnswers {
		s, g := draw.MoveBeta(rng, slip, slipGiven.A, slipGiven.B), draw.MoveBeta(rng, guess, guessGiven.A, guessGiven.B)
		if unordered || s+g < 1 {
			return s, g
		}
		return slip, guess
	}
	for range tries {
		s, g := draw.Beta(rng, slipGiven.A, slipGiven.B), draw.Beta(rng, guessGiven.A, guessGiven.B)
		if s+g < 1 {
			return s, g
		}
	}
	// The data press against guess = 1 - slip, as with a wrong key. The chance of
	// getting here does not depend on the state, so any valid move may follow. The
	// third one slides along that edge.
	width := 2 / math.Sqrt(min(slipGiven.A+slipGiven.B, guessGiven.A+guessGiven.B)+4)
	for _, direction := range [][2]float64{{1, 0}, {0, 1}, {1, -1}} {
		distance := draw.Slice(rng, 0, width, func(d float64) float64 {
			s, g := slip+d*direction[0], guess+d*direction[1]
			if s+g >= 1 {
				return math.Inf(-1)
			}
			return draw.LogBeta(s, slipGiven.A, slipGiven.B) + draw.LogBeta(g, guessGiven.A, guessGiven.B)
		})
		slip, guess = slip+distance*direction[0], guess+distance*direction[1]
	}
	return slip, guess
}
