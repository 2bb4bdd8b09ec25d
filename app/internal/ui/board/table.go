package board

import (
	"math"

	"fyne.io/fyne/v2"

	"github.com/dinalens/dinalens/app/internal/i18n"
	"github.com/dinalens/dinalens/app/internal/ui/grid"
	"github.com/dinalens/dinalens/app/internal/ui/kit"
)

// Field is a column of a table together with its cells.
type Field struct {
	grid.Column
	Cell func(row int) grid.Cell
}

// Words is a column of text.
func Words(title string, text func(row int) string) Field {
	return Field{grid.Column{Title: title, Literal: true}, func(row int) grid.Cell { return grid.Cell{Text: text(row)} }}
}

// Numbers is a column of figures with a fixed number of decimals.
func Numbers(env *kit.Env, title string, decimals int, value func(row int) float64) Field {
	return figures(env, title, value, func(x float64) i18n.Message { return i18n.Float(x, decimals) })
}

// Percents is a column of shares.
func Percents(env *kit.Env, title string, value func(row int) float64) Field {
	return figures(env, title, value, i18n.Percent)
}

func figures(env *kit.Env, title string, value func(int) float64, format func(float64) i18n.Message) Field {
	return Field{grid.Column{Title: title, Align: fyne.TextAlignTrailing, Value: value}, func(row int) grid.Cell {
		x := value(row)
		return grid.Cell{Text: env.Say(format(x)), Muted: math.IsNaN(x)}
	}}
}

// Stretched gives f a share of the table's spare width.
func (f Field) Stretched() Field {
	f.Stretch = true
	return f
}

// Hinted gives f's header a hint.
func (f Field) Hinted(hint string) Field {
	f.Hint = hint
	return f
}

// Content lays fields side by side, the first frozen of them staying in view.
func Content(rows, frozen int, fields ...Field) grid.Content {
	columns := make([]grid.Column, len(fields))
	for i, f := range fields {
		columns[i] = f.Column
	}
	return grid.Content{
		Rows: rows, Columns: columns, Frozen: frozen, Sortable: true,
		Cell: func(row, column int) grid.Cell { return fields[column].Cell(row) },
	}
}

// Inset returns a table for use inside a page, as high as its first rows.
func Inset(env *kit.Env, rows int, fields ...Field) fyne.CanvasObject {
	return grid.New(env, Content(rows, 1, fields...)).Fitted(12)
}

// Search returns an entry that searches table as the user types, starting from text.
// Enter moves on to the table.
func Search(env *kit.Env, table *grid.Grid, text *string) *kit.Entry {
	entry := env.Entry(*text)
	entry.PlaceHolder = env.T("results.search")
	entry.OnChanged = func(typed string) {
		*text = typed
		table.Search(typed)
	}
	entry.OnSubmitted = func(string) { env.Focus(table) }
	table.Search(*text)
	return entry
}

// Pick shows rows in a dialog, which closes when one is chosen. Any number of rows can be searched.
func Pick(env *kit.Env, title string, rows grid.Content, chosen func(row int)) {
	rows.WholeRows = true
	table := grid.New(env, rows)
	search := Search(env, table, new(string))
	d := env.NewDialog(title, kit.Fill(kit.Gap, table, search, table))
	d.Width, d.Height, d.First = min(260+110*float32(len(rows.Columns)), 900), 560, search
	d.AddClose()
	table.OnTapped = func(row, _ int) {
		d.Close()
		chosen(row)
	}
	d.Show()
}
