package analysis

import (
	"context"
	"slices"

	"github.com/dinalens/dinalens/app/internal/exam"
	"github.com/dinalens/dinalens/app/internal/i18n"
	"github.com/dinalens/dinalens/models/dina"
	"github.com/dinalens/dinalens/sampler"
)

// Describe derives a Result from a Fit without sampling. It refuses a Fit that does
// not belong to e.
func Describe(ctx context.Context, e *exam.Exam, fit Fit) (*Result, error) {
	if !fit.belongsTo(e) {
		return nil, errForeignFit
	}
	r := &Result{Exam: e, Fit: fit}
	data := r.fittedExam().Data()
	var run *sampler.Result
	var err error
	if fit.Used.Model == Blend {
		run, err = sampler.Diagnose(ctx, fit.Draws, nil)
	} else if r.model, err = dina.Restore(ctx, data, fit.Used.forDINA(), fit.Draws); err == nil {
		run = r.model.Result
	}
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil:
		return nil, errForeignFit
	}
	return r.derive(ctx, run)
}

var errForeignFit = i18n.M("engine.foreign_fit")

func (f Fit) belongsTo(e *exam.Exam) bool {
	skills, shared := len(e.Skills), 2*len(e.Items)+len(e.Skills)
	foreign := func(s dina.Score) bool {
		return len(s.Mastery) != skills || len(s.Patterns) == 0 ||
			slices.ContainsFunc(s.Patterns, func(p dina.PatternProbability) bool { return uint64(p.Pattern)>>skills != 0 })
	}
	return e.Data().Validate() == nil && len(e.Answers) == len(e.Students) &&
		f.Asked.Validate() == nil && f.Used.Validate() == nil && f.Used.Structure != AutoStructure &&
		f.Fitted >= 1 && f.Fitted <= len(e.Students) && len(f.Scores) == len(e.Students) && !slices.ContainsFunc(f.Scores, foreign) &&
		f.Draws != nil && (f.Used.Model != Blend || len(f.Draws.Values) == shared)
}

// fittedExam leaves out the late sitters.
func (r *Result) fittedExam() *exam.Exam {
	e := *r.Exam
	e.Students, e.Answers = e.Students[:r.Fitted], e.Answers[:r.Fitted]
	return &e
}

// derive fills in all that follows from the Fit.
func (r *Result) derive(ctx context.Context, run *sampler.Result) (*Result, error) {
	items, skills := len(r.Exam.Items), len(r.Exam.Skills)
	if !r.Used.Model.IsTutorial() {
		r.posterior = r.model
	}
	r.Method, r.Meaning = method(r.fittedExam(), r.Asked, r.Used), meaning(r.Used.Model)
	r.Slip, r.Guess, r.Rates = run.Summaries[:items], run.Summaries[items:2*items], run.Summaries[2*items:][:skills]
	r.Parameters, r.Columns = r.parameters(run), r.columns()
	var err error
	if r.Shares, err = r.shares(ctx); err != nil {
		return nil, err
	}
	r.Warnings = append(convergenceWarnings(run.Warnings, r.Parameters, r.Used.Model.remedies()), r.swapWarnings()...)
	r.Converged, r.Trust = len(r.Warnings) == 0, trust(r.Warnings)
	r.Warnings = append(r.Warnings, r.designWarnings()...)
	if err := r.find(ctx); err != nil {
		return nil, err
	}
	slices.SortStableFunc(r.Warnings, func(a, b Warning) int { return b.Severity.rank() - a.Severity.rank() })
	return r, nil
}

func (r *Result) parameters(run *sampler.Result) []Parameter {
	items := len(r.Exam.Items)
	parameters := make([]Parameter, len(run.Summaries))
	for q := range parameters {
		quantity := dina.Quantity{Kind: dina.Rate, Index: q - 2*items}
		switch {
		case q < items:
			quantity = dina.Quantity{Kind: dina.Slip, Index: q}
		case q < 2*items:
			quantity = dina.Quantity{Kind: dina.Guess, Index: q - items}
		case r.model != nil:
			quantity = r.model.Quantities[q]
		}
		parameters[q] = r.name(quantity)
		parameters[q].Summary, parameters[q].Chains = run.Summaries[q], run.Draws.Values[q]
	}
	return parameters
}

func (r *Result) name(q dina.Quantity) Parameter {
	named := func(kind ParameterKind, id, key, subject string) Parameter {
		return Parameter{Kind: kind, ID: id + "[" + subject + "]", Label: i18n.M(key, i18n.Text(subject))}
	}
	switch q.Kind {
	case dina.Slip:
		return named(SlipKind, "slip", "engine.slip", r.Exam.Items[q.Index].Name)
	case dina.Guess:
		return named(GuessKind, "guess", "engine.guess", r.Exam.Items[q.Index].Name)
	case dina.Rate:
		return named(RateKind, "rate", "engine.rate", r.Exam.Skills[q.Index])
	case dina.Level:
		return named(StructureKind, "level", "engine.level", r.Exam.Skills[q.Index])
	case dina.Slope:
		return named(StructureKind, "slope", "engine.slope", r.Exam.Skills[q.Index])
	case dina.Share:
		group, key := r.model.LookAlikes()[q.Index], "engine.share"
		if len(group) > 1 {
			key = "engine.group_share"
		}
		return named(StructureKind, "share", key, group[0].Format(len(r.Exam.Skills)))
	}
	return Parameter{Kind: StructureKind, ID: "common_slope", Label: i18n.M("engine.common_slope")}
}
