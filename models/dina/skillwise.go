package dina

import (
	"context"

	"github.com/dinalens/dinalens/models/internal/logsum"
	"github.com/dinalens/dinalens/sampler"
)

// skillwiseChain is Gibbs for many skills, under Linked or Equal.
type skillwiseChain struct {
	*model
	roster *roster
	state  itemState
	links  links
	ready  []float64
	// informative holds the students whose answers bear on the skill in hand.
	informative []informed
}

type informed struct {
	ratio   float64
	ability uint8
}

// sweepsPerDraw thins the chain: one skill at a time moves in small steps.
const sweepsPerDraw = 2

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
	for range sweepsPerDraw {
		c.sweep(ctx)
	}
	return sampler.Stats{Acceptance: 1}
}

func (c *skillwiseChain) sweep(ctx context.Context) {
	r := c.roster
	if c.Structure == Linked {
		c.links.updateCommon(r.rng, len(r.students), func(factor float64) float64 {
			if ctx.Err() != nil {
				return 0
			}
			r.ladder.set(&c.links, factor)
			return r.ladder.logLikelihood(r.students)
		})
		r.drawAbilities(&c.links)
	}
	r.setItems(c.state)
	var odds curve
	for k := range c.skills {
		if ctx.Err() != nil {
			return
		}
		r.weigh(k)
		if c.Structure == Linked {
			c.updateLinks(k)
		}
		odds.setOdds(c.links.levels[k], c.links.slopes[k])
		r.drawSkill(k, &odds)
	}
	c.countReady()
	c.drawItems(r.rng, c.state, c.ready)
}

// updateLinks draws a skill's level and slope with the students' mastery of it
// summed out. Given that mastery, a skill that the exam hardly shows would creep.
func (c *skillwiseChain) updateLinks(k int) {
	r := c.roster
	var students, odds curve
	c.informative = c.informative[:0]
	for i, ability := range r.abilities {
		if r.ratios[i] != 1 {
			c.informative = append(c.informative, informed{r.ratios[i], ability})
			students[ability]++
		}
	}
	c.links.updateSkill(r.rng, k, len(c.informative), func(level, slope float64) float64 {
		odds.setOdds(level, slope)
		sum := logsum.Zero()
		for _, s := range c.informative {
			sum = sum.Plus(1 + odds[s.ability%gridSize]*s.ratio)
		}
		return sum.Value() - logNormaliser(level, slope, &students)
	})
}

func (c *skillwiseChain) countReady() {
	clear(c.ready)
	r, start := c.roster, uint32(0)
	for i, end := range c.answered.ends {
		lacking := ^(r.students[i].pattern ^ r.flip)
		for _, leaf := range c.answered.leaves[start:end] {
			c.ready[leaf] += float64(oneIf(r.leafNeeds[leaf]&lacking == 0))
		}
		start = end
	}
	if c.Rule != DINO {
		return
	}
	// With the patterns flipped, that counted the students who have none of the skills.
	for leaf, needs := range r.leafNeeds {
		if needs != 0 {
			c.ready[leaf] = c.totals[leaf] - c.ready[leaf]
		}
	}
}

// Record implements sampler.Kernel.
func (c *skillwiseChain) Record(dst []float64) {
	slip, guess, rates, structure := c.split(dst)
	c.state.record(slip, guess)
	recordRates(rates, c.roster.students, len(c.roster.students))
	if c.Structure == Linked {
		c.links.record(structure)
	}
}
