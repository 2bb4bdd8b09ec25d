package analysis

import "github.com/dinalens/dinalens/app/internal/i18n"

// Findings is what a teacher can act on. More comes on demand from Result's
// Summarize, Student, Verdict, SPTable and Check.
//
// A figure that cannot be computed is NaN. Late sitters get verdicts, reports and
// places in the lists, but count towards no rate and no statistic of a question.
type Findings struct {
	// Criteria are DefaultCriteria until WithCriteria changes them.
	Criteria Criteria
	// Classes are in order of first appearance. There is always one; offer a filter,
	// and show their rates side by side, when there are more.
	Classes []Class
	// Questions has an entry per item.
	Questions []Question
	Accuracy  Accuracy
	PairFit   PairFit
	// Checks is nil until WithChecks attaches the outcome of Check.
	Checks *Checks
}

// Estimate is a mean with its central 95% interval.
type Estimate struct{ Mean, Lower, Upper float64 }

// Remark sums up a statistic in a teacher's words. Its Severity is Info when all is
// well, or when the statistic is not available, and then the Message says why.
type Remark struct {
	Severity Severity
	Message  i18n.Message
}
