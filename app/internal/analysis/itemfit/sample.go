// Package itemfit judges each item against what the rest of the exam says of the students.
//
// A fitted model explains an item's answers partly by those very answers, and keeps
// guess below 1 - slip whatever they are. So each item is first taken out of every
// student's posterior, and then related, without constraint, to what is left.
package itemfit

import (
	"slices"

	"github.com/dinalens/dinalens/models/dina"
)

// Rate is the posterior mean and SD of a slip or guess.
type Rate struct{ Mean, SD float64 }

// without returns the chance of an error (or, if not erred, of none) had a student
// who counted with the given weight been left out, taking the posterior for a Beta.
func (r Rate) without(erred bool, weight float64) float64 {
	chance := r.Mean
	if !erred {
		chance = 1 - chance
	}
	if size := r.Mean*(1-r.Mean)/(r.SD*r.SD) - 1; r.SD > 0 && size > 2 {
		chance = max(chance/2, (chance*size-weight)/(size-weight))
	}
	return max(chance, 1e-6)
}

// Item is one item as it was fitted.
type Item struct {
	Needs       dina.Pattern
	Slip, Guess Rate
}

// Student is one student's answers with the posterior of their pattern.
type Student struct {
	Answers []dina.Answer
	// Patterns is nil where the model gives no such posterior.
	Patterns []dina.PatternProbability
}

// Sample is the students by whom the items are judged.
type Sample struct {
	Rule     dina.Rule
	Skills   int
	Items    []Item
	Students []Student

	right, answered []int
}

func (s *Sample) countAnswers() {
	s.right, s.answered = make([]int, len(s.Students)), make([]int, len(s.Students))
	for i, student := range s.Students {
		for _, a := range student.Answers {
			if a != dina.Missing {
				s.answered[i]++
			}
			if a == dina.Right {
				s.right[i]++
			}
		}
	}
}

// heldOut is the students who answered an item, as their other answers show them.
type heldOut struct {
	rule     dina.Rule
	students []int
	right    []bool
	// rest is the share right on the other items.
	rest     []float64
	patterns [][]dina.PatternProbability
}

func (s *Sample) holdOut(j int) *heldOut {
	h, item := &heldOut{rule: s.Rule}, s.Items[j]
	for i, student := range s.Students {
		if student.Answers[j] == dina.Missing {
			continue
		}
		right, others, rest := student.Answers[j] == dina.Right, s.right[i], 0.5
		if right {
			others--
		}
		if s.answered[i] > 1 {
			rest = float64(others) / float64(s.answered[i]-1)
		}
		ready := chanceReady(s.Rule, student.Patterns, item.Needs)
		patterns := reweigh(s.Rule, student.Patterns, item.Needs, 1/item.Slip.without(!right, ready), 1/item.Guess.without(right, 1-ready))
		h.students, h.right, h.rest, h.patterns = append(h.students, i), append(h.right, right), append(h.rest, rest), append(h.patterns, patterns)
	}
	return h
}

// putBack returns a held-out item to the students' posteriors with another row and relation.
func (s *Sample) putBack(h *heldOut, needs dina.Pattern, r Relation) {
	for n, i := range h.students {
		ready, unready := r.Ready, r.Unready
		if !h.right[n] {
			ready, unready = 1-ready, 1-unready
		}
		s.Students[i].Patterns = reweigh(s.Rule, h.patterns[n], needs, ready, unready)
	}
}

// readiness returns each student's chance of being ready for an item with these needs.
func (h *heldOut) readiness(needs dina.Pattern, dst []float64) []float64 {
	dst = dst[:0]
	for _, patterns := range h.patterns {
		dst = append(dst, chanceReady(h.rule, patterns, needs))
	}
	return dst
}

func chanceReady(rule dina.Rule, patterns []dina.PatternProbability, needs dina.Pattern) float64 {
	var sums [2]float32
	for _, p := range patterns {
		// Indexing spares a branch that the processor cannot predict.
		ready := 0
		if rule.Ready(p.Pattern, needs) {
			ready = 1
		}
		sums[ready] += p.Probability
	}
	if sums[1] == 0 {
		return 0
	}
	return float64(sums[1] / (sums[0] + sums[1]))
}

func reweigh(rule dina.Rule, patterns []dina.PatternProbability, needs dina.Pattern, ready, unready float64) []dina.PatternProbability {
	patterns = slices.Clone(patterns)
	var total float32
	for c, p := range patterns {
		factor := unready
		if rule.Ready(p.Pattern, needs) {
			factor = ready
		}
		patterns[c].Probability *= float32(factor)
		total += patterns[c].Probability
	}
	for c := range patterns {
		patterns[c].Probability /= total
	}
	return patterns
}
