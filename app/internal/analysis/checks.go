package analysis

import (
	"context"
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/dinalens/dinalens/app/internal/i18n"
)

// Checks is the outcome of the costly checks. Each part has a Remark to show. One that
// is not Available has NaN for figures and empty lists, and its Remark says why.
type Checks struct {
	Scores  ScoreCheck
	Pairs   PairCheck
	QMatrix QMatrixCheck
	Rules   RuleCheck
	Priors  PriorCheck
}

// CheckProgress is a snapshot of a running Check.
type CheckProgress struct {
	// Step says what is being done, and Done is the completed share of all steps.
	Step i18n.Message
	Done float64
}

// Check runs the costly checks, which take about as long as three runs. Its only
// error is ctx's. progress may be nil; it is called as Run's is.
func (r *Result) Check(ctx context.Context, progress func(CheckProgress)) (*Checks, error) {
	c := noChecks(unavailable(i18n.M("finding.reason_tutorial")))
	if r.posterior == nil {
		return c, ctx.Err()
	}
	steps := []struct {
		name  i18n.Message
		share float64
		run   func(ctx context.Context, c *Checks, advance func(done float64)) error
	}{
		{i18n.M("finding.step_replicas"), 0.1, r.checkReplicas},
		{i18n.M("finding.step_q"), 0.1, r.checkQMatrix},
		{i18n.M("finding.step_rules"), 0.45, r.checkRules},
		{i18n.M("finding.step_priors"), 0.35, r.checkPriors},
	}
	before := 0.0
	for _, step := range steps {
		// A run that extends itself falls back, which a single bar should not.
		const smallestMove = 0.02
		reported := math.Inf(-1)
		advance := func(done float64) {
			if progress != nil && done >= reported+smallestMove {
				reported = done
				progress(CheckProgress{step.name, min(1, before+step.share*done)})
			}
		}
		advance(0)
		if err := step.run(ctx, c, advance); err != nil {
			return nil, err
		}
		before += step.share
	}
	return c, ctx.Err()
}

func noChecks(why Remark) *Checks {
	nan := math.NaN()
	noLOO := LOO{ELPD: nan, SE: nan, Parameters: nan, MaxK: nan, KLimit: nan}
	return &Checks{
		Scores:  ScoreCheck{Remark: why, P: nan},
		Pairs:   PairCheck{Remark: why, SRMSR: nan, Simulated: noEstimate(), P: nan},
		QMatrix: QMatrixCheck{Remark: why},
		Rules:   RuleCheck{Remark: why, DINA: noLOO, DINO: noLOO, Difference: nan, SE: nan},
		Priors:  PriorCheck{Remark: why},
	}
}

// WithChecks returns r with the outcome of Check, brought in line with r.Criteria.
// c must come from a Result of the same run.
func (r *Result) WithChecks(c *Checks) *Result {
	with := *r
	if with.Checks = nil; c != nil {
		with.Checks = new(*c)
		r.countChanges(&with.Checks.Priors)
	}
	return &with
}

// refit runs the fitted students again with r's settings as changed, and samples
// for as long as the user asked or the checks need.
func (r *Result) refit(ctx context.Context, change func(*Settings), advance func(done float64)) (*Result, error) {
	s := r.Used
	s.Sampler, s.Warmup, s.Draws = r.Asked.Sampler, r.Asked.Warmup, r.Asked.Draws
	change(&s)
	return Run(ctx, r.fittedExam(), s, func(p Progress) { advance(stat.Mean(p.Chains, nil)) })
}

// doubt is zero unless a refit failed the convergence checks seriously.
func (r *Result) doubt() i18n.Message {
	if r.Trust.Severity == Serious {
		return i18n.M("finding.refit_unsettled")
	}
	return i18n.Message{}
}
