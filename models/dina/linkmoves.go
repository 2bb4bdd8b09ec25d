package dina

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/dinalens/dinalens/internal/logsum"
	"github.com/dinalens/dinalens/models/internal/draw"
)

// movingLinks gives links their Gibbs updates.
type movingLinks struct {
	links
	levelSliders, slopeSliders []draw.Slider
	commonSlider               draw.Slider
}

func newMovingLinks(l links, slider draw.Slider) movingLinks {
	each := slices.Repeat([]draw.Slider{slider}, len(l.levels))
	return movingLinks{l, each, slices.Clone(each), slider}
}

// sliceWidth suits a parameter that rests on the exam's students.
func (m *model) sliceWidth() float64 { return 12 / math.Sqrt(float64(len(m.exam.Answers))+9) }

// updateLevel draws skill k's level, given its log likelihood.
func (l *movingLinks) updateLevel(rng *rand.Rand, k int, logLikelihood func(level float64) float64) {
	l.levels[k] = l.levelSliders[k].Move(rng, l.levels[k], func(level float64) float64 {
		return finite(logLikelihood(level)) - square(level/levelSD)/2
	})
}

// updateSlope draws skill k's slope, given its log likelihood.
func (l *movingLinks) updateSlope(rng *rand.Rand, k int, logLikelihood func(slope float64) float64) {
	centre := math.Log(l.common)
	l.slopes[k] = math.Exp(l.slopeSliders[k].Move(rng, math.Log(l.slopes[k]), func(logSlope float64) float64 {
		return finite(logLikelihood(math.Exp(logSlope))) - square((logSlope-centre)/slopeSpread)/2
	}))
}

// updateCommon draws the common slope twice: alone, which mixes well when the data
// fix the slopes, and with all slopes in tow, which does when they do not.
// logLikelihood takes the factor on the slopes.
func (l *movingLinks) updateCommon(rng *rand.Rand, logLikelihood func(factor float64) float64) {
	logPrior := func(logCommon float64) float64 { return logCommon - square(math.Exp(logCommon)/commonSD)/2 }
	logSlopes := logsum.Zero()
	for _, slope := range l.slopes {
		logSlopes = logSlopes.Plus(slope)
	}
	skills := float64(len(l.slopes))
	centre := logSlopes.Value() / skills
	logCommon := draw.Slice(rng, math.Log(l.common), 3*slopeSpread/math.Sqrt(skills), func(x float64) float64 {
		return logPrior(x) - skills*square((x-centre)/slopeSpread)/2
	})
	shift := l.commonSlider.Move(rng, 0, func(shift float64) float64 {
		return logPrior(logCommon+shift) + finite(logLikelihood(math.Exp(shift)))
	})
	l.common = math.Exp(logCommon + shift)
	floats.Scale(math.Exp(shift), l.slopes)
}

// finite rules out values so far in the tails that their likelihood is out of range.
func finite(logLikelihood float64) float64 {
	if logLikelihood < math.Inf(1) {
		return logLikelihood
	}
	return math.Inf(-1)
}
