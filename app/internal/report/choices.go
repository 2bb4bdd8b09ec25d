package report

import (
	"cmp"
	"context"
	"slices"

	"github.com/dinalens/dinalens/app/internal/analysis"
	"github.com/dinalens/dinalens/app/internal/i18n"
	"github.com/dinalens/dinalens/app/internal/report/sheet"
)

func hasOptions(r *analysis.Result) bool {
	return slices.ContainsFunc(r.Questions, func(q analysis.Question) bool { return len(q.Options) > 0 })
}

// optionsShown keeps a question with typed answers from filling the sheet.
const optionsShown = 20

func (w *workbook) optionsSheet(_ context.Context, s *sheet.Sheet) error {
	type line struct {
		analysis.OptionCount
		item int
	}
	w.begin(s)
	w.notePooled(s)
	s.Note(w.t("book.options_note"))
	var lines []line
	cut := false
	for j, question := range w.Questions {
		options := question.Options
		if len(options) > optionsShown {
			options, cut = commonest(options), true
		}
		for _, option := range options {
			lines = append(lines, line{option, j})
		}
	}
	if cut {
		s.Note(w.t("book.options_cut", i18n.Int(optionsShown)))
	}
	share := w.figures("book.share", sheet.Percent, func(n int) float64 { return lines[n].Share })
	share.Scale = sheet.Rising
	columns := []sheet.Column{
		w.texts("book.question", func(n int) string { return w.Exam.Items[lines[n].item].Name }),
		w.texts("book.option", func(n int) string { return lines[n].Option }),
		{Title: w.t("book.key"), Cell: func(n int) sheet.Cell {
			if lines[n].IsKey {
				return sheet.Text(w.mark(analysis.Mastered)).Centred().Strong()
			}
			return sheet.Text("").Centred()
		}},
		w.counts("book.students", func(n int) int { return lines[n].Count }), share,
		w.counts("book.ready", func(n int) int { return lines[n].Ready }),
	}
	s.MainTable(len(lines), sheet.Ruled(columns, func(n int) bool { return n+1 == len(lines) || lines[n+1].item != lines[n].item }), 1)
	return nil
}

// commonest keeps the key and the options chosen most.
func commonest(options []analysis.OptionCount) []analysis.OptionCount {
	options = slices.Clone(options)
	slices.SortStableFunc(options, func(a, b analysis.OptionCount) int { return cmp.Compare(b.Count, a.Count) })
	if key := slices.IndexFunc(options, func(o analysis.OptionCount) bool { return o.IsKey }); key >= optionsShown {
		options[optionsShown-1] = options[key]
	}
	return options[:optionsShown]
}
