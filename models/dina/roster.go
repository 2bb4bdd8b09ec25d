package dina

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/dinalens/dinalens/internal/stream"
	"github.com/dinalens/dinalens/internal/vec"
	"github.com/dinalens/dinalens/models/internal/mixture"
)

// evidence is the read-only index of who gave which answer.
type evidence struct {
	exam Exam
	// givers lists the students of each leaf.
	givers [][]uint32
	// itemsOf lists the items that need each skill.
	itemsOf [][]int
	// flip is all ones under DINO, where a skill decides an item when the item's
	// other skills are all missing, not all mastered.
	flip Pattern
}

func newEvidence(ctx context.Context, e Exam, rule Rule) (*evidence, error) {
	v := &evidence{exam: e, givers: make([][]uint32, 2*len(e.Needs))}
	v.itemsOf = make([][]int, e.Skills)
	for k := range v.itemsOf {
		for j, needs := range e.Needs {
			if needs.Has(k) {
				v.itemsOf[k] = append(v.itemsOf[k], j)
			}
		}
	}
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
	random []int32
	// byAbility is the mixture whose rows are the patterns.
	byAbility *mixture.Changing
}

func (v *evidence) newRoster(rng *rand.Rand) *roster {
	n := len(v.exam.Answers)
	r := &roster{
		evidence: v, rng: rng, patterns: make([]Pattern, n), abilities: make([]uint8, n),
		logRatios: make([]float64, len(v.givers)), ratios: make([]float64, vec.Pad(n)),
		random: make([]int32, n), byAbility: mixture.NewChanging(n, v.exam.Skills, gridSize),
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
	w := r.byAbility
	mixture.SetRows(w, r.patterns)
	l.prepare(w.Work, 1)
	for i := range w.Batches {
		b := &w.Batches[i]
		w.Weigh(b)
		for n, ability := range w.Draw(r.rng, b) {
			r.abilities[b.From+n] = uint8(ability)
		}
	}
}

// weigh computes what each student's answers say of skill k, given their other skills.
func (r *roster) weigh(k int) {
	clear(r.ratios)
	for _, item := range r.itemsOf[k] {
		others := r.exam.Needs[item] &^ (1 << k)
		for leaf := 2 * item; leaf < 2*item+2; leaf++ {
			addWhereDeciding(r.ratios, r.patterns, r.givers[leaf], others, others&^r.flip, r.logRatios[leaf])
		}
	}
	vec.Exp(r.ratios, r.ratios)
}

// Inlined, this loop would keep its variables in memory.
//
//go:noinline
func addWhereDeciding(sums []float64, patterns []Pattern, students []uint32, others, deciding Pattern, gain float64) {
	sums, gains := sums[:len(patterns)], [2]float64{1: gain}
	for _, i := range students {
		sums[i] += gains[oneIf(patterns[i]&others == deciding)]
	}
}

// drawSkill draws skill k, which was last weighed, and returns each student's chance of it.
func (r *roster) drawSkill(k int, prior *masteryPrior) []float64 {
	patterns, bit := r.patterns, Pattern(1)<<k
	chances, abilities, random := r.ratios[:len(patterns)], r.abilities[:len(patterns)], r.random[:len(patterns)]
	stream.Fill(random, r.rng)
	for i, ratio := range chances {
		own := &prior[abilities[i]%gridSize]
		with := own[1] * ratio
		chance := with / (own[0] + with)
		chances[i], patterns[i] = chance, patterns[i]&^bit|bit&-Pattern(oneIf(stream.Uniform(random[i]) < chance))
	}
	return chances
}

// masteryPrior holds, by ability, the chances of lacking and of having a skill. As a
// line in a student's likelihood ratio, they give the student's likelihood.
type masteryPrior [gridSize]vec.Line

func (p *masteryPrior) set(level, slope float64) {
	var odds curve
	odds.setOdds(level, slope)
	for g, o := range odds {
		without := 1 / (1 + o)
		p[g] = vec.Line{without, o * without}
	}
}

// oneIf compiles to no branch.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
