package sampler

import (
	"math"

	"github.com/dinalens/dinalens/internal/vec"
)

// bend takes the skew out of one coordinate. The model's x is a hyperbola in the
// sampler's u.
//
// The logarithm of a small count or probability has a long tail and, opposite, a
// cliff, and the cliff limits the step size of all coordinates. Any bend keeps the
// target, since its Jacobian is part of the density.
type bend = vec.Hyperbola

var straight = bend{Scale: 1}

const (
	// The knee's width, and its distance from the centre per unit of lean, are in
	// standard deviations. They suit the logarithms of Gamma variables.
	kneeWidth, kneeDistance = 2.5, 1.5
	// maxLean keeps the two slopes within a factor of about 12.
	maxLean = 0.85
)

func unbend(b bend, x float64) (u float64) {
	v, rest := (x-b.Shift)/b.Scale, 1-b.Lean*b.Lean
	return (v + b.Lean*math.Sqrt(v*v+kneeWidth*kneeWidth*rest)) / rest
}

// bendAgainst returns a bend that leans further against a skewness seen through b,
// and puts centre ± sd where b does.
func bendAgainst(b bend, skewness, centre, sd float64) bend {
	const perSkewness, largestChange = 1.3, 0.4
	change := max(-largestChange, min(largestChange, -skewness*perSkewness))
	next := bend{Scale: 1, Lean: max(-maxLean, min(maxLean, math.Tanh(math.Atanh(b.Lean)+change)))}
	low, _, _ := b.At(centre-sd, kneeWidth)
	high, _, _ := b.At(centre+sd, kneeWidth)
	from, _, _ := next.At(kneeDistance*next.Lean-1, kneeWidth)
	to, _, _ := next.At(kneeDistance*next.Lean+1, kneeWidth)
	next.Scale = (high - low) / (to - from)
	next.Shift = low - next.Scale*from
	return next
}
