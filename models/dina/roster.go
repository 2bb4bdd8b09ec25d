package dina

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/dinalens/dinalens/internal/vec"
	"github.com/dinalens/dinalens/models/internal/mixture"
)

// answerLists holds some of each student's answers, as leaves.
type answerLists struct {
	leaves []uint16
	ends   []uint32
}

// listAnswers lists the answers to the items for which keep is true.
func listAnswers(ctx context.Context, answers [][]Answer, needs []Pattern, keep func(needs Pattern) bool) answerLists {
	var items []int
	for j, item := range needs {
		if keep(item) {
			items = append(items, j)
		}
	}
	lists := answerLists{ends: make([]uint32, len(answers))}
	for i := 0; i < len(answers) && ctx.Err() == nil; i++ {
		for _, j := range items {
			if a := answers[i][j]; a != Missing {
				lists.leaves = append(lists.leaves, uint16(mixture.Leaf(j, a)))
			}
		}
		lists.ends[i] = uint32(len(lists.leaves))
	}
	return lists
}

// evidence is the read-only index of answers by skill.
type evidence struct {
	bySkill []answerLists
	// leafNeeds gives the needs of each leaf's item.
	leafNeeds []Pattern
	// flip turns a pattern into one that decides an item by holding all its other
	// skills: under DINO, one skill decides when the others are all missing.
	flip Pattern
}

func newEvidence(ctx context.Context, e Exam, rule Rule) (*evidence, error) {
	v := &evidence{}
	if rule == DINO {
		v.flip = ^Pattern(0)
	}
	for _, item := range e.Needs {
		v.leafNeeds = append(v.leafNeeds, item, item)
	}
	for k := range e.Skills {
		v.bySkill = append(v.bySkill, listAnswers(ctx, e.Answers, e.Needs, func(needs Pattern) bool { return needs.Has(k) }))
	}
	return v, ctx.Err()
}

// roster holds students' present patterns and moves them one skill at a time, at
// a cost that is linear in students and skills.
type roster struct {
	*evidence
	rng *rand.Rand
	// students has a count of 1 each; abilities holds their places on the grid.
	students  []patternCount
	abilities []uint8
	// logRatios holds two values a leaf: 0, and the log likelihood ratio of being ready.
	logRatios []float64
	// ratios holds each student's likelihood ratio for the skill last weighed.
	ratios []float64
	ladder ladder
}

func (v *evidence) newRoster(rng *rand.Rand) *roster {
	n := len(v.bySkill[0].ends)
	r := &roster{
		evidence: v, rng: rng, students: make([]patternCount, n), abilities: make([]uint8, n),
		logRatios: make([]float64, 2*len(v.leafNeeds)), ratios: make([]float64, vec.Pad(n)),
	}
	for i := range r.students {
		r.students[i] = patternCount{Pattern(rng.Uint32() >> (MaxSkills - len(v.bySkill))), 1}
	}
	return r
}

func (r *roster) setItems(s itemState) {
	for leaf, ready := range s.ready {
		r.logRatios[2*leaf+1] = math.Log(ready / s.unready[leaf])
	}
}

func (r *roster) drawAbilities(l *links) {
	r.ladder.set(l, 1)
	for i, s := range r.students {
		r.abilities[i] = uint8(r.ladder.drawAbility(r.rng, s.pattern))
	}
}

// weigh computes what each student's answers say of skill k, given their other skills.
func (r *roster) weigh(k int) {
	// A ratio beyond e^100 settles the matter, and cannot overflow with any odds.
	const decisive = 100
	lists, start := r.bySkill[k], uint32(0)
	for i, end := range lists.ends {
		lacking, sum := ^(r.students[i].pattern ^ r.flip | 1<<k), 0.0
		for _, leaf := range lists.leaves[start:end] {
			sum += r.logRatios[2*int(leaf)+oneIf(r.leafNeeds[leaf]&lacking == 0)]
		}
		if sum > decisive || sum < -decisive {
			sum = math.Copysign(decisive, sum)
		}
		r.ratios[i], start = sum, end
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
	students, bit := r.students[:len(chances)], Pattern(1)<<k
	for i, chance := range chances {
		if word >>= 32; i%2 == 0 {
			word = r.rng.Uint64()
		}
		uniform, with := (float64(uint32(word))+0.5)*0x1p-32, chance*factor
		p := &students[i].pattern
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
