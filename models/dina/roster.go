package dina

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/dinalens/dinalens/internal/vec"
	"github.com/dinalens/dinalens/models/internal/mixture"
)

// evidence is the read-only index of who gave which answer.
type evidence struct {
	exam Exam
	// givers lists the students of each leaf.
	givers [][]uint32
	// flip is all ones under DINO, where a skill decides an item when the item's
	// other skills are all missing, not all mastered.
	flip Pattern
}

func newEvidence(ctx context.Context, e Exam, rule Rule) (*evidence, error) {
	v := &evidence{exam: e, givers: make([][]uint32, 2*len(e.Needs))}
	if rule == DINO {
		v.flip = ^Pattern(0)
	}
	for i := 0; i < len(e.Answers) && ctx.Err() == nil; i++ {
		for j, a := range e.Answers[i] {
			if a != Missing {
				leaf := mixture.Leaf(j, a)
				v.givers[leaf] = append(v.givers[leaf], uint32(i))
			}
		}
	}
	return v, ctx.Err()
}

// roster holds students' present patterns and moves them one skill at a time, at
// a cost that is linear in students and skills.
type roster struct {
	*evidence
	rng *rand.Rand
	// patterns and abilities, which are places on the grid, have an entry per student.
	patterns  []Pattern
	abilities []uint8
	// logRatios holds each leaf's log likelihood ratio of being ready.
	logRatios []float64
	// ratios holds each student's likelihood ratio for the skill last weighed.
	ratios []float64
	ladder ladder
}

func (v *evidence) newRoster(rng *rand.Rand) *roster {
	n := len(v.exam.Answers)
	r := &roster{
		evidence: v, rng: rng, patterns: make([]Pattern, n), abilities: make([]uint8, n),
		logRatios: make([]float64, len(v.givers)), ratios: make([]float64, vec.Pad(n)),
	}
	for i := range r.patterns {
		r.patterns[i] = anyPattern(rng, v.exam.Skills)
	}
	return r
}

func (r *roster) setItems(s itemState) {
	for leaf, ready := range s.ready {
		r.logRatios[leaf] = math.Log(ready / s.unready[leaf])
	}
}

func (r *roster) drawAbilities(l *links) {
	r.ladder.set(l, 1)
	for i, p := range r.patterns {
		r.abilities[i] = uint8(r.ladder.drawAbility(r.rng, p))
	}
}

// weigh computes what each student's answers say of skill k, given their other skills.
func (r *roster) weigh(k int) {
	// A ratio beyond e^100 settles the matter, and cannot overflow with any odds.
	const decisive = 100
	sums, patterns := r.ratios, r.patterns
	clear(sums)
	for leaf, givers := range r.givers {
		needs := r.exam.Needs[leaf/2]
		if !needs.Has(k) {
			continue
		}
		others, gain := needs&^(1<<k), [2]float64{1: r.logRatios[leaf]}
		deciding := others &^ r.flip
		for _, i := range givers {
			sums[i] += gain[oneIf(patterns[i]&others == deciding)]
		}
	}
	for i, sum := range sums {
		if sum > decisive || sum < -decisive {
			sums[i] = math.Copysign(decisive, sum)
		}
	}
	vec.Exp(r.ratios, r.ratios)
}

// toChances turns the ratios last weighed into chances of mastery, given the prior odds.
func (r *roster) toChances(prior *curve) []float64 {
	chances := r.ratios[:len(r.abilities)]
	for i, ability := range r.abilities {
		odds := prior[ability%gridSize] * chances[i]
		chances[i] = odds / (1 + odds)
	}
	return chances
}

// drawSkill draws skill k from its chances, with their odds multiplied by factor.
func (r *roster) drawSkill(k int, chances []float64, factor float64) {
	// Half of a random word is fine enough for one coin.
	var word uint64
	patterns, bit := r.patterns[:len(chances)], Pattern(1)<<k
	for i, chance := range chances {
		if word >>= 32; i%2 == 0 {
			word = r.rng.Uint64()
		}
		uniform, with := (float64(uint32(word))+0.5)*0x1p-32, chance*factor
		p := &patterns[i]
		*p = *p&^bit | bit&-Pattern(oneIf(uniform*(1-chance+with) < with))
	}
}

// oneIf compiles to no branch.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
