package dina

import (
	"math"
	"math/bits"
	"math/rand/v2"

	"github.com/dinalens/dinalens/internal/stream"
	"github.com/dinalens/dinalens/internal/vec"
	"github.com/dinalens/dinalens/models/internal/mixture"
)

// roster holds students' present patterns and moves them one skill at a time, at
// a cost that is linear in students and skills.
type roster struct {
	*evidence
	rng *rand.Rand
	// patterns and abilities, which are places on the grid, have an entry per student.
	// masters holds the same as patterns, by skill.
	patterns  []uint32
	abilities []uint8
	masters   []vec.Set
	// logRatios holds each item's log likelihood ratios of being ready, for a wrong and
	// for a right answer.
	logRatios [][2]float64
	// ratios holds each student's likelihood ratio for the skill last weighed. Like
	// random and the room of patterns and abilities, it is padded to whole blocks.
	ratios []float64
	random []int32
	found  vec.Set
	// byAbility is the mixture whose rows are the patterns.
	byAbility *mixture.Changing
}

func (v *evidence) newRoster(rng *rand.Rand) *roster {
	n := len(v.exam.Answers)
	room := vec.Pad(n)
	r := &roster{
		evidence: v, rng: rng, patterns: make([]uint32, n, room), abilities: make([]uint8, n, room),
		masters: newSets(v.exam.Skills, n), logRatios: make([][2]float64, len(v.exam.Needs)),
		ratios: make([]float64, room), random: make([]int32, room), found: vec.NewSet(n),
		byAbility: mixture.NewChanging(n, v.exam.Skills, gridSize),
	}
	for i := range r.patterns {
		p := anyPattern(rng, v.exam.Skills)
		r.patterns[i] = uint32(p)
		for k, masters := range r.masters {
			include(masters, i, p.Has(k))
		}
	}
	return r
}

func (r *roster) setItems(s itemState) {
	for leaf, ready := range s.ready {
		r.logRatios[leaf/2][leaf%2] = math.Log(ready / s.unready[leaf])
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

// find returns the students who answered item j and have all of skills, or under DINO
// none of them. The set serves until the next call.
func (r *roster) find(j int, skills Pattern) vec.Set {
	found := r.found
	copy(found, r.answered[j])
	for rest := uint32(skills); rest != 0; rest &= rest - 1 {
		for w, masters := range r.masters[bits.TrailingZeros32(rest)][:len(found)] {
			found[w] &= masters ^ r.flip
		}
	}
	return found
}

// weigh computes what each student's answers say of skill k, given their other skills.
func (r *roster) weigh(k int) {
	clear(r.ratios)
	for _, j := range r.itemsOf[k] {
		vec.AddWhere(r.ratios, r.find(j, r.exam.Needs[j]&^(1<<k)), r.right[j], &r.logRatios[j])
	}
	// No prior comes near odds that would outweigh this limit.
	vec.ExpWithin(r.ratios, r.ratios, vec.MaxLogHeight)
}

// drawSkill draws skill k, which was last weighed, and returns each student's chance of it.
func (r *roster) drawSkill(k int, prior *masteryPrior) []float64 {
	room := len(r.ratios)
	stream.Fill(r.random, r.rng)
	vec.Toss(r.ratios, prior[:], r.abilities[:room], r.random, r.masters[k], r.patterns[:room], 1<<k)
	return r.ratios[:len(r.patterns)]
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
