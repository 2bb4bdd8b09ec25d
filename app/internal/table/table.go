package table

import (
	"context"
	"slices"
)

// Uncomputed is the text of a formula that was saved without its value.
const Uncomputed = "#FORMULA!"

// Table is rows of text, without surrounding spaces. Each distinct text is
// stored once and has a number, so a large sheet costs four bytes a cell and a
// reader need interpret each text only once. A Table is never changed.
type Table struct {
	// EndsShort says that a text file stops, with no line end, in a row that has
	// fewer fields than the full rows before it.
	EndsShort bool

	texts []string // texts[0] is the empty text
	cells []uint32
	ends  []uint32 // where each row ends in cells
	width int
}

// Rows returns the number of rows, up to the last that holds anything.
func (t *Table) Rows() int { return len(t.ends) }

// Columns returns the length of the longest row.
func (t *Table) Columns() int { return t.width }

// Texts returns the distinct texts, by number.
func (t *Table) Texts() []string { return t.texts }

// Row returns the numbers of a row's texts, without the blanks at its end.
func (t *Table) Row(row int) []uint32 {
	switch {
	case row < 0 || row >= len(t.ends):
		return nil
	case row == 0:
		return t.cells[:t.ends[0]]
	}
	return t.cells[t.ends[row-1]:t.ends[row]]
}

// Number returns the number of a cell's text: 0 if it is blank or outside the table.
func (t *Table) Number(row, column int) uint32 {
	if cells := t.Row(row); column >= 0 && column < len(cells) {
		return cells[column]
	}
	return 0
}

// Text returns a cell's text. Rows and columns count from 0.
func (t *Table) Text(row, column int) string { return t.texts[t.Number(row, column)] }

// Transposed returns the table with rows and columns exchanged.
func (t *Table) Transposed(ctx context.Context) (*Table, error) {
	out := &Table{texts: t.texts, ends: make([]uint32, t.width), width: t.Rows()}
	for row := range t.Rows() {
		for column, n := range t.Row(row) {
			if n != 0 {
				out.ends[column] = uint32(row + 1)
			}
		}
	}
	starts, total := make([]int, t.width), 0
	for column, length := range out.ends {
		starts[column] = total
		if total += int(length); total > maxCells {
			return nil, errTooManyCells
		}
		out.ends[column] = uint32(total)
	}
	out.cells = make([]uint32, total)
	for row := range t.Rows() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for column, n := range t.Row(row) {
			if n != 0 {
				out.cells[starts[column]+row] = n
			}
		}
	}
	return out, nil
}

// Edit is new text for a cell within the table.
type Edit struct {
	Row, Column int
	Text        string
}

// Edited returns a copy of the table with some cells replaced.
func (t *Table) Edited(edits []Edit) *Table {
	if len(edits) == 0 {
		return t
	}
	b := newBuilder()
	b.texts, b.cells = slices.Clone(t.texts), make([]uint32, 0, len(t.cells)+len(edits))
	byRow := map[int][]Edit{}
	for _, e := range edits {
		byRow[e.Row] = append(byRow[e.Row], e)
	}
	for row := range t.Rows() {
		b.cells = append(b.cells, t.Row(row)...)
		for _, e := range byRow[row] {
			b.set(e.Column, b.number(e.Text))
		}
		b.endRow()
	}
	b.EndsShort = t.EndsShort && byRow[t.Rows()-1] == nil
	return b.table()
}
