package report

import (
	"context"

	"github.com/dinalens/dinalens/app/internal/analysis"
	"github.com/dinalens/dinalens/app/internal/report/sheet"
)

func hasClasses(r *analysis.Result) bool { return len(r.Classes) > 1 }

func (w *workbook) classesSheet(_ context.Context, s *sheet.Sheet) error {
	w.begin(s)
	s.Note(w.t("book.classes_note"))
	columns := []sheet.Column{
		{Title: w.t("book.class"), Cell: func(c int) sheet.Cell { return sheet.ID(w.say(w.Classes[c].Label())) }},
		w.counts("book.students", func(c int) int { return len(w.Classes[c].Students) }),
	}
	for k, skill := range w.Exam.Skills {
		rate := w.estimates(skill, sheet.Percent, func(c int) analysis.Estimate { return w.Classes[c].Rates[k] })
		rate[0].Scale, rate[1].Width, rate[2].Width = sheet.Diverging, 7, 7
		columns = append(columns, rate...)
	}
	s.MainTable(len(w.Classes), columns, 1)
	return nil
}
