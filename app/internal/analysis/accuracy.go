package analysis

import (
	"context"
	"math"

	"github.com/dinalens/dinalens/app/internal/i18n"
)

// Accuracy says how often the diagnosis can be expected to be right, if the model holds.
type Accuracy struct {
	// Skills is in the exam's order.
	Skills []SkillAccuracy
	// Pattern is the expected share of students whose likeliest pattern is the true one.
	Pattern float64
	Remark  Remark
}

// SkillAccuracy says how well the exam measures a skill.
type SkillAccuracy struct {
	// Expected is the expected share of students put on the right side of one half.
	// Baseline is what giving them all the same verdict would reach.
	Expected, Baseline float64
	// Questions counts the items that need the skill, and Alone those that need no other.
	Questions, Alone int
	Remark           Remark
}

// The expected accuracies from which a skill is measured well, and fairly.
const goodAccuracy, fairAccuracy = 0.9, 0.8

// findAccuracy averages the probability of the likelier side over the students, which
// under the model is the expected share classified rightly.
func (r *Result) findAccuracy(ctx context.Context) error {
	a := Accuracy{Skills: make([]SkillAccuracy, len(r.Exam.Skills))}
	shown := make([]int, len(a.Skills))
	for i, score := range r.Scores[:r.Fitted] {
		if err := ctx.Err(); err != nil {
			return err
		}
		a.Pattern += float64(score.Patterns[0].Probability) / float64(r.Fitted)
		for k, p := range score.Mastery {
			a.Skills[k].Expected += max(p, 1-p) / float64(r.Fitted)
			shown[k] += int(^r.notShown[i] >> k & 1)
		}
	}
	var weak []int
	for k := range a.Skills {
		s := &a.Skills[k]
		s.Baseline = max(r.Rates[k].Mean, 1-r.Rates[k].Mean)
		for _, item := range r.Exam.Items {
			if s.Questions += int(item.Needs >> k & 1); item.Needs == 1<<k {
				s.Alone++
			}
		}
		if s.Remark = s.remark(2*shown[k] > r.Fitted); s.Remark.Severity != Info {
			weak = append(weak, k)
		}
	}
	a.Remark = Remark{Info, i18n.M("finding.accuracy_all_good", i18n.Percent(fairAccuracy))}
	if len(weak) > 0 {
		a.Remark = Remark{Caution, i18n.M("finding.accuracy_some_weak", r.skillNames(weak))}
	}
	if r.Used.Model == Blend {
		a.Pattern, a.Remark = math.NaN(), unavailable(i18n.M("finding.reason_tutorial"))
		for k := range a.Skills {
			a.Skills[k].Expected, a.Skills[k].Baseline, a.Skills[k].Remark = math.NaN(), math.NaN(), a.Remark
		}
	}
	r.Accuracy = a
	return nil
}

func (s SkillAccuracy) remark(mostlyShown bool) Remark {
	switch {
	case s.Questions == 0:
		return Remark{Caution, i18n.M("finding.accuracy_untested")}
	case !mostlyShown:
		return Remark{Caution, i18n.M("finding.accuracy_not_shown")}
	case s.Expected >= goodAccuracy:
		return Remark{Info, i18n.M("finding.accuracy_good")}
	case s.Expected >= fairAccuracy:
		return Remark{Info, i18n.M("finding.accuracy_fair")}
	}
	return Remark{Caution, i18n.M("finding.accuracy_poor")}
}
