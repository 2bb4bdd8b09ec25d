// Package grouping sorts students into a few lessons, each on a set of skills.
package grouping

import (
	"cmp"
	"math"
	"slices"

	"github.com/dinalens/dinalens/models/dina"
)

// Need says which skills a student lacks and has. Of the rest, nothing is known.
type Need struct{ Lacks, Has dina.Pattern }

// Cost says how badly a lesson suits the student. Going without a needed skill is
// worse than sitting through a mastered one, and worst of all is a lesson with
// nothing in it for them.
func (n Need) Cost(lesson dina.Pattern) int {
	const untaught, known, unsure, useless = 6, 4, 1, 100
	cost := untaught*(n.Lacks&^lesson).Count() + known*(n.Has&lesson).Count() + unsure*(lesson&^n.Has&^n.Lacks).Count()
	if n.Lacks&lesson == 0 {
		cost += useless
	}
	return cost
}

// Best returns the index of the lesson that suits the student best.
func (n Need) Best(lessons []dina.Pattern) int {
	best, least := 0, math.MaxInt
	for g, lesson := range lessons {
		if cost := n.Cost(lesson); cost < least {
			best, least = g, cost
		}
	}
	return best
}

type kind struct {
	Need
	students int
}

// Lessons chooses at most limit lessons that keep the students' total Cost low:
// greedily at first, and then by improving one lesson at a time.
func Lessons(needs []Need, limit int) []dina.Pattern {
	kinds := tally(needs)
	var lessons []dina.Pattern
	const rounds = 3
	for range rounds {
		for len(lessons) < limit {
			lesson := bestAddition(kinds, lessons, 0)
			if lesson == 0 {
				break
			}
			lessons = append(lessons, lesson)
		}
		for g := len(lessons) - 1; g >= 0; g-- {
			others := slices.Concat(lessons[:g], lessons[g+1:])
			if lessons[g] = bestAddition(kinds, others, lessons[g]); lessons[g] == 0 {
				lessons = others
			}
		}
	}
	return lessons
}

// tally merges equal needs, commonest first. Of very many students, an evenly
// spaced sample is enough.
func tally(needs []Need) []kind {
	const sample = 3000
	index := map[Need]int{}
	var kinds []kind
	for i := 0; i < len(needs); i += 1 + len(needs)/sample {
		at, seen := index[needs[i]]
		if !seen {
			at, kinds = len(kinds), append(kinds, kind{Need: needs[i]})
			index[needs[i]] = at
		}
		kinds[at].students++
	}
	slices.SortFunc(kinds, func(a, b kind) int {
		return cmp.Or(b.students-a.students, cmp.Compare(a.Lacks, b.Lacks), cmp.Compare(a.Has, b.Has))
	})
	return kinds
}

// bestAddition finds the lesson that adds most to the others, or 0 if none helps. It
// starts from the best of old and the commonest needs, and then adds or drops single skills.
func bestAddition(kinds []kind, others []dina.Pattern, old dina.Pattern) (best dina.Pattern) {
	const starts, noLesson = 32, 1000
	costs, needed := make([]int, len(kinds)), dina.Pattern(0)
	for i, k := range kinds {
		costs[i], needed = noLesson, needed|k.Lacks
		for _, lesson := range others {
			costs[i] = min(costs[i], k.Cost(lesson))
		}
	}
	most := 0
	try := func(lesson dina.Pattern) {
		saved := 0
		for i, k := range kinds {
			saved += k.students * max(0, costs[i]-k.Cost(lesson))
		}
		if saved > most && lesson != 0 {
			best, most = lesson, saved
		}
	}
	try(old)
	for _, k := range kinds[:min(len(kinds), starts)] {
		try(k.Lacks)
	}
	for before := -1; most > before; {
		before = most
		for skill := range dina.MaxSkills {
			if needed.Has(skill) {
				try(best ^ 1<<skill)
			}
		}
	}
	return best
}
