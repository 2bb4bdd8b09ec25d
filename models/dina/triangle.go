package dina

import (
	"math"

	"github.com/dinalens/dinalens/internal/logsum"
)

// guess < 1 - slip says that the odds of slip and of guess multiply to less than 1.
// NUTS sees an item as the logarithms of any two numbers a and b, and the odds are
// those over the fourth root of 1 + (a b)². That maps the plane smoothly onto the
// triangle, with the Jacobian slip (1 - slip) guess (1 - guess) / (1 + (a b)²). Except
// close to the edge, the coordinates are the two log odds, which are nearly independent.

func triangleStart(s itemState, x []float64) {
	for j := range len(x) / 2 {
		slip, guess := s.get(j)
		slipOdds, guessOdds := slip/(1-slip), guess/(1-guess)
		root := math.Sqrt(math.Sqrt(1 - square(slipOdds*guessOdds)))
		x[2*j], x[2*j+1] = math.Log(slipOdds/root), math.Log(guessOdds/root)
	}
}

// triangleSet sets the items from x and its exponentials, and returns their log
// prior with the Jacobian.
func (m *model) triangleSet(s itemState, x, exp []float64) float64 {
	slipPrior, guessPrior := m.SlipPrior, m.GuessPrior
	linear, roots, slipTotals, guessTotals := 0.0, logsum.Zero(), logsum.Zero(), logsum.Zero()
	for j := 0; j+1 < len(x); j += 2 {
		a, b := exp[j], exp[j+1]
		root := math.Sqrt(math.Sqrt(1 + square(a*b)))
		bySlip, byGuess := 1/(root+a), 1/(root+b)
		s.ready[j], s.ready[j+1] = a*bySlip, root*bySlip
		s.unready[j], s.unready[j+1] = root*byGuess, b*byGuess
		linear += slipPrior.A*x[j] + guessPrior.A*x[j+1]
		roots, slipTotals, guessTotals = roots.Plus(root), slipTotals.Plus(root+a), guessTotals.Plus(root+b)
	}
	return linear + (slipPrior.B+guessPrior.B-4)*roots.Value() -
		(slipPrior.A+slipPrior.B)*slipTotals.Value() - (guessPrior.A+guessPrior.B)*guessTotals.Value()
}

// triangleGradient uses Fisher's identity: the marginal likelihood's gradient is
// that of the complete one at the expected counts.
func (m *model) triangleGradient(s itemState, ready, grad []float64) {
	for j := range m.items {
		slipGiven, guessGiven := m.conditionals(j, ready)
		slip, notSlip, notGuess, guess := s.ready[2*j], s.ready[2*j+1], s.unready[2*j], s.unready[2*j+1]
		bySlip, byGuess := slipGiven.A*notSlip-slipGiven.B*slip, guessGiven.A*notGuess-guessGiven.B*guess
		edge := square(slip*guess/(notSlip*notGuess)) * (2 + (bySlip+byGuess)/2)
		grad[2*j], grad[2*j+1] = bySlip-edge, byGuess-edge
	}
}
