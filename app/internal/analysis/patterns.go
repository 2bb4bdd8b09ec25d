package analysis

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math"
	"math/bits"
	"slices"

	"github.com/dinalens/dinalens/models/dina"
	"github.com/dinalens/dinalens/models/weights"
)

// column gives a pattern's place in Columns, and the pattern at a place: patterns
// are written first skill first, so the two are each other's bits reversed.
func (r *Result) column(n uint32) uint32 { return bits.Reverse32(n) >> (32 - len(r.Exam.Skills)) }

func (r *Result) columns() []dina.Pattern {
	skills := len(r.Exam.Skills)
	if skills > maxColumnSkills || slices.ContainsFunc(r.Scores, func(s dina.Score) bool { return len(s.Patterns) != 1<<skills }) {
		return nil
	}
	columns := make([]dina.Pattern, 1<<skills)
	for i := range columns {
		columns[i] = dina.Pattern(r.column(uint32(i)))
	}
	return columns
}

// PatternRow returns a student's probability of each of Columns.
func (r *Result) PatternRow(student int) []float64 {
	if r.Columns == nil {
		return nil
	}
	row := make([]float64, len(r.Columns))
	for _, p := range r.Scores[student].Patterns {
		row[r.column(uint32(p.Pattern))] = float64(p.Probability)
	}
	return row
}

// PatternProbability returns one student's probability of one pattern, 0 if it is not listed.
func (r *Result) PatternProbability(student int, pattern dina.Pattern) float64 {
	for _, p := range r.Scores[student].Patterns {
		if p.Pattern == pattern {
			return float64(p.Probability)
		}
	}
	return 0
}

// LeftOver returns the probability of the patterns beyond a student's first n.
func (r *Result) LeftOver(student, n int) float64 {
	patterns, left := r.Scores[student].Patterns, 1.0
	if r.Columns != nil && n >= len(patterns) {
		return 0
	}
	for _, p := range patterns[:min(n, len(patterns))] {
		left -= float64(p.Probability)
	}
	return max(0, left)
}

// MeanWeight turns a Weights model's pattern probability into the pattern's mean weight.
func (r *Result) MeanWeight(probability float64) float64 {
	return weights.MeanWeight(probability, len(r.Exam.Skills))
}

const maxShares = 256

func (r *Result) shares(ctx context.Context) ([]PatternShare, error) {
	// Where the structure fixes the population's shares, only the students' are news.
	if r.Used.Structure != Equal {
		shares, err := r.model.PatternShares(ctx, maxShares)
		if !errors.Is(err, dina.ErrTooManySkills) {
			return shares, err
		}
	}
	return r.studentShares(ctx)
}

// studentShares averages the students' listed patterns, which gives no interval.
func (r *Result) studentShares(ctx context.Context) ([]PatternShare, error) {
	means := map[dina.Pattern]float64{}
	for i := 0; i < r.Fitted && ctx.Err() == nil; i++ {
		for _, p := range r.Scores[i].Patterns {
			means[p.Pattern] += float64(p.Probability) / float64(r.Fitted)
		}
	}
	var groups [][]dina.Pattern
	if r.model != nil {
		groups = r.model.LookAlikes()
	}
	if groups == nil {
		groups = slices.Collect(slices.Chunk(slices.Sorted(maps.Keys(means)), 1))
	}
	shares, nan := make([]PatternShare, len(groups)), math.NaN()
	for g, group := range groups {
		share := &shares[g]
		share.Patterns, share.Share = group, Summary{SD: nan, Lower: nan, Upper: nan, MCSE: nan, RHat: nan, BulkESS: nan, TailESS: nan}
		for _, p := range group {
			share.Each = append(share.Each, means[p])
			share.Share.Mean += means[p]
		}
	}
	slices.SortFunc(shares, func(a, b PatternShare) int {
		return cmp.Or(cmp.Compare(b.Share.Mean, a.Share.Mean), cmp.Compare(a.Patterns[0], b.Patterns[0]))
	})
	return shares[:min(len(shares), maxShares)], ctx.Err()
}
