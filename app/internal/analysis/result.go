// Package analysis turns an exam and settings into a Result: everything that
// any screen, sheet or JSON document shows.
package analysis

import (
	"time"

	"github.com/dinalens/dinalens/app/internal/exam"
	"github.com/dinalens/dinalens/app/internal/i18n"
	"github.com/dinalens/dinalens/models/dina"
	"github.com/dinalens/dinalens/sampler"
	"github.com/dinalens/dinalens/sampler/diagnostics"
)

// Summary describes the posterior of one quantity. Undefined figures are NaN.
type Summary = diagnostics.Summary

// Fit is what sampling produced, and what a saved project must hold. Describe
// derives the rest of a Result from it.
type Fit struct {
	// Asked holds the settings as given. Used has every choice filled in: the
	// structure, sampler, priors, warm-up and draws that were run.
	Asked, Used Settings
	Draws       *sampler.Draws
	// Scores has an entry per student, late sitters included. For Blend,
	// Patterns holds mean weights and Mastery their sum per skill; for Weights,
	// Patterns holds how often each pattern was drawn.
	Scores []dina.Score
	// Fitted is the number of students who were sampled. The rest sat late.
	Fitted int
	// Elapsed is the wall-clock time of sampling, diagnostics and scoring.
	Elapsed time.Duration
}

// Result is a finished analysis. It is never changed, so it can be shared
// between goroutines; methods that alter something return a new one.
type Result struct {
	Exam *exam.Exam
	Fit
	// Method says in a sentence which model, structure and sampler ran, and why.
	Method i18n.Message
	// Meaning says what the students' numbers are and are not.
	Meaning i18n.Message

	// Rates holds, per skill, the share of the fitted students who master it.
	Rates []Summary
	// Slip and Guess have an entry per item.
	Slip, Guess []Summary
	// Parameters lists every quantity sampled, in the order of Draws.Values.
	Parameters []Parameter

	// Columns lists all patterns, in the order 00, 01, 10, 11, when every
	// student's Scores hold them all. Otherwise it is nil, and tables show each
	// student's likeliest patterns and the probability LeftOver.
	Columns []dina.Pattern
	// Shares holds the commonest patterns' shares of the population, largest first.
	Shares []PatternShare

	// Converged reports that there is no convergence warning.
	Converged bool
	Trust     Trust
	// Warnings holds the convergence warnings and remarks on the exam's design,
	// the most serious first. Findings adds those about items.
	Warnings []Warning

	// Recovery compares the estimates with the truth of a simulated exam, or is nil.
	Recovery *Recovery
	Findings

	// model is nil for Blend. posterior is the same, but nil for both tutorial models.
	model, posterior *dina.Posterior
}

// ParameterKind sorts parameters into families.
type ParameterKind string

// The kinds of parameter.
const (
	SlipKind      ParameterKind = "slip"
	GuessKind     ParameterKind = "guess"
	RateKind      ParameterKind = "rate"
	StructureKind ParameterKind = "structure"
)

// Parameter is one sampled quantity.
type Parameter struct {
	Kind ParameterKind
	// ID is the same in every language, such as "slip[Q3]".
	ID    string
	Label i18n.Message
	Summary
	// Chains holds the draws by chain. Do not change them.
	Chains [][]float64
	// Flagged reports that a convergence warning names this parameter.
	Flagged bool
}

// PatternShare is the share of patterns that the exam cannot tell apart.
// Where it can, Patterns has one entry.
type PatternShare = dina.PatternShare
