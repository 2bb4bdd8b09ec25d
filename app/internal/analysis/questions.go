package analysis

import (
	"context"
	"slices"

	"github.com/dinalens/dinalens/app/internal/analysis/itemfit"
	"github.com/dinalens/dinalens/app/internal/i18n"
	"github.com/dinalens/dinalens/models/dina"
)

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
	// the lowest scores on the other questions to the highest. Of a very large exam
	// they hold a sample.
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

func (q *Question) keyInDoubt() bool { return q.Warning != nil && q.Warning.Code == WrongKeyCode }

func (r *Result) findQuestions(ctx context.Context) error {
	judgements, err := r.judgeItems(ctx, routineEffort)
	if err != nil {
		return err
	}
	if r.Questions, err = r.countAnswers(ctx); err != nil {
		return err
	}
	for j, judgement := range judgements {
		if err := ctx.Err(); err != nil {
			return err
		}
		q, c := &r.Questions[j], judgement.Calibration
		q.Discrimination, q.Predicted, q.Misfit, q.FitP = r.discrimination(j), c.Predicted, c.Misfit, c.P
		for _, b := range c.Bands {
			predicted := Estimate{b.Predicted, max(0, b.Predicted-z95*b.SD), min(1, b.Predicted+z95*b.SD)}
			q.Bands = append(q.Bands, Band{b.Students, b.Score, b.Observed, predicted})
		}
		if r.flag(q, j, judgement); q.Warning != nil {
			r.Warnings = append(r.Warnings, *q.Warning)
		}
	}
	return nil
}

func (r *Result) countAnswers(ctx context.Context) ([]Question, error) {
	questions, tallies := make([]Question, len(r.Exam.Items)), make([]tally, len(r.Exam.Items))
	for j, item := range r.Exam.Items {
		for _, option := range item.Options {
			questions[j].Options = append(questions[j].Options, OptionCount{Option: option, IsKey: option == item.Key})
		}
	}
	rule := r.Used.Model.Rule()
	for i, answers := range r.Exam.Answers[:r.Fitted] {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for j, a := range answers {
			tallies[j].add(a)
			if item := &r.Exam.Items[j]; item.Chosen != nil && item.Chosen[i] != 0 {
				option := &questions[j].Options[item.Chosen[i]-1]
				option.Count++
				// A key may accept several options.
				option.IsKey = option.IsKey || item.Key != "" && a == dina.Right
				if rule.Ready(r.Scores[i].Patterns[0].Pattern, item.Needs) {
					option.Ready++
				}
			}
		}
	}
	for j, t := range tallies {
		q, choosers := &questions[j], 0
		q.Right, q.Answered, q.PercentRight = t.right, t.answered, t.share()
		for _, option := range q.Options {
			choosers += option.Count
		}
		for o, option := range q.Options {
			q.Options[o].Share = float64(option.Count) / float64(max(1, choosers))
		}
	}
	return questions, nil
}

func (r *Result) discrimination(j int) Estimate {
	const mostDraws = 2000
	slips, guesses := r.Draws.Values[j], r.Draws.Values[len(r.Exam.Items)+j]
	length := r.Draws.Len()
	draws := make([]float64, min(len(slips)*length, mostDraws))
	for d := range draws {
		at := d * len(slips) * length / len(draws)
		draws[d] = 1 - slips[at/length][at%length] - guesses[at/length][at%length]
	}
	slices.Sort(draws)
	e := estimateOf(draws)
	e.Mean = 1 - r.Slip[j].Mean - r.Guess[j].Mean
	return e
}

// flag gives the item its Warning and Flag, if it deserves them.
func (r *Result) flag(q *Question, j int, v itemfit.Judgement) {
	item := r.Exam.Items[j]
	warn := func(code string, severity Severity, key string, args ...i18n.Message) {
		message := i18n.M(key, slices.Insert(args, 0, i18n.Text(item.Name))...)
		q.Warning, q.Flag = &Warning{Code: code, Severity: severity, Message: message, Items: []int{j}}, flagLabel(code)
	}
	ready, unready := i18n.Percent(v.Relation.Ready), i18n.Percent(v.Relation.Unready)
	switch enough := q.Answered >= itemfit.FewestAnswers; {
	case v.Fault == itemfit.OtherOption:
		warn(WrongKeyCode, Caution, "finding.item_other_option", i18n.Text(item.Options[v.Option-1]))
	case enough && q.Right == 0:
		warn(TellsNothingCode, Caution, "finding.item_all_wrong")
	case enough && q.Right == q.Answered:
		warn(TellsNothingCode, Info, "finding.item_all_right")
	case v.Fault == itemfit.Reversed:
		warn(WrongKeyCode, Caution, "finding.item_reversed")
	case v.Fault == itemfit.WrongRow:
		warn(FitsBadlyCode, Caution, "finding.item_wrong_row", r.skillNames(skillsIn(v.Row.Needs)))
	case v.Fault == itemfit.Uninformative:
		warn(TellsNothingCode, Caution, "finding.item_uninformative", ready, unready)
	case v.Fault == itemfit.Misfit:
		warn(FitsBadlyCode, Caution, "finding.item_misfit", i18n.Float(100*q.Misfit, 0))
	}
}

func flagLabel(code string) i18n.Message {
	switch code {
	case WrongKeyCode:
		return i18n.M("finding.flag_wrong_key")
	case TellsNothingCode:
		return i18n.M("finding.flag_tells_nothing")
	}
	return i18n.M("finding.flag_fits_badly")
}
