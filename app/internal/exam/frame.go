package exam

import (
	"context"
	"maps"
	"slices"

	"github.com/dinalens/dinalens/app/internal/i18n"
	"github.com/dinalens/dinalens/app/internal/table"
)

// none stands for a row or column that there is not.
const none = -1

// frame is a sheet being read, turned so that its records (students, or a
// Q-matrix's questions) are rows. It translates back for messages and roles.
type frame struct {
	*table.Table
	ctx    context.Context
	source Source
	// sheet receives what is understood, for the review screen.
	sheet  *Sheet
	turned bool
	values []value // by text number
	// known holds the label keys that the other table uses.
	known map[string]bool
	// rows and columns hold the roles found.
	rows, columns []Role
	notes         []Note
}

func newFrame(ctx context.Context, source Source, sheet *Sheet, known map[string]bool) (*frame, error) {
	f := &frame{Table: sheet.Table, ctx: ctx, source: source, sheet: sheet, known: known}
	marks := map[string]Mark{}
	for _, text := range slices.Sorted(maps.Keys(source.Marks)) {
		marks[fold(text)] = source.Marks[text]
	}
	f.values = make([]value, len(f.Texts()))
	for n, text := range f.Texts() {
		if n%1024 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		f.values[n] = parseValue(text)
		if len(marks) > 0 && marks[fold(text)] != "" {
			f.values[n] = marks[fold(text)].value()
		}
	}
	f.resetRoles()
	return f, nil
}

func (f *frame) resetRoles() {
	f.rows, f.columns = make([]Role, f.Rows()), make([]Role, f.Columns())
	f.sheet.Rows, f.sheet.Columns, f.sheet.Layout = f.rows, f.columns, InRows
	if f.turned {
		f.sheet.Rows, f.sheet.Columns, f.sheet.Layout = f.columns, f.rows, InColumns
	}
}

func (f *frame) turn() error {
	turned, err := f.Transposed(f.ctx)
	if err != nil {
		return err
	}
	f.Table, f.turned = turned, !f.turned
	f.resetRoles()
	return nil
}

func (f *frame) at(row, column int) value { return f.values[f.Number(row, column)] }

// filled counts a row's cells that are not blank.
func (f *frame) filled(row int) int {
	return count(f.Row(row), func(n uint32) bool { return n != 0 })
}

// sample returns up to limit rows that are not blank, spread over those from first on.
func (f *frame) sample(first, limit int) []int {
	var rows []int
	for row := first; row < f.Rows(); row++ {
		if len(f.Row(row)) > 0 {
			rows = append(rows, row)
		}
	}
	return spread(rows, limit)
}

func spread(rows []int, limit int) []int {
	if len(rows) <= limit {
		return rows
	}
	chosen := make([]int, limit)
	for i := range chosen {
		chosen[i] = rows[i*len(rows)/limit]
	}
	return chosen
}

func count[T any](all []T, test func(T) bool) int {
	n := 0
	for _, each := range all {
		if test(each) {
			n++
		}
	}
	return n
}

// chosenRow and chosenColumn return the role that the teacher gave, if any.
func (f *frame) chosenRow(row int) Role       { return f.chosen(row, !f.turned) }
func (f *frame) chosenColumn(column int) Role { return f.chosen(column, f.turned) }

func (f *frame) chosen(line int, isSheetRow bool) Role {
	if isSheetRow {
		return f.source.Rows[line+1]
	}
	if len(f.source.Columns) == 0 {
		return ""
	}
	return f.source.Columns[table.ColumnName(line)]
}

// rowName and columnName give "7" or "G", as the sheet shows the line.
func (f *frame) rowName(row int) string       { return lineName(row, !f.turned) }
func (f *frame) columnName(column int) string { return lineName(column, f.turned) }

func lineName(line int, isSheetRow bool) string {
	if isSheetRow {
		return i18n.Int(line + 1).Text
	}
	return table.ColumnName(line)
}

func (f *frame) address(row, column int) string {
	if f.turned {
		row, column = column, row
	}
	return table.Address(row, column)
}

func (f *frame) note(code string, m i18n.Message) {
	f.notes = append(f.notes, Note{Code: code, Message: m})
}

// problem is about the sheet as a whole.
func (f *frame) problem(ask Ask, m i18n.Message) *Problem {
	return &Problem{Ask: ask, Source: f.sheet.Source, Message: i18n.M("import.at", f.sheet.place(), m)}
}

func (f *frame) cellProblem(ask Ask, row, column int, m i18n.Message) *Problem {
	cell := f.address(row, column)
	return &Problem{Ask: ask, Source: f.sheet.Source, Cell: cell, Text: f.Text(row, column),
		Message: i18n.M("import.at_cell", f.sheet.place(), i18n.Text(cell), m)}
}

// quote shortens a cell's text for a message.
func quote(text string) i18n.Message { return i18n.Text(shorten(text)) }

func shorten(text string) string {
	if letters := []rune(oneLine(text)); len(letters) > 40 {
		return string(letters[:39]) + "…"
	}
	return oneLine(text)
}
