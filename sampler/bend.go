package sampler

import "math"

// bend takes the skew out of one coordinate. The model's x is a hyperbola in the
// sampler's u, with the slope scale (1 + lean) far to the left of u = 0 and
// scale (1 - lean) far to the right.
//
// The logarithm of a small count or probability has a long tail and, opposite, a
// cliff, and the cliff limits the step size of all coordinates. Any bend keeps the
// target, since its Jacobian is part of the density.
type bend struct{ shift, scale, lean float64 }

var straight = bend{scale: 1}

const (
	// The knee's width, and its distance from the centre per unit of lean, are in
	// standard deviations. They suit the logarithms of Gamma variables.
	kneeWidth, kneeDistance = 2.5, 1.5
	// maxLean keeps the two slopes within a factor of about 12.
	maxLean = 0.85
)

// at returns x, its slope by u over scale, and the derivative of the slope's logarithm.
func (b bend) at(u float64) (x, slope, curvature float64) {
	radius := math.Sqrt(kneeWidth*kneeWidth + u*u)
	rise := radius - b.lean*u
	both := 1 / (radius * rise)
	overRadius := rise * both
	return b.shift + b.scale*(u-b.lean*radius), rise * overRadius, -b.lean * kneeWidth * kneeWidth * both * overRadius
}

func (b bend) undo(x float64) (u float64) {
	v, rest := (x-b.shift)/b.scale, 1-b.lean*b.lean
	return (v + b.lean*math.Sqrt(v*v+kneeWidth*kneeWidth*rest)) / rest
}

// against returns a bend that leans further against a skewness seen through b,
// and puts centre ± sd where b does.
func (b bend) against(skewness, centre, sd float64) bend {
	const perSkewness, largestChange = 1.3, 0.4
	change := max(-largestChange, min(largestChange, -skewness*perSkewness))
	next := bend{scale: 1, lean: max(-maxLean, min(maxLean, math.Tanh(math.Atanh(b.lean)+change)))}
	low, _, _ := b.at(centre - sd)
	high, _, _ := b.at(centre + sd)
	from, _, _ := next.at(kneeDistance*next.lean - 1)
	to, _, _ := next.at(kneeDistance*next.lean + 1)
	next.scale = (high - low) / (to - from)
	next.shift = low - next.scale*from
	return next
}
