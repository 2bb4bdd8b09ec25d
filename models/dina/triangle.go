package dina

import (
	"math"

	"github.com/dinalens/dinalens/internal/logsum"
)

// NUTS sees an item as the log odds of slip and of guess against the gap
// 1 - slip - guess. That maps the plane smoothly onto the triangle guess < 1 - slip,
// with the Jacobian slip * guess * gap.

func triangleStart(s itemState, x []float64) {
	for j := range len(x) / 2 {
		slip, guess := s.get(j)
		x[2*j], x[2*j+1] = math.Log(slip/(1-slip-guess)), math.Log(guess/(1-slip-guess))
	}
}

// triangleSet sets the items from x and its exponentials, and returns their log
// prior with the Jacobian.
func (m *model) triangleSet(s itemState, x, odds []float64) float64 {
	slipPrior, guessPrior := m.SlipPrior, m.GuessPrior
	linear, totals, notSlips, notGuesses := 0.0, logsum.Zero(), logsum.Zero(), logsum.Zero()
	for j := 0; j+1 < len(x); j += 2 {
		slipOdds, guessOdds := odds[j], odds[j+1]
		total := 1 + slipOdds + guessOdds
		gap := 1 / total
		s.ready[j], s.ready[j+1] = slipOdds*gap, (1+guessOdds)*gap
		s.unready[j], s.unready[j+1] = (1+slipOdds)*gap, guessOdds*gap
		linear += slipPrior.A*x[j] + guessPrior.A*x[j+1]
		totals, notSlips, notGuesses = totals.Plus(total), notSlips.Plus(1+guessOdds), notGuesses.Plus(1+slipOdds)
	}
	return linear + (slipPrior.B-1)*notSlips.Value() + (guessPrior.B-1)*notGuesses.Value() -
		(slipPrior.A+slipPrior.B+guessPrior.A+guessPrior.B-1)*totals.Value()
}

// triangleGradient uses Fisher's identity: the marginal likelihood's gradient is
// that of the complete one at the expected counts.
func (m *model) triangleGradient(s itemState, ready, grad []float64) {
	for j := range m.items {
		slipGiven, guessGiven := m.conditionals(j, ready)
		total := slipGiven.A + slipGiven.B + guessGiven.A + guessGiven.B - 1
		slip, guess := s.get(j)
		grad[2*j] = slipGiven.A + slip*((guessGiven.B-1)/s.unready[2*j]-total)
		grad[2*j+1] = guessGiven.A + guess*((slipGiven.B-1)/s.ready[2*j+1]-total)
	}
}
