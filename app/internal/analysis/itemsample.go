package analysis

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/dinalens/dinalens/app/internal/analysis/itemfit"
	"github.com/dinalens/dinalens/models/dina"
)

// effort bounds the work of judging items by the exam's shape.
type effort struct {
	// steps is in visits to one pattern of one student, each about a nanosecond.
	steps float64
	// draws is the number of patterns drawn per student where Scores do not list them all.
	draws int
}

var (
	routineEffort  = effort{steps: 8e8, draws: 100}
	thoroughEffort = effort{steps: 8e9, draws: 400}
)

// judgeItems judges the items by all the fitted students, or as many as e allows.
func (r *Result) judgeItems(ctx context.Context, e effort) ([]itemfit.Judgement, error) {
	rng := r.random(forItems)
	students := r.pick(rng, r.affordableStudents(e))
	sample := itemfit.Sample{Rule: r.Used.Model.Rule(), Skills: len(r.Exam.Skills), Students: make([]itemfit.Student, len(students))}
	for j, item := range r.Exam.Items {
		slip, guess := itemfit.Rate{Mean: r.Slip[j].Mean, SD: r.Slip[j].SD}, itemfit.Rate{Mean: r.Guess[j].Mean, SD: r.Guess[j].SD}
		sample.Items = append(sample.Items, itemfit.Item{Needs: item.Needs, Slip: slip, Guess: guess})
	}
	for n, i := range students {
		sample.Students[n].Answers = r.Exam.Answers[i]
		if r.posterior != nil && r.listsAllPatterns() {
			sample.Students[n].Patterns = likelyPatterns(r.Scores[i])
		}
	}
	if r.posterior != nil && !r.listsAllPatterns() {
		if err := r.drawPatterns(ctx, rng, students, e.draws, sample.Students); err != nil {
			return nil, err
		}
	}
	return sample.Judge(ctx, func(n, j int) uint16 {
		if chosen := r.Exam.Items[j].Chosen; chosen != nil {
			return chosen[students[n]]
		}
		return 0
	})
}

func (r *Result) listsAllPatterns() bool { return r.Columns != nil }

// likelyPatterns leaves out those that no single answer could make matter.
func likelyPatterns(s dina.Score) []dina.PatternProbability {
	const negligible = 1e-4
	if end := slices.IndexFunc(s.Patterns, func(p dina.PatternProbability) bool { return p.Probability < negligible }); end > 0 {
		return s.Patterns[:end]
	}
	return s.Patterns
}

func (r *Result) affordableStudents(e effort) int {
	const (
		fewest, probes = 500, 100
		// These are in steps: fitting a relation per student, and drawing a pattern.
		relating, drawing = 30, 3000
	)
	rows, steps := float64(3*len(r.Exam.Skills)+4), 0.0
	for probe := range probes {
		i, patterns := probe*r.Fitted/probes, e.draws
		if r.listsAllPatterns() {
			patterns = len(likelyPatterns(r.Scores[i]))
		} else {
			steps += float64(drawing * e.draws)
		}
		steps += float64(tallyOf(r.Exam.Answers[i]).answered+1) * rows * float64(patterns+relating)
	}
	// More students would add memory, and nothing that matters in size.
	const most = 20_000
	return max(fewest, int(min(most, e.steps*probes/steps)))
}

func (r *Result) drawPatterns(ctx context.Context, rng *rand.Rand, students []int, draws int, dst []itemfit.Student) error {
	thinned := r.posterior.Thin(draws)
	// A very short run lends its draws more than once.
	thinned = slices.Repeat(thinned, draws/len(thinned))
	drawn := make([]dina.Pattern, len(students)*len(thinned))
	err := r.posterior.DrawPatterns(ctx, r.answersOf(students), thinned, rng, func(d int, patterns []dina.Pattern) {
		for n, p := range patterns {
			drawn[n*len(thinned)+d] = p
		}
	})
	for n := 0; n < len(dst) && err == nil; n++ {
		dst[n].Patterns, err = itemfit.Tally(drawn[n*len(thinned):][:len(thinned)]), ctx.Err()
	}
	return err
}
