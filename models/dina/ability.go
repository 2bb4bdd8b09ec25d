package dina

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"github.com/dinalens/dinalens/internal/logsum"
	"github.com/dinalens/dinalens/models/internal/draw"
)

// Under Linked, ability is standard normal on an even grid, and a skill's log odds
// are level * stretch(slope) + slope * ability. The priors are
//
//	level ~ Normal(0, levelSD)
//	log slope ~ Normal(log common, slopeSpread)
//	common ~ half-Normal(commonSD)
const (
	gridSize, gridStep = 16, 0.5
	gridStart          = -gridStep * (gridSize - 1) / 2

	levelSD, slopeSpread, commonSD = 1.5, 0.3, 2.5
)

// curve holds a value for each ability on the grid.
type curve [gridSize]float64

func abilityAt(g int) float64 { return gridStart + gridStep*float64(g) }

var abilityPrior = func() (c curve) {
	for g := range c {
		c[g] = math.Exp(-abilityAt(g) * abilityAt(g) / 2)
	}
	floats.Scale(1/floats.Sum(c[:]), c[:])
	return c
}()

// stretch keeps a skill's mastery rate near logistic(level) whatever its slope, so
// that the two have independent priors and nearly independent posteriors.
func stretch(slope float64) float64 { return math.Sqrt(1 + stretchFactor*slope*slope) }

const stretchFactor = 1 / (1.7 * 1.7) // logistic(1.7 x) is close to the normal CDF

// setOdds fills c with a skill's odds of mastery.
func (c *curve) setOdds(level, slope float64) {
	odds, growth := math.Exp(level*stretch(slope)+slope*gridStart), math.Exp(slope*gridStep)
	for g := range c {
		c[g] = odds
		odds *= growth
	}
}

// links holds the parameters of Linked.
type links struct {
	levels, slopes []float64
	common         float64
}

func scatteredLinks(rng *rand.Rand, skills int) links {
	l := links{common: 0.3 + 2.5*rng.Float64()}
	for range skills {
		l.levels = append(l.levels, 3*rng.Float64()-1.5)
		l.slopes = append(l.slopes, l.common*math.Exp(slopeSpread*rng.NormFloat64()))
	}
	return l
}

func (l *links) record(dst []float64) {
	n := copy(dst, l.levels)
	n += copy(dst[n:], l.slopes)
	dst[n] = l.common
}

func recordedLinks(values []float64) links {
	skills := len(values) / 2
	return links{values[:skills], values[skills : 2*skills], values[2*skills]}
}

// sliceWidth suits a parameter that rests on so many students.
func sliceWidth(students int) float64 { return 12 / math.Sqrt(float64(students)+9) }

// updateLevel draws skill k's level, given its log likelihood.
func (l *links) updateLevel(rng *rand.Rand, k, students int, logLikelihood func(level float64) float64) {
	l.levels[k] = draw.Slice(rng, l.levels[k], sliceWidth(students), func(level float64) float64 {
		return finite(logLikelihood(level)) - square(level/levelSD)/2
	})
}

// updateSlope draws skill k's slope, given its log likelihood.
func (l *links) updateSlope(rng *rand.Rand, k, students int, logLikelihood func(slope float64) float64) {
	centre := math.Log(l.common)
	l.slopes[k] = math.Exp(draw.Slice(rng, math.Log(l.slopes[k]), min(sliceWidth(students), 3*slopeSpread), func(logSlope float64) float64 {
		return finite(logLikelihood(math.Exp(logSlope))) - square((logSlope-centre)/slopeSpread)/2
	}))
}

// updateCommon draws the common slope twice: alone, which mixes well when the data
// fix the slopes, and with all slopes in tow, which does when they do not.
// logLikelihood takes the factor on the slopes.
func (l *links) updateCommon(rng *rand.Rand, students int, logLikelihood func(factor float64) float64) {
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
	shift := draw.Slice(rng, 0, sliceWidth(students), func(shift float64) float64 {
		return logPrior(logCommon+shift) + finite(logLikelihood(math.Exp(shift)))
	})
	l.common = math.Exp(logCommon + shift)
	floats.Scale(math.Exp(shift), l.slopes)
}

// finite rules out values so far in the tails that their odds overflow.
func finite(logLikelihood float64) float64 {
	if logLikelihood < math.Inf(1) {
		return logLikelihood
	}
	return math.Inf(-1)
}

func square(x float64) float64 { return x * x }

func (l *links) newStudent(rng *rand.Rand) (p Pattern) {
	ability := abilityAt(draw.Index(rng, abilityPrior[:], 1))
	for k, slope := range l.slopes {
		if rng.Float64()*(1+math.Exp(-l.levels[k]*stretch(slope)-slope*ability)) < 1 {
			p |= 1 << k
		}
	}
	return p
}
