package analysis

import (
	"context"
	"math"
	"math/bits"

	"github.com/dinalens/dinalens/app/internal/i18n"
	"github.com/dinalens/dinalens/models/dina"
)

// Criteria turn probabilities into verdicts and groups. Changing them needs no new run.
type Criteria struct {
	// A skill is mastered from the probability Mastered, and not yet up to NotYet.
	Mastered, NotYet float64
	// Groups is the most reteaching groups wanted, from 1 to MaxGroups.
	Groups int
}

// MaxGroups bounds Criteria.Groups.
const MaxGroups = 12

// DefaultCriteria returns the usual thresholds.
func DefaultCriteria() Criteria { return Criteria{Mastered: 0.8, NotYet: 0.2, Groups: 4} }

// Validate returns a message unless 0 < NotYet <= 0.5 <= Mastered < 1 and Groups is in bounds.
func (c Criteria) Validate() error {
	switch {
	case !(0 < c.NotYet && c.NotYet <= 0.5 && 0.5 <= c.Mastered && c.Mastered < 1):
		return i18n.M("finding.bad_thresholds")
	case c.Groups < 1 || c.Groups > MaxGroups:
		return outOfRange("finding.groups", 1, MaxGroups)
	}
	return nil
}

// WithCriteria returns r under other criteria, at once, or Validate's message.
func (r *Result) WithCriteria(c Criteria) (*Result, error) {
	if err := c.Validate(); err != nil {
		return nil, err
	}
	with := *r
	with.Criteria = c
	return with.WithChecks(r.Checks), nil
}

// Verdict is what the exam says of one student's skill. Its text is a stable code.
type Verdict string

// The verdicts.
const (
	Mastered Verdict = "mastered"
	NotYet   Verdict = "not_yet"
	Unclear  Verdict = "unclear"
	// NotShown means that the student's answers say almost nothing about the skill,
	// whatever its probability.
	NotShown Verdict = "not_shown"
)

// Label returns the verdict in a teacher's words.
func (v Verdict) Label() i18n.Message {
	switch v {
	case Mastered:
		return i18n.M("finding.mastered")
	case NotYet:
		return i18n.M("finding.not_yet")
	case NotShown:
		return i18n.M("finding.not_shown")
	}
	return i18n.M("finding.unclear")
}

// Verdict takes constant time, so tables can call it for each cell.
func (r *Result) Verdict(student, skill int) Verdict {
	return r.Criteria.verdict(r.Scores[student].Mastery[skill], r.notShown[student].Has(skill))
}

func (c Criteria) verdict(probability float64, notShown bool) Verdict {
	switch {
	case notShown:
		return NotShown
	case probability >= c.Mastered:
		return Mastered
	case probability <= c.NotYet:
		return NotYet
	}
	return Unclear
}

// standing returns the skills that a student has mastered, and those that are NotYet.
func (r *Result) standing(student int) (has, lacks dina.Pattern) {
	for k := range r.Exam.Skills {
		switch r.Verdict(student, k) {
		case Mastered:
			has |= 1 << k
		case NotYet:
			lacks |= 1 << k
		}
	}
	return has, lacks
}

// leastEvidence is the squared Hellinger distance, between a student's possible answers
// with and without a skill, under which the skill is NotShown. A single question that
// discriminates by 0.3 gives about as much.
const leastEvidence = 0.05

func (r *Result) findNotShown(ctx context.Context) error {
	distances := make([]float64, len(r.Exam.Items))
	for j := range distances {
		slip, guess := r.Slip[j].Mean, r.Guess[j].Mean
		distances[j] = 1 - math.Sqrt(slip*(1-guess)) - math.Sqrt((1-slip)*guess)
	}
	r.notShown = make([]dina.Pattern, len(r.Scores))
	for i := range r.notShown {
		if err := ctx.Err(); err != nil {
			return err
		}
		r.notShown[i] = r.skillsNotShown(i, distances)
	}
	return nil
}

// skillsNotShown counts an answer as evidence of a skill as far as it hinges on that
// skill: under DINA, as far as the student has the item's other skills.
func (r *Result) skillsNotShown(student int, distances []float64) (notShown dina.Pattern) {
	var inPlace, evidence, bestHinge [dina.MaxSkills]float64
	for k, mastery := range r.Scores[student].Mastery {
		if inPlace[k] = mastery; r.Used.Model == DINO {
			inPlace[k] = 1 - mastery
		}
	}
	var neededBy [dina.Right + 1]dina.Pattern
	for j, a := range r.Exam.Answers[student] {
		neededBy[a] |= r.Exam.Items[j].Needs
		needs := uint32(r.Exam.Items[j].Needs)
		for rest := needs; rest != 0 && a != dina.Missing; rest &= rest - 1 {
			k, hinge := bits.TrailingZeros32(rest), 1.0
			for others := needs &^ (1 << k); others != 0; others &= others - 1 {
				hinge *= inPlace[bits.TrailingZeros32(others)]
			}
			evidence[k] += (1 - evidence[k]) * hinge * distances[j]
			bestHinge[k] = max(bestHinge[k], hinge)
		}
	}
	for k, mastery := range r.Scores[student].Mastery {
		// Leaning to a side that no answer speaks for is the prior's doing.
		unsupported := !neededBy[answerIf(mastery > 0.5)].Has(k)
		// Many questions that all wait on one unlikely skill do not add up.
		if unsupported || min(evidence[k], bestHinge[k]) < leastEvidence {
			notShown |= 1 << k
		}
	}
	return notShown
}
