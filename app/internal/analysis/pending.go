package analysis

import (
	"context"
	"errors"
	"time"

	"github.com/dinalens/dinalens/app/internal/exam"
	"github.com/dinalens/dinalens/app/internal/i18n"
	"github.com/dinalens/dinalens/models/dina"
)

var errPending = errors.New("analysis: not built yet")

// Validate returns a message that names the first setting that is out of bounds.
func (s Settings) Validate() error { return nil }

// Plan says what Run would do: Result.Method before the run, or the reason for refusing.
func Plan(e *exam.Exam, s Settings) (i18n.Message, error) { return i18n.Message{}, errPending }

// Run analyses an exam. progress may be nil; it is called from other goroutines, one call
// at a time, at most about 20 times a second.
func Run(ctx context.Context, e *exam.Exam, s Settings, progress func(Progress)) (*Result, error) {
	return nil, errPending
}

// Describe derives a Result from a Fit without sampling. It refuses a Fit that does not belong to e.
func Describe(ctx context.Context, e *exam.Exam, fit Fit) (*Result, error) {
	r := &Result{Exam: e, Fit: fit}
	return r, errors.Join(errPending, r.find(ctx))
}

// Longer returns the settings for a run that is long enough to cure r's warnings.
func (r *Result) Longer() Settings { return r.Asked }

// WithLateSitters scores late's students against r's posterior and returns a Result whose Exam and
// Scores have them appended. late must have r.Exam's items, in their order.
func (r *Result) WithLateSitters(ctx context.Context, late *exam.Exam) (*Result, error) {
	return nil, errPending
}

// WithTruth returns r with its Recovery.
func (r *Result) WithTruth(t *Truth) *Result { return r }

// PatternRow returns a student's probability of each of Columns.
func (r *Result) PatternRow(student int) []float64 { return nil }

// PatternProbability returns one student's probability of one pattern, 0 if it is not listed.
func (r *Result) PatternProbability(student int, p dina.Pattern) float64 { return 0 }

// LeftOver returns the probability of the patterns beyond a student's first n.
func (r *Result) LeftOver(student, n int) float64 { return 0 }

// MeanWeight turns a Weights model's pattern probability into the pattern's mean weight.
func (r *Result) MeanWeight(probability float64) float64 { return 0 }

// Histogram has bins of equal width whose areas sum to 1.
type Histogram struct {
	Min, Max float64
	Density  []float64
}

// NewHistogram bins the draws of all chains over their own range.
func NewHistogram(chains [][]float64, bins int) Histogram { return Histogram{} }

// Point is a point on a curve.
type Point struct{ X, Y float64 }

// Curve returns the density from lo to hi at finite points.
func (p Prior) Curve(lo, hi float64) []Point { return nil }

// Moments returns the exact mean, SD and 95% interval.
func (p Prior) Moments() Moments { return Moments{} }

// Moments describes a distribution that is known exactly.
type Moments struct{ Mean, SD, Lower, Upper float64 }

// CoinSettings describe a run of the coin lab. Start from a preset.
type CoinSettings struct {
	Heads, Tails int
	Prior        Prior
	// Start is every chain's first value. Zero spreads the chains out.
	Start float64
	// Step is the proposal's SD. Zero tunes it during burn-in.
	Step float64
	// Draws is per chain and includes the BurnIn share, which is discarded.
	Draws  int
	BurnIn float64
	Chains int
	Seed   uint64
}

// DefaultCoin, ClassroomCoin and TinyStepCoin are the presets.
func DefaultCoin() CoinSettings   { return CoinSettings{} }
func ClassroomCoin() CoinSettings { return CoinSettings{} }
func TinyStepCoin() CoinSettings  { return CoinSettings{} }

// Validate returns a message that names the first setting that is out of bounds.
func (s CoinSettings) Validate() error { return nil }

// Posterior returns the exact posterior.
func (s CoinSettings) Posterior() Prior { return s.Prior }

// CoinResult is a finished run of the coin lab.
type CoinResult struct {
	Settings   CoinSettings
	Heads      Parameter
	Exact      Moments
	Histogram  Histogram
	Acceptance float64
	// Step is the proposal's SD after tuning, averaged over the chains.
	Step     float64
	Trust    Trust
	Warnings []Warning
}

// CoinProgress is a snapshot of a running coin lab.
type CoinProgress struct {
	Progress
	// Draws holds each chain's kept draws so far, and Histogram bins them.
	Draws     [][]float64
	Histogram Histogram
}

// RunCoin samples the coin's chance of heads. progress may be nil.
func RunCoin(ctx context.Context, s CoinSettings, progress func(CoinProgress)) (*CoinResult, error) {
	return nil, errPending
}

// Range is an interval that values are drawn from uniformly.
type Range struct{ Min, Max float64 }

// Simulation describes an exam to simulate. Start from DefaultSimulation.
type Simulation struct {
	Students, Skills int
	// Items, when zero, is the tutorials' design: each non-empty skill set twice (up to 4 skills),
	// else five items per skill.
	Items int
	// Design, when set, gives the items, skills and Q-matrix in place of Skills and Items.
	Design      *exam.Exam
	Model       Model // DINA or DINO
	Slip, Guess Range
	// Correlation is between any two skills' latent normal variables, from 0 to below 1.
	Correlation float64
	Missing     float64
	Seed        uint64
}

// DefaultSimulation returns the tutorials' simulation.
func DefaultSimulation() Simulation { return Simulation{} }

// Simulate makes an exam.
func Simulate(s Simulation) (*exam.Exam, *Truth, error) { return nil, nil, errPending }

// Example returns a simulated class of 32 with names in the given language.
func Example(l i18n.Language) (*exam.Exam, *Truth) { return nil, nil }

// Comparison is one model's line in the Compare view.
type Comparison struct {
	Model Model
	// Err says why the model could not run; the other fields are then unset.
	Err    error
	Result *Result
	Time   time.Duration
	// MinESS and MaxRHat are over slip and guess.
	MinESS, MaxRHat float64
	// Agreement is the share of students' skills (at one half) on which the model agrees with
	// marginalized DINA. ItemGap is the mean absolute difference of slips and guesses from it.
	Agreement, ItemGap float64
}

// Compare runs marginalized DINA, Weights and Blend in turn. truth and progress may be nil.
func Compare(ctx context.Context, e *exam.Exam, s Settings, truth *Truth, progress func(Model, Progress)) ([]Comparison, error) {
	return nil, errPending
}
