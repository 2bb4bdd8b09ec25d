package dina

import (
	"context"
	"errors"
	"math/rand/v2"

	"github.com/dinalens/dinalens/sampler"
)

var errPending = errors.New("dina: the engine is not built yet")

// ErrTooManySkills reports work that sums over more patterns than is feasible.
var ErrTooManySkills = errors.New("dina: too many skills to sum over all patterns")

// Posterior is a fitted model.
type Posterior struct {
	Skills int
	Needs  []Pattern
	Rule   Rule
	Draws  *sampler.Draws
}

// Parameters is one draw of the model's parameters.
type Parameters struct{ Slip, Guess []float64 }

// Thin returns at most n draws, evenly spaced through the chains.
func (p *Posterior) Thin(n int) []Parameters { return nil }

// NewStudent draws the pattern of a student about whom nothing is known.
func (p Parameters) NewStudent(rng *rand.Rand) Pattern { return 0 }

// LogLikelihood returns, by student and then draw, the log probability of each row of
// answers with the pattern summed out. It returns ErrTooManySkills above 16 skills.
func (p *Posterior) LogLikelihood(ctx context.Context, answers [][]Answer, draws []Parameters) ([][]float64, error) {
	return nil, errPending
}

// DrawPatterns draws every student's pattern given their answers, once for each of
// draws, and passes them to visit, which must not keep the slice.
func (p *Posterior) DrawPatterns(ctx context.Context, answers [][]Answer, draws []Parameters, rng *rand.Rand, visit func(draw int, patterns []Pattern)) error {
	return errPending
}

// PatternProbability is a pattern with its probability.
type PatternProbability struct {
	Pattern     Pattern
	Probability float32
}

// Score is what the posterior says of one student.
type Score struct {
	// Mastery is the probability of each skill.
	Mastery []float64
	// Patterns holds the likeliest patterns, likeliest first.
	Patterns []PatternProbability
}

// Score averages each student's probabilities over draws and keeps at most top patterns.
func (p *Posterior) Score(ctx context.Context, answers [][]Answer, draws []Parameters, top int) ([]Score, error) {
	return nil, errPending
}
