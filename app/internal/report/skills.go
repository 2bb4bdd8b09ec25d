package report

import (
	"context"

	"github.com/dinalens/dinalens/app/internal/analysis"
	"github.com/dinalens/dinalens/app/internal/report/sheet"
)

// maxCells bounds the parts of a sheet that can be cut down. Past it a workbook is
// slow to write and to open, and nobody reads it.
const maxCells = 2_000_000

func (w *workbook) skillsSheet(_ context.Context, s *sheet.Sheet) error {
	w.begin(s)
	s.Note(w.say(w.Meaning))
	s.Note(w.legend(w.Criteria))
	students := len(w.summary.Students)
	report := remembered(func(row int) analysis.StudentReport { return w.Student(w.student(row)) })
	columns, frozen := w.who(w.student)
	columns = append(columns,
		w.counts("book.right", func(row int) int { return report(row).Right }),
		w.counts("book.answered", func(row int) int { return report(row).Answered }))
	for k := range w.Exam.Skills {
		columns = append(columns, w.masteryColumn(k))
	}
	note := w.texts("book.note", func(row int) string { return w.studentNote(report(row)) })
	note.Width = 16
	columns = append(columns, note)
	s.PrintColumns(len(columns))
	// The verdicts again, in words, for filters and mail merges.
	if students*len(w.Exam.Skills) <= maxCells {
		for k := range w.Exam.Skills {
			columns = append(columns, w.verdictColumn(k))
		}
	}
	s.MainTable(students, columns, frozen)
	return nil
}

// masteryColumn holds numbers whose format shows the verdict's mark.
func (w *workbook) masteryColumn(skill int) sheet.Column {
	formats := map[analysis.Verdict]sheet.Format{}
	for _, v := range verdicts {
		formats[v] = sheet.Format(`"`+w.mark(v)+` "`) + sheet.Percent
	}
	return sheet.Column{Title: w.Exam.Skills[skill], Least: 10, Scale: sheet.Diverging, Cell: func(row int) sheet.Cell {
		i := w.student(row)
		return sheet.Number(w.Scores[i].Mastery[skill], formats[w.Verdict(i, skill)])
	}}
}

func (w *workbook) verdictColumn(skill int) sheet.Column {
	labels := map[analysis.Verdict]string{}
	for _, v := range verdicts {
		labels[v] = w.say(v.Label())
	}
	return sheet.Column{Title: w.t("book.verdict_of", text(w.Exam.Skills[skill])), Cell: func(row int) sheet.Cell {
		return sheet.Text(labels[w.Verdict(w.student(row), skill)])
	}}
}

func (w *workbook) studentNote(r analysis.StudentReport) string {
	var notes []string
	if r.Late {
		notes = append(notes, w.t("book.late"))
	}
	if r.Unusual {
		notes = append(notes, w.t("book.unusual"))
	}
	return dotted(notes...)
}
