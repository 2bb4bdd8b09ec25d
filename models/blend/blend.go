// Package blend is the mixed-membership model that tutorials call "marginalized DINA".
//
// Each student has their own Dirichlet(1) weights over the patterns, and the chance
// of a right answer is the weighted mean of DINA's chances, item by item. Slip and
// guess are Beta(1, 1), in no order. Since a student takes a pattern anew for every
// item, the weights are not the probabilities of a pattern: for those, use package dina.
package blend

import (
	"cmp"
	"context"
	"errors"

	"gonum.org/v1/gonum/floats"

	"github.com/dinalens/dinalens/models/dina"
	"github.com/dinalens/dinalens/sampler"
)

// MaxWeights is the most students times patterns that Fit takes.
const MaxWeights = 250_000

// ErrTooLarge reports an exam with more than MaxWeights weights, or 12 skills.
var ErrTooLarge = errors.New("blend: too many students times patterns")

const maxSkills = 12

// Settings control a run. The zero value gives the published model.
type Settings struct {
	// SlipPrior and GuessPrior default to Beta(1, 1).
	SlipPrior, GuessPrior dina.Beta
	// Sampler.Warmup defaults to 500.
	Sampler sampler.Settings
}

// Resolve returns s as Fit would use it on e, or the error that Fit would give.
func (s Settings) Resolve(e dina.Exam) (Settings, error) {
	flat := dina.Beta{A: 1, B: 1}
	s.SlipPrior, s.GuessPrior = cmp.Or(s.SlipPrior, flat), cmp.Or(s.GuessPrior, flat)
	s.Sampler.Warmup = cmp.Or(s.Sampler.Warmup, 500)
	// The exam, priors and record are those of DINA under Equal, which checks them.
	_, err := dina.Settings{Structure: dina.Equal, SlipPrior: s.SlipPrior, GuessPrior: s.GuessPrior, Sampler: s.Sampler}.Resolve(e)
	if err == nil && (e.Skills > maxSkills || len(e.Answers)<<e.Skills > MaxWeights) {
		err = ErrTooLarge
	}
	return s, err
}

// Posterior is a fitted model.
type Posterior struct {
	// Result holds every item's slip, then every item's guess, then for each skill
	// the students' mean weight on patterns that have it. Single weights are too many
	// to keep, so the checks see only those means.
	*sampler.Result
	// Weights holds each student's posterior mean weights, indexed by dina.Pattern.
	Weights [][]float64
}

// Fit samples all weights, slips and guesses by NUTS.
func Fit(ctx context.Context, e dina.Exam, settings Settings) (*Posterior, error) {
	s, err := settings.Resolve(e)
	if err != nil {
		return nil, err
	}
	m := newModel(e, s)
	chains := make([]*chain, cmp.Or(s.Sampler.Chains, sampler.DefaultChains))
	result, err := sampler.Run(ctx, sampler.Model{
		Quantities: 2*len(e.Needs) + e.Skills,
		NewKernel: func(c sampler.Chain) sampler.Kernel {
			chains[c.Index] = m.newChain(c)
			return chains[c.Index]
		},
	}, s.Sampler)
	if err != nil {
		return nil, err
	}
	totals := make([]float64, len(chains[0].weightTotals))
	for _, c := range chains {
		floats.AddScaled(totals, 1/float64(len(chains)*result.Draws.Len()), c.weightTotals)
	}
	p := &Posterior{Result: result, Weights: make([][]float64, m.students)}
	for i := range p.Weights {
		for c := range m.patterns {
			p.Weights[i] = append(p.Weights[i], totals[c*m.width+i])
		}
	}
	return p, nil
}
