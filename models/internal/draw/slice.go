package draw

import (
	"math"
	"math/rand/v2"
)

// Slice moves x by Neal's (2003) slice sampler, which needs no tuning: a poor
// width costs only time. logDensity is -Inf outside its support.
func Slice(rng *rand.Rand, x, width float64, logDensity func(float64) float64) float64 {
	s := Slider{Width: width, StepsOut: true}
	return s.Move(rng, x, logDensity)
}

// Slider is Slice for a parameter that is moved many times. With a learnt width and no
// stepping out, a move needs fewer evaluations and goes a little less far.
type Slider struct {
	StepsOut bool
	Width    float64
	// Lessons is the number of moves still to learn from. They must fall within
	// warm-up, as only the later ones keep the target exactly.
	Lessons int
}

// Move returns the next x.
func (s *Slider) Move(rng *rand.Rand, x float64, logDensity func(float64) float64) float64 {
	// A narrower width loses more effective draws than it saves time.
	const widthInMoves, rate = 16, 0.05
	maxWidths := 1
	if s.StepsOut {
		maxWidths = 8
	}
	next := slice(rng, x, s.Width, maxWidths, logDensity)
	if s.Lessons > 0 {
		s.Lessons--
		s.Width += rate * (widthInMoves*math.Abs(next-x) - s.Width)
	}
	return next
}

func slice(rng *rand.Rand, x, width float64, maxWidths int, logDensity func(float64) float64) float64 {
	const maxShrinks = 200
	level := logDensity(x) - rng.ExpFloat64()
	low := x - width*rng.Float64()
	high, stepsDown := low+width, rng.IntN(maxWidths)
	for i := 0; i < stepsDown && logDensity(low) > level; i++ {
		low -= width
	}
	for i := stepsDown + 1; i < maxWidths && logDensity(high) > level; i++ {
		high += width
	}
	for range maxShrinks {
		proposal := low + rng.Float64()*(high-low)
		switch {
		case logDensity(proposal) >= level:
			return proposal
		case proposal < x:
			low = proposal
		default:
			high = proposal
		}
	}
	return x
}
