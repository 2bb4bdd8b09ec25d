package analysis

import (
	"context"
	"time"

	"github.com/dinalens/dinalens/app/internal/exam"
	"github.com/dinalens/dinalens/models/blend"
	"github.com/dinalens/dinalens/models/dina"
	"github.com/dinalens/dinalens/sampler"
)

// Run analyses an exam. progress may be nil; it is called from other goroutines, one
// call at a time, at most about 20 times a second.
func Run(ctx context.Context, e *exam.Exam, s Settings, progress func(Progress)) (*Result, error) {
	start := time.Now()
	used, err := resolve(e, s)
	if err != nil {
		return nil, err
	}
	if progress == nil {
		progress = func(Progress) {}
	}
	var meter progressMeter
	sampling := func(p sampler.Progress) { progress(meter.read(p)) }
	scoring := func() { progress(Progress{Stage: Scoring, Chains: meter.last.Chains, Extended: meter.last.Extended}) }

	r := &Result{Exam: e, Fit: Fit{Asked: s, Used: used, Fitted: len(e.Students)}}
	sample := r.sampleDINA
	if s.Model == Blend {
		sample = r.sampleBlend
	}
	run, err := sample(ctx, sampling, scoring)
	if err != nil {
		return nil, explain(err)
	}
	r.Draws, r.Used.Draws, r.Elapsed = run.Draws, run.Draws.Len(), time.Since(start)
	return r.derive(ctx, run)
}

func (r *Result) sampleDINA(ctx context.Context, sampling func(sampler.Progress), scoring func()) (*sampler.Result, error) {
	settings := r.Used.forDINA()
	settings.Sampler.Progress = sampling
	var err error
	if r.model, err = dina.Fit(ctx, r.Exam.Data(), settings); err != nil {
		return nil, err
	}
	scoring()
	r.Scores, err = r.score(ctx, r.Exam.Answers)
	return r.model.Result, err
}

func (r *Result) sampleBlend(ctx context.Context, sampling func(sampler.Progress), scoring func()) (*sampler.Result, error) {
	settings := r.Used.forBlend()
	settings.Sampler.Progress = sampling
	posterior, err := blend.Fit(ctx, r.Exam.Data(), settings)
	if err != nil {
		return nil, err
	}
	scoring()
	for _, weights := range posterior.Weights {
		r.Scores = append(r.Scores, dina.NewScore(weights, r.patternsKept()))
	}
	return posterior.Result, nil
}

// score depends on the fitted exam's shape alone, so that a late sitter is scored
// as a classmate with the same answers was.
func (r *Result) score(ctx context.Context, answers [][]dina.Answer) ([]dina.Score, error) {
	// The more students, the less the draws differ and the fewer are needed.
	const budget, fewestDraws, mostDraws, costliestPatterns = 6e9, 40, 2000, 4096
	patterns := min(float64(uint64(1)<<len(r.Exam.Skills)), costliestPatterns)
	cost := float64(r.Fitted) * (patterns + 32) * float64(len(r.Exam.Items)/5+3)
	draws := int(max(fewestDraws, min(budget/cost, mostDraws)))
	if len(r.Exam.Skills) > exactlyScoredSkills {
		draws = max(draws, min(mostDraws, 500_000/r.Fitted), 200)
	}
	return r.model.Score(ctx, answers, r.model.Thin(draws), r.patternsKept())
}

const (
	// Past this many skills, patterns are counted and not summed, which takes more draws.
	exactlyScoredSkills = 12
	maxColumnSkills     = 8
	maxPatternCells     = 8 << 20
	likeliestPatterns   = 10
)

func (r *Result) patternsKept() int {
	if skills := len(r.Exam.Skills); skills <= maxColumnSkills && r.Fitted <= maxPatternCells>>skills {
		return 1 << skills
	}
	return likeliestPatterns
}
