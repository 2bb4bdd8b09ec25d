package dina

import (
	"context"
	"math"

	"github.com/dinalens/dinalens/internal/logsum"
	"github.com/dinalens/dinalens/sampler"
)

// skillwiseChain is Gibbs for many skills, under Linked or Equal.
type skillwiseChain struct {
	*model
	roster *roster
	state  itemState
	links  links
	ready  []float64
	// atAbility counts the students at each ability.
	atAbility curve
	counted   []patternCount
}

// sweepsPerDraw thins the chain: one skill at a time moves in small steps.
// The slopes, which cost the most, move in every other sweep.
const sweepsPerDraw = 6

func (m *model) newSkillwiseChain(chain sampler.Chain) *skillwiseChain {
	c := &skillwiseChain{
		model: m, roster: m.evidence.newRoster(chain.Rand), state: newItemState(m.items),
		links: evenLinks(m.skills), ready: make([]float64, 2*m.items),
	}
	c.state.scatter(chain.Rand)
	if m.Structure == Linked {
		c.links = scatteredLinks(chain.Rand, m.skills)
	}
	return c
}

// evenLinks gives every skill even odds, which is Equal.
func evenLinks(skills int) links {
	return links{levels: make([]float64, skills), slopes: make([]float64, skills)}
}

// Step implements sampler.Kernel.
func (c *skillwiseChain) Step(ctx context.Context) sampler.Stats {
	for i := range sweepsPerDraw {
		c.sweep(ctx, i%2 == 0 && c.Structure == Linked)
	}
	return sampler.Stats{Acceptance: 1}
}

func (c *skillwiseChain) sweep(ctx context.Context, withSlopes bool) {
	r := c.roster
	if withSlopes {
		students := c.students()
		c.links.updateCommon(r.rng, len(students), func(factor float64) float64 {
			if ctx.Err() != nil {
				return 0
			}
			r.ladder.set(&c.links, factor)
			return r.ladder.logLikelihood(students)
		})
	}
	if c.Structure == Linked && ctx.Err() == nil {
		r.drawAbilities(&c.links)
		c.atAbility = curve{}
		for _, ability := range r.abilities {
			c.atAbility[ability]++
		}
	}
	r.setItems(c.state)
	for k := 0; k < c.skills && ctx.Err() == nil; k++ {
		r.weigh(k)
		if withSlopes {
			c.updateSlope(k)
		}
		var odds curve
		odds.setOdds(c.links.levels[k], c.links.slopes[k])
		chances, factor := r.toChances(&odds), 1.0
		if c.Structure == Linked {
			factor = c.updateLevel(k, &odds, chances)
		}
		r.drawSkill(k, chances, factor)
	}
	if ctx.Err() == nil {
		c.countReady()
		c.drawItems(r.rng, c.state, c.ready)
	}
}

// A skill's slope and level are drawn with the students' mastery of it summed out.
// Given that mastery, a skill that the exam hardly shows would creep.

func (c *skillwiseChain) updateSlope(k int) {
	r, level := c.roster, c.links.levels[k]
	c.links.updateSlope(r.rng, k, len(r.patterns), func(slope float64) float64 {
		var odds curve
		odds.setOdds(level, slope)
		sum := logsum.Zero()
		for i, ability := range r.abilities {
			sum = sum.Plus(1 + odds[ability%gridSize]*r.ratios[i])
		}
		return sum.Value() - logNormaliser(level, slope, &c.atAbility)
	})
}

// updateLevel returns the factor by which it has changed the odds. That factor
// changes a student's likelihood by their chances before and after their answers.
func (c *skillwiseChain) updateLevel(k int, odds *curve, chances []float64) float64 {
	before, stretched := c.links.levels[k], stretch(c.links.slopes[k])
	factor := func(level float64) float64 { return math.Exp((level - before) * stretched) }
	var prior curve
	for g, o := range odds {
		prior[g] = o / (1 + o)
	}
	c.links.updateLevel(c.roster.rng, k, len(chances), func(level float64) float64 {
		if level == before {
			return 0
		}
		gain := factor(level) - 1
		sum := logLifts(chances, gain)
		for g, n := range c.atAbility {
			if n > 0 {
				sum -= n * math.Log(1+prior[g]*gain)
			}
		}
		return sum
	})
	return factor(c.links.levels[k])
}

// logLifts returns the sum of log(1 + chance * gain).
func logLifts(chances []float64, gain float64) float64 {
	sum := logsum.Zero()
	for ; len(chances) >= 4; chances = chances[4:] {
		sum = sum.Plus((1 + chances[0]*gain) * (1 + chances[1]*gain) * ((1 + chances[2]*gain) * (1 + chances[3]*gain)))
	}
	for _, chance := range chances {
		sum = sum.Plus(1 + chance*gain)
	}
	return sum.Value()
}

func (c *skillwiseChain) countReady() {
	r := c.roster
	for leaf, givers := range r.givers {
		// That counts those with all the skills, or under DINO those with none.
		needs, count := c.exam.Needs[leaf/2], 0
		for _, i := range givers {
			count += oneIf(r.patterns[i]&needs == needs&^r.flip)
		}
		if c.Rule == DINO && needs != 0 {
			count = len(givers) - count
		}
		c.ready[leaf] = float64(count)
	}
}

// students returns the present patterns, with a count of 1 each.
func (c *skillwiseChain) students() []patternCount {
	c.counted = c.counted[:0]
	for _, p := range c.roster.patterns {
		c.counted = append(c.counted, patternCount{p, 1})
	}
	return c.counted
}

// Record implements sampler.Kernel.
func (c *skillwiseChain) Record(dst []float64) {
	slip, guess, rates, structure := c.split(dst)
	c.state.record(slip, guess)
	recordRates(rates, c.students(), len(c.exam.Answers))
	if c.Structure == Linked {
		c.links.record(structure)
	}
}
