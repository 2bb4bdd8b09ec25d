package report

import (
	"context"

	"github.com/dinalens/dinalens/app/internal/analysis"
	"github.com/dinalens/dinalens/app/internal/i18n"
	"github.com/dinalens/dinalens/app/internal/report/sheet"
)

func hasClasses(r *analysis.Result) bool { return len(r.Classes) > 1 }

// classesSheet runs the longer of the two lists, classes or skills, down the page.
func (w *workbook) classesSheet(_ context.Context, s *sheet.Sheet) error {
	w.begin(s)
	s.Note(w.t("book.classes_note"))
	classes := make([]string, len(w.Classes))
	for c, class := range w.Classes {
		classes[c] = w.t("book.class_of", class.Label(), i18n.M("common.students", i18n.Int(len(class.Students))))
	}
	down, across, title := classes, w.Exam.Skills, "book.class"
	rate := func(row, column int) analysis.Estimate { return w.Classes[row].Rates[column] }
	if len(classes) <= len(w.Exam.Skills) {
		down, across, title = across, down, "book.skill"
		rate = func(row, column int) analysis.Estimate { return w.Classes[column].Rates[row] }
	}
	columns := []sheet.Column{w.texts(title, func(row int) string { return down[row] })}
	for column, name := range across {
		three := w.estimates(name, sheet.Percent, func(row int) analysis.Estimate { return rate(row, column) })
		three[0].Scale = sheet.Diverging
		columns = append(columns, three...)
	}
	s.MainTable(len(down), columns, 1)
	return nil
}
