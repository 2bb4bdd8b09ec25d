package analysis

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/dinalens/dinalens/app/internal/analysis/itemfit"
	"github.com/dinalens/dinalens/app/internal/exam"
	"github.com/dinalens/dinalens/app/internal/i18n"
	"github.com/dinalens/dinalens/models/dina"
)

// QMatrixCheck holds the changes to the Q-matrix that the answers support.
type QMatrixCheck struct {
	Available bool
	Remark    Remark
	// Suggestions has the best supported first, and at most one per item.
	Suggestions []Suggestion
}

// Suggestion is a better row of the Q-matrix for one item.
type Suggestion struct {
	Item     int
	From, To dina.Pattern
	// Gain is the natural log of how many times likelier the answers are under To.
	Gain float64
	// Change says what to do, and Evidence why.
	Change, Evidence i18n.Message
}

// Apply returns a copy of e with the item's skills changed, to be analysed anew.
// e is the exam that was checked, with or without other suggestions applied.
func (s Suggestion) Apply(e *exam.Exam) *exam.Exam {
	changed := *e
	changed.Items = slices.Clone(e.Items)
	changed.Items[s.Item].Needs = s.To
	return &changed
}

// CheckQMatrix is the part of Check that needs no further run.
func (r *Result) CheckQMatrix(ctx context.Context) (QMatrixCheck, error) {
	switch {
	case r.posterior == nil:
		return QMatrixCheck{Remark: unavailable(i18n.M("finding.reason_tutorial"))}, nil
	case r.Fitted < itemfit.FewestAnswers:
		return QMatrixCheck{Remark: unavailable(i18n.M("finding.reason_few_students"))}, nil
	}
	judgements, err := r.judgeItems(ctx, thoroughEffort)
	if err != nil {
		return QMatrixCheck{}, err
	}
	var found []Suggestion
	for j, judgement := range judgements {
		if judgement.Fault == itemfit.WrongRow {
			found = append(found, r.suggest(j, judgement))
		}
	}
	slices.SortStableFunc(found, func(a, b Suggestion) int { return cmp.Compare(b.Gain, a.Gain) })
	c := QMatrixCheck{Available: true, Remark: Remark{Info, i18n.M("finding.q_none")}, Suggestions: r.keepingEverySkill(found)}
	// Under this many students, many wrong rows go unnoticed.
	const enoughStudents = 100
	if n := len(c.Suggestions); n > 0 {
		c.Remark = Remark{Caution, i18n.M("finding.q_some", i18n.Int(n))}
	} else if r.Fitted < enoughStudents {
		c.Remark.Message = sentences(c.Remark.Message, i18n.M("finding.q_few_students"))
	}
	return c, nil
}

func (r *Result) checkQMatrix(ctx context.Context, c *Checks, _ func(float64)) (err error) {
	c.QMatrix, err = r.CheckQMatrix(ctx)
	return err
}

// keepingEverySkill drops the suggestions that would leave a skill without a question.
func (r *Result) keepingEverySkill(all []Suggestion) (kept []Suggestion) {
	needs := r.Exam.Data().Needs
	for _, s := range all {
		var tested dina.Pattern
		needs[s.Item] &= s.To
		for _, p := range needs {
			tested |= p
		}
		if s.From&^tested == 0 {
			kept = append(kept, s)
		} else {
			needs[s.Item] = s.From
		}
	}
	return kept
}

func (r *Result) suggest(j int, v itemfit.Judgement) Suggestion {
	s := Suggestion{Item: j, From: r.Exam.Items[j].Needs, To: v.Row.Needs, Gain: v.Row.Gain}
	name, added, dropped := i18n.Text(r.Exam.Items[j].Name), r.skillNames(skillsIn(s.To&^s.From)), r.skillNames(skillsIn(s.From&^s.To))
	switch {
	case s.From&^s.To == 0:
		s.Change = i18n.M("finding.q_add", name, added)
	case s.To&^s.From == 0:
		s.Change = i18n.M("finding.q_drop", name, dropped)
	default:
		s.Change = i18n.M("finding.q_swap", name, added, dropped)
	}
	const largestShown = 1000
	odds := i18n.M("finding.q_odds", i18n.Float(math.Exp(s.Gain), 0))
	if s.Gain > math.Log(largestShown) {
		odds = i18n.M("finding.q_odds_over", i18n.Int(largestShown))
	}
	s.Evidence = i18n.M("finding.q_evidence", i18n.Percent(v.Row.Relation.Ready), i18n.Percent(v.Row.Relation.Unready))
	if s.From != 0 {
		s.Evidence = sentences(s.Evidence, i18n.M("finding.q_evidence_now", i18n.Percent(v.Relation.Ready), i18n.Percent(v.Relation.Unready)))
	}
	s.Evidence = sentences(s.Evidence, odds)
	return s
}
