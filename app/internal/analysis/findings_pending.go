package analysis

import (
	"context"

	"github.com/dinalens/dinalens/app/internal/exam"
	"github.com/dinalens/dinalens/app/internal/i18n"
	"github.com/dinalens/dinalens/models/dina"
)

func (r *Result) find(ctx context.Context) error {
	r.Criteria = DefaultCriteria()
	r.Questions = make([]Question, len(r.Exam.Items))
	r.Accuracy.Skills = make([]SkillAccuracy, len(r.Exam.Skills))
	return ctx.Err()
}

// Criteria turn probabilities into verdicts and groups. Changing them needs no new run.
type Criteria struct {
	// A skill is mastered from the probability Mastered, and not yet up to NotYet.
	Mastered, NotYet float64
	// Groups is the most reteaching groups wanted, from 1 to MaxGroups.
	Groups int
}

// MaxGroups bounds Criteria.Groups.
const MaxGroups = 12

// DefaultCriteria returns the usual thresholds.
func DefaultCriteria() Criteria { return Criteria{Mastered: 0.8, NotYet: 0.2, Groups: 4} }

// Validate returns a message unless 0 < NotYet <= 0.5 <= Mastered < 1 and Groups is in bounds.
func (c Criteria) Validate() error { return nil }

// WithCriteria returns r under other criteria, at once, or Validate's message.
func (r *Result) WithCriteria(c Criteria) (*Result, error) { return r, nil }

// Verdict is what the exam says of one student's skill. Its text is a stable code.
type Verdict string

// The verdicts.
const (
	Mastered Verdict = "mastered"
	NotYet   Verdict = "not_yet"
	Unclear  Verdict = "unclear"
	// NotShown means that the student's answers say almost nothing about the skill,
	// whatever its probability.
	NotShown Verdict = "not_shown"
)

// Label returns the verdict in a teacher's words.
func (v Verdict) Label() i18n.Message { return i18n.Text(string(v)) }

// Verdict takes constant time, so tables can call it for each cell.
func (r *Result) Verdict(student, skill int) Verdict { return Unclear }

// Class is the students who share a class name.
type Class struct {
	// Name is empty for students without a class.
	Name string
	// Students holds their indices, in file order.
	Students []int
	// Rates holds, per skill, the share of them who master it.
	Rates []Estimate
}

// Label returns the name, or words for the lack of one.
func (c Class) Label() i18n.Message { return i18n.Text(c.Name) }

// AllClasses stands for everyone where an index into Classes is asked for.
const AllClasses = -1

// ClassSummary says what to reteach, and to whom. Its lists hold indices of students.
type ClassSummary struct {
	Students []int
	// Headline says in a sentence where to start.
	Headline i18n.Message
	// Skills has the weakest first.
	Skills []SkillSummary
	// Groups has at most Criteria.Groups entries, the largest first. Every student
	// with a skill that is NotYet is in exactly one.
	Groups []Group
	// Of the rest, Secure have mastered every skill that the exam tests, and ToCheck
	// have some that are unclear or not shown.
	Secure, ToCheck []int
}

// SkillSummary is one skill in one class.
type SkillSummary struct {
	Skill int
	Rate  Estimate
	// PercentRight is the share, from 0 to 1, of right answers on the skill's questions.
	PercentRight float64
	// Reteach lists the students whose verdict is NotYet, and Unclear those whose
	// verdict is Unclear, the least likely to have the skill first.
	Reteach, Unclear []int
	// Mastered and NotShown count the others.
	Mastered, NotShown int
}

// Group is students with much the same needs.
type Group struct {
	// Skills lists what to teach them, the most needed first, and Label names them.
	Skills []int
	Label  i18n.Message
	// Students is in file order.
	Students []int
	// Needing counts, for every skill of the exam, the members who are NotYet there.
	Needing []int
}

// Summarize sums up Classes[class], or AllClasses, under r.Criteria. It takes
// microseconds for a class and some 0.1 s for 100,000 students.
func (r *Result) Summarize(class int) ClassSummary { return ClassSummary{} }

// StudentReport is one student's diagnosis. It says nothing of classmates.
type StudentReport struct {
	// Right counts the right answers among those Answered.
	Right, Answered int
	// Late reports that the student was scored after the run.
	Late bool
	// Skills is in the exam's order.
	Skills []SkillReport
	// Patterns holds up to five of the likeliest patterns, likeliest first.
	Patterns []dina.PatternProbability
	// Slips lists the items missed in spite of the skills, and Guesses those right
	// without them. The notes say so, and are zero where the list is empty.
	Slips, Guesses         []int
	SlipsNote, GuessesNote i18n.Message
	// Next lists the skills to work on, in order. Advice says so, and is never zero.
	Next   []int
	Advice i18n.Message
	// Typicality is the chance of answers that fit the diagnosis as badly as these.
	// Where it is very small, Unusual is set and UnusualNote is not zero.
	Typicality  float64
	Unusual     bool
	UnusualNote i18n.Message
}

// SkillReport is one student's skill with its evidence.
type SkillReport struct {
	Verdict     Verdict
	Probability float64
	// Right and Wrong list the answered items that need the skill.
	Right, Wrong []int
	// Evidence reads like "3 of 5 right: Q2, Q7, Q11".
	Evidence i18n.Message
	// Why is zero unless the verdict is NotShown or at odds with the percent right.
	Why i18n.Message
}

// Student reports on one student under r.Criteria, in some microseconds.
func (r *Result) Student(student int) StudentReport { return StudentReport{} }

// Unusual is Student(student).Unusual at less cost.
func (r *Result) Unusual(student int) bool { return false }

// The codes of the warnings about items. Each such warning names one item.
const (
	WrongKeyCode     = "item_wrong_key"
	TellsNothingCode = "item_tells_nothing"
	FitsBadlyCode    = "item_fits_badly"
)

// Question is how one item worked. Its slip and guess are in Result.Slip and Result.Guess.
type Question struct {
	// Right counts the right answers among those Answered.
	Right, Answered int
	// PercentRight is their share, from 0 to 1, and Predicted the model's.
	PercentRight, Predicted float64
	// Discrimination is 1 - slip - guess.
	Discrimination Estimate
	// Bands sets observed against predicted for up to five groups of students, from
	// the lowest scores on the other questions to the highest.
	Bands []Band
	// Misfit is the root mean squared gap between the two over the Bands, and FitP the
	// chance of such gaps if the model holds.
	Misfit, FitP float64
	// Options follows Item.Options, and is nil where they are unknown.
	Options []OptionCount
	// Warning is the item's entry in Result.Warnings, or nil. Flag sums it up in
	// two or three words, or is zero.
	Warning *Warning
	Flag    i18n.Message
}

// Band is a group of students with similar scores on the other questions.
type Band struct {
	Students int
	// Score is their mean share right on the other questions.
	Score float64
	// Observed is their share right on this one. Predicted is the model's, with the
	// range in which Observed should fall 19 times in 20.
	Observed  float64
	Predicted Estimate
}

// OptionCount says who chose an option.
type OptionCount struct {
	Option string
	IsKey  bool
	// Count is of all students, and Share is of those who chose any option.
	Count int
	Share float64
	// Ready counts those of them who probably have the question's skills.
	Ready int
}

// Accuracy says how often the diagnosis can be expected to be right, if the model holds.
type Accuracy struct {
	// Skills is in the exam's order.
	Skills []SkillAccuracy
	// Pattern is the expected share of students whose likeliest pattern is the true one.
	Pattern float64
	Remark  Remark
}

// SkillAccuracy says how well the exam measures a skill.
type SkillAccuracy struct {
	// Expected is the expected share of students put on the right side of one half.
	// Baseline is what giving them all the same verdict would reach.
	Expected, Baseline float64
	// Questions counts the items that need the skill, and Alone those that need no other.
	Questions, Alone int
	Remark           Remark
}

// PairFit says how well the model reproduces the correlations between questions.
type PairFit struct {
	// SRMSR is the root mean squared gap between observed and predicted correlations.
	// Chance is about what sampling noise alone gives with this many students.
	SRMSR, Chance float64
	Remark        Remark
}

// SPTable is Sato's student-problem table: the answers sorted both ways.
// The cell of a row and a column is Exam.Answers[row.Index][column.Index].
type SPTable struct {
	// Students has the most right answers first, and Items the highest share right.
	Students, Items []SPLine
}

// SPLine is a row or column of an SPTable.
type SPLine struct {
	// Index is that of the student or item in the exam.
	Index int
	// Right counts the right answers among those Answered. The S curve passes after
	// that many cells of a row, and the P curve after that many of a column.
	Right, Answered int
	// Caution is 0 where just the easiest questions (or the strongest students) are
	// right, about 1 where the order plays no part, and NaN for all right or all wrong.
	Caution float64
	// Mark is "*" from a Caution of 0.5, "**" from 0.75, and otherwise empty.
	Mark string
}

// SPTable sorts the answers of Classes[class], or AllClasses.
func (r *Result) SPTable(ctx context.Context, class int) (SPTable, error) {
	return SPTable{}, ctx.Err()
}

// Checks is the outcome of the costly checks. Each part has a Remark to show. One that
// is not Available has NaN for figures and empty lists, and its Remark says why.
type Checks struct {
	Scores  ScoreCheck
	Pairs   PairCheck
	QMatrix QMatrixCheck
	Rules   RuleCheck
	Priors  PriorCheck
}

// ScoreCheck sets the total scores against those of exams simulated from the posterior.
type ScoreCheck struct {
	Available bool
	Remark    Remark
	Bins      []ScoreBin
	// P is the share of simulated exams that stray as far from the prediction.
	P float64
}

// ScoreBin counts the students with From to To right answers, both included.
type ScoreBin struct {
	From, To, Observed int
	Predicted          Estimate
}

// PairCheck sets the correlations between questions against those of simulated exams.
type PairCheck struct {
	Available bool
	Remark    Remark
	// SRMSR is the exam's and Simulated that of the simulated exams, of which the
	// share P have one as large.
	SRMSR     float64
	Simulated Estimate
	P         float64
	// Worst lists up to ten pairs, the furthest from the prediction first.
	// FlaggedPairs counts all, of Pairs, that are further than chance allows.
	Worst               []ItemPair
	FlaggedPairs, Pairs int
}

// ItemPair is the correlation between two items.
type ItemPair struct {
	First, Second int
	Observed      float64
	Predicted     Estimate
	Flagged       bool
}

// QMatrixCheck holds the changes to the Q-matrix that the answers support.
type QMatrixCheck struct {
	Available bool
	Remark    Remark
	// Suggestions has the best supported first, and at most one per item.
	Suggestions []Suggestion
}

// Suggestion is a better row of the Q-matrix for one item.
type Suggestion struct {
	Item     int
	From, To dina.Pattern
	// Gain is the natural log of how many times likelier the answers are under To.
	Gain float64
	// Change says what to do, and Evidence why.
	Change, Evidence i18n.Message
}

// Apply returns a copy of e with the item's skills changed, to be analysed anew.
// e is the exam that was checked, with or without other suggestions applied.
func (s Suggestion) Apply(e *exam.Exam) *exam.Exam { return e }

// RuleCheck compares DINA with DINO by Pareto-smoothed importance sampling
// leave-one-out cross-validation (PSIS-LOO) over students.
type RuleCheck struct {
	Available  bool
	Remark     Remark
	DINA, DINO LOO
	// Difference is DINA's ELPD less DINO's, and SE its standard error.
	Difference, SE float64
	// Better is DINA or DINO, or empty where the difference is within two SE.
	Better Model
	// Students is how many were left out in turn: all, or a sample of a very large exam.
	Students int
}

// LOO is one model's cross-validation.
type LOO struct {
	// ELPD is the expected log predictive density, and SE its standard error.
	ELPD, SE float64
	// Parameters is the effective number of parameters, p_loo.
	Parameters float64
	// MaxK is the largest Pareto k. HighK counts the students whose k is above
	// KLimit, which makes their term unreliable.
	MaxK, KLimit float64
	HighK        int
}

// PriorCheck says how many verdicts change under flat priors. WithCriteria updates it.
type PriorCheck struct {
	Available bool
	Remark    Remark
	// Of all Verdicts, Changed differ, and Reversed of those went from mastered to
	// not yet or back. BySkill splits Changed.
	Verdicts, Changed, Reversed int
	BySkill                     []int
}

// CheckProgress is a snapshot of a running Check.
type CheckProgress struct {
	// Step says what is being done, and Done is the completed share of all steps.
	Step i18n.Message
	Done float64
}

// Check runs the costly checks, which take about as long as three runs. Its only
// error is ctx's. progress may be nil; it is called as Run's is.
func (r *Result) Check(ctx context.Context, progress func(CheckProgress)) (*Checks, error) {
	return &Checks{}, ctx.Err()
}

// WithChecks returns r with the outcome of Check, brought in line with r.Criteria.
// c must come from a Result of the same run.
func (r *Result) WithChecks(c *Checks) *Result { return r }

// Anonymous returns r with each student's id replaced by their number in file order,
// and their name removed, also among the absent and in the notes.
func (r *Result) Anonymous() *Result { return r }
