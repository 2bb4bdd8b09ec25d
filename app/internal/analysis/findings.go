package analysis

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat"

	"github.com/dinalens/dinalens/app/internal/i18n"
	"github.com/dinalens/dinalens/internal/stream"
	"github.com/dinalens/dinalens/models/dina"
)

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

	// notShown holds, per student, the skills of which their answers say almost nothing.
	notShown []dina.Pattern
	// surprises has an entry per item.
	surprises []itemSurprise
}

// find fills in r.Findings and adds the warnings about items. It keeps Criteria and
// Checks where they are set.
func (r *Result) find(ctx context.Context) error {
	r.Criteria, r.surprises = cmp.Or(r.Criteria, DefaultCriteria()), r.itemSurprises()
	for _, step := range []func(context.Context) error{r.findNotShown, r.findClasses, r.findQuestions, r.findAccuracy, r.findPairFit} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// Estimate is a mean with its central 95% interval.
type Estimate struct{ Mean, Lower, Upper float64 }

// z95 is the half width, in SDs, of a normal 95% interval.
const z95 = 1.959964

func noEstimate() Estimate { return Estimate{math.NaN(), math.NaN(), math.NaN()} }

// estimateOf sums up ascending draws.
func estimateOf(sorted []float64) Estimate {
	if len(sorted) == 0 {
		return noEstimate()
	}
	return Estimate{stat.Mean(sorted, nil), stat.Quantile(0.025, stat.Empirical, sorted, nil), stat.Quantile(0.975, stat.Empirical, sorted, nil)}
}

// Remark sums up a statistic in a teacher's words. Its Severity is Info when all is
// well, or when the statistic is not available, and then the Message says why.
type Remark struct {
	Severity Severity
	Message  i18n.Message
}

func unavailable(reason i18n.Message) Remark {
	return Remark{Info, i18n.M("finding.unavailable", reason)}
}

// sentences joins the messages that are not zero.
func sentences(parts ...i18n.Message) (joined i18n.Message) {
	for _, part := range parts {
		if joined.IsZero() {
			joined = part
		} else if !part.IsZero() {
			joined = i18n.M("finding.sentences", joined, part)
		}
	}
	return joined
}

// purpose gives each use of random numbers a stream of its own, clear of the chains'.
type purpose uint64

const (
	forItems purpose = 1<<40 + iota
	forPairFit
	forReplicas
	forRules
)

func (r *Result) random(p purpose) *rand.Rand { return stream.New(r.Used.Seed, uint64(p)) }

// pick returns a random n of the fitted students, or all of them, in file order.
func (r *Result) pick(rng *rand.Rand, n int) []int {
	picked := make([]int, 0, min(n, r.Fitted))
	for i := range r.Fitted {
		if rng.IntN(r.Fitted-i) < n-len(picked) {
			picked = append(picked, i)
		}
	}
	return picked
}

func (r *Result) answersOf(students []int) [][]dina.Answer {
	answers := make([][]dina.Answer, len(students))
	for n, i := range students {
		answers[n] = r.Exam.Answers[i]
	}
	return answers
}

// listedNames is how many skills or questions a sentence names before it counts the rest.
const listedNames = 8

func (r *Result) skillNames(skills []int) i18n.Message {
	return nameList(skills, func(k int) string { return r.Exam.Skills[k] })
}

func (r *Result) itemNames(items []int) i18n.Message {
	return nameList(items, func(j int) string { return r.Exam.Items[j].Name })
}

func nameList(indices []int, name func(int) string) i18n.Message {
	parts := make([]i18n.Message, min(len(indices), listedNames))
	for n := range parts {
		parts[n] = i18n.Text(name(indices[n]))
	}
	return i18n.Shortened(parts, len(indices))
}

func skillsIn(p dina.Pattern) (skills []int) {
	for k := 0; p>>k != 0; k++ {
		if p.Has(k) {
			skills = append(skills, k)
		}
	}
	return skills
}

// tally counts right answers among those given.
type tally struct{ right, answered int }

func (t *tally) add(a dina.Answer) {
	var right, answered int
	if a == dina.Right {
		right = 1
	}
	if a != dina.Missing {
		answered = 1
	}
	t.right, t.answered = t.right+right, t.answered+answered
}

func tallyOf(answers []dina.Answer) (t tally) {
	for _, a := range answers {
		t.add(a)
	}
	return t
}

// share is NaN without answers.
func (t tally) share() float64 { return float64(t.right) / float64(t.answered) }
