// Package weights is the non-marginalized DINA model that circulates in tutorials.
//
// Each student has their own Dirichlet(1) weights over the patterns and draws one
// pattern from them; DINA then gives the answers. Slip and guess are Beta(1, 1),
// in no order.
//
// The weights integrate out exactly: they leave every pattern equally likely
// beforehand, and given the pattern drawn they are Dirichlet with one more count on
// it. So the sampler draws only patterns, and [MeanWeight] gives the rest.
package weights

import (
	"cmp"
	"context"
	"math"

	"github.com/dinalens/dinalens/models/dina"
	"github.com/dinalens/dinalens/sampler"
)

// Settings control a run. The zero value gives the published model.
type Settings struct {
	// SlipPrior and GuessPrior default to Beta(1, 1).
	SlipPrior, GuessPrior dina.Beta
	Sampler               sampler.Settings
}

// DINA returns the settings under which package dina samples this model.
func (s Settings) DINA() dina.Settings {
	flat := dina.Beta{A: 1, B: 1}
	return dina.Settings{
		Structure: dina.Equal, Method: dina.Gibbs, Unordered: true, Sampler: s.Sampler,
		SlipPrior: cmp.Or(s.SlipPrior, flat), GuessPrior: cmp.Or(s.GuessPrior, flat),
	}
}

// Fit samples the posterior. Its Score method gives how often each pattern is drawn.
func Fit(ctx context.Context, e dina.Exam, s Settings) (*dina.Posterior, error) {
	return dina.Fit(ctx, e, s.DINA())
}

// MeanWeight returns the posterior mean weight of a pattern that is drawn with the
// given probability. It is at most 2/9 with three skills, so it is not the
// probability that the student has the pattern.
func MeanWeight(probability float64, skills int) float64 {
	return (1 + probability) / (math.Ldexp(1, skills) + 1)
}
