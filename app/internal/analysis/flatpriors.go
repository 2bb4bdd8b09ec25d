package analysis

import (
	"context"

	"github.com/dinalens/dinalens/app/internal/i18n"
	"github.com/dinalens/dinalens/models/dina"
)

// PriorCheck says how many verdicts change under flat priors. WithCriteria updates it.
type PriorCheck struct {
	Available bool
	Remark    Remark
	// Of all Verdicts, Changed differ, and Reversed of those went from mastered to
	// not yet or back. BySkill splits Changed.
	Verdicts, Changed, Reversed int
	BySkill                     []int

	flat *flatFit
}

// flatFit is what the verdicts under flat priors follow from.
type flatFit struct {
	mastery  [][]float64
	notShown []dina.Pattern
	// note says what was flattened, and whether the run can be trusted.
	note i18n.Message
}

func (r *Result) checkPriors(ctx context.Context, c *Checks, advance func(float64)) error {
	// With more skills, a flat prior over the patterns is thousands of imaginary students.
	const mostFreeSkills = 8
	flat, structure, note := Prior{1, 1}, r.Used.Structure, i18n.M("finding.priors_items")
	if structure == Linked && len(r.Exam.Skills) <= mostFreeSkills {
		structure, note = Free, i18n.M("finding.priors_all")
	}
	if r.Used.SlipPrior == flat && r.Used.GuessPrior == flat && r.Used.Structure == structure {
		c.Priors.Remark = unavailable(i18n.M("finding.reason_already_flat"))
		return nil
	}
	refitted, err := r.refit(ctx, func(s *Settings) { s.SlipPrior, s.GuessPrior, s.Structure = flat, flat, structure }, advance)
	if err != nil {
		c.Priors.Remark = unavailable(i18n.FromError(err))
		return ctx.Err()
	}
	c.Priors.flat = &flatFit{notShown: refitted.notShown, note: sentences(note, refitted.doubt())}
	for _, score := range refitted.Scores {
		c.Priors.flat.mastery = append(c.Priors.flat.mastery, score.Mastery)
	}
	r.countChanges(&c.Priors)
	return nil
}

func (r *Result) countChanges(c *PriorCheck) {
	if c.flat == nil {
		return
	}
	*c = PriorCheck{Available: true, BySkill: make([]int, len(r.Exam.Skills)), flat: c.flat}
	for i, mastery := range c.flat.mastery {
		for k, p := range mastery {
			c.Verdicts++
			own, flat := r.Verdict(i, k), r.Criteria.verdict(p, c.flat.notShown[i].Has(k))
			if own != flat {
				c.Changed++
				c.BySkill[k]++
			}
			if own == Mastered && flat == NotYet || own == NotYet && flat == Mastered {
				c.Reversed++
			}
		}
	}
	const manyChanged, manyReversed = 0.2, 0.02
	severity, conclusion := Info, i18n.M("finding.priors_robust")
	if all := float64(c.Verdicts); float64(c.Changed) > manyChanged*all || float64(c.Reversed) > manyReversed*all {
		severity, conclusion = Caution, i18n.M("finding.priors_matter")
	}
	count := i18n.M("finding.priors_count", i18n.Int(c.Changed), i18n.Int(c.Verdicts), i18n.Int(c.Reversed))
	c.Remark = Remark{severity, sentences(count, conclusion, c.flat.note)}
}
