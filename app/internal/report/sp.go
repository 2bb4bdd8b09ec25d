package report

import (
	"context"

	"github.com/dinalens/dinalens/app/internal/analysis"
	"github.com/dinalens/dinalens/app/internal/i18n"
	"github.com/dinalens/dinalens/app/internal/report/sheet"
	"github.com/dinalens/dinalens/models/dina"
)

// An S-P table is read by eye, so a larger one shows evenly spaced students.
const spStudents, spCells = 3000, 400_000

// spTable is the rows of a table that are shown.
type spTable struct {
	analysis.SPTable
	answers [][]dina.Answer
	shown   int
}

// rank gives a shown row's place among all students.
func (t spTable) rank(row int) int { return row * len(t.Students) / t.shown }

func (t spTable) student(row int) analysis.SPLine { return t.Students[t.rank(row)] }

func (w *workbook) spSheet(ctx context.Context, s *sheet.Sheet) error {
	sorted, err := w.SPTable(ctx, w.class)
	if err != nil {
		return err
	}
	t := spTable{sorted, w.Exam.Answers, min(len(sorted.Students), spStudents, spCells/len(w.Exam.Items))}
	w.begin(s)
	s.Note(w.t("book.sp_note"))
	if t.shown < len(t.Students) {
		s.Note(w.t("book.sp_cut", i18n.Int(t.shown), i18n.Int(len(t.Students))))
	}
	columns, frozen := w.who(func(row int) int { return t.student(row).Index })
	columns[0].Least = 12 / float64(len(columns))
	margin := len(columns)
	for c, item := range t.Items {
		columns = append(columns, sheet.Column{
			Title: w.shortName(item.Index), Turned: true, Width: 3.7, Cell: func(row int) sheet.Cell { return t.cell(row, c) },
		})
	}
	columns = append(columns,
		w.counts("book.right", func(row int) int { return t.student(row).Right }),
		sheet.Column{Title: w.t("book.caution_index"), Cell: func(row int) sheet.Cell { return cautionCell(t.student(row)) }},
		sheet.Column{Title: w.t("book.flag"), Width: 6, Cell: func(row int) sheet.Cell { return sheet.Text(t.student(row).Mark).Centred() }})
	s.PlainTable(t.shown, columns, frozen)

	footer := func(key string, cell func(analysis.SPLine) sheet.Cell) {
		row := sheet.Row{sheet.Text(w.t(key)).Across(margin).Strong().On(sheet.PaleGrey)}
		for _, item := range t.Items {
			row = append(row, cell(item).Sized(8).Shrunk().On(sheet.PaleGrey))
		}
		s.Add(row...)
	}
	footer("book.right", func(item analysis.SPLine) sheet.Cell { return sheet.Number(float64(item.Right), sheet.Whole) })
	footer("book.caution_index", cautionCell)
	footer("book.flag", func(item analysis.SPLine) sheet.Cell { return sheet.Text(item.Mark).Centred() })
	return nil
}

// shortName keeps a question's whole wording from making a header a page high.
func (w *workbook) shortName(item int) string {
	const longest = 16
	if name := []rune(w.Exam.Items[item].Name); len(name) > longest {
		return string(name[:longest-1]) + "…"
	}
	return w.Exam.Items[item].Name
}

func cautionCell(line analysis.SPLine) sheet.Cell {
	cell := sheet.Number(line.Caution, sheet.TwoDecimals).Or("–")
	cell.Bold = line.Mark != ""
	return cell
}

// cell draws the two curves with its right and bottom edges: a curve runs wherever
// a cell and its neighbour lie on different sides of it.
func (t spTable) cell(row, column int) sheet.Cell {
	cell := sheet.Text("").Centred()
	switch t.answers[t.student(row).Index][t.Items[column].Index] {
	case dina.Right:
		cell = sheet.Int(1).On(sheet.PaleBlue)
	case dina.Wrong:
		cell = sheet.Int(0).In(sheet.Muted)
	}
	insideS := func(row, column int) bool {
		return row < t.shown && column < len(t.Items) && column < t.student(row).Right
	}
	insideP := func(row, column int) bool {
		return row < t.shown && column < len(t.Items) && t.rank(row) < t.Items[column].Right
	}
	edge := func(nextRow, nextColumn int) sheet.Line {
		switch {
		case insideS(row, column) != insideS(nextRow, nextColumn):
			return sheet.HeavyBlue
		case insideP(row, column) != insideP(nextRow, nextColumn):
			return sheet.HeavyOrangeDashes
		}
		return sheet.NoLine
	}
	cell.RightEdge, cell.BottomEdge = edge(row, column+1), edge(row+1, column)
	return cell
}
