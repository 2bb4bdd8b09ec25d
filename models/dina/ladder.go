package dina

import (
	"math"
	"math/bits"
	"math/rand/v2"

	"github.com/dinalens/dinalens/internal/logsum"
	"github.com/dinalens/dinalens/models/internal/draw"
)

// ladder relates single patterns to ability under Linked, at a cost that is linear
// in the skills. A pattern's probability at ability a is
//
//	P(no skill | a) * exp(sum of intercepts + a * sum of slopes)
//
// with sums over its skills. On an even grid the last factor is a geometric series.
type ladder struct {
	// none is the probability of each ability together with no skill.
	none curve
	// first and growth are each skill's odds at the lowest ability, and their ratio
	// from one ability to the next.
	first, growth [MaxSkills]float64
}

// set prepares for the links with their slopes multiplied by factor.
func (d *ladder) set(l *links, factor float64) {
	d.none = abilityPrior
	var odds curve
	for k, level := range l.levels {
		odds.setOdds(level, factor*l.slopes[k])
		d.first[k], d.growth[k] = odds[0], odds[1]/odds[0]
		for g, o := range odds {
			d.none[g] /= 1 + o
		}
	}
}

// joint writes the probability of each ability together with p, and returns the sum.
func (d *ladder) joint(p Pattern, dst *curve) (total float64) {
	odds, growth := 1.0, 1.0
	for rest := uint32(p); rest != 0; rest &= rest - 1 {
		k := bits.TrailingZeros32(rest) % MaxSkills
		odds, growth = odds*d.first[k], growth*d.growth[k]
	}
	// Four series at once, so that no product waits for the one before.
	twice := growth * growth
	o0, o1, o2, o3, leap := odds, odds*growth, odds*twice, odds*growth*twice, twice*twice
	for g := 0; g < gridSize-3; g += 4 {
		a, b, c, e := d.none[g]*o0, d.none[g+1]*o1, d.none[g+2]*o2, d.none[g+3]*o3
		dst[g], dst[g+1], dst[g+2], dst[g+3] = a, b, c, e
		total += (a + b) + (c + e)
		o0, o1, o2, o3 = o0*leap, o1*leap, o2*leap, o3*leap
	}
	return total
}

// logLikelihood sums ability out.
func (d *ladder) logLikelihood(patterns []patternCount) float64 {
	var scratch curve
	sum, repeated := logsum.Zero(), 0.0
	for _, p := range patterns {
		if total := d.joint(p.pattern, &scratch); p.count == 1 {
			sum = sum.Plus(total)
		} else {
			repeated += float64(p.count) * math.Log(total)
		}
	}
	return sum.Value() + repeated
}

// drawAbility returns a place on the grid.
func (d *ladder) drawAbility(rng *rand.Rand, p Pattern) int {
	var joint curve
	total := d.joint(p, &joint)
	return draw.Index(rng, joint[:], total)
}
