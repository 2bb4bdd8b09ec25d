package exam

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/dinalens/dinalens/app/internal/i18n"
	"github.com/dinalens/dinalens/app/internal/table"
)

// Sheet is one table as it was understood, for the review screen.
type Sheet struct {
	// Source is an index into Inputs.Responses, or QSource.
	Source int
	// File and Name are those of the file and the sheet. Siblings lists all the file's sheets.
	File, Name string
	Siblings   []string
	// Table has the teacher's corrections in it. It is nil if the file could not be opened.
	Table  *table.Table
	Layout Layout
	// Header counts from 1, and is 0 if there is none.
	Header int
	// Rows and Columns hold the role of each of Table's.
	Rows, Columns []Role
	Questions     []Question
	// Queries lists the cells that could not be read, or the first of them.
	Queries    []*Problem
	HasRepeats bool
}

// Question is how one question of a Sheet is scored.
type Question struct {
	Name, Key string
	// Max is 0 where it is not known yet.
	Max float64
	// NeedsKey says that the cells hold chosen options.
	NeedsKey bool
}

func (s *Sheet) place() i18n.Message {
	if s.Name == "" {
		return i18n.Text(s.File)
	}
	return i18n.M("import.sheet_of", i18n.Text(s.File), i18n.Text(s.Name))
}

// shelf opens each file once, however many sources use it.
type shelf map[shelfKey]*table.Book

type shelfKey struct {
	data     *byte
	encoding string
}

func (books shelf) open(ctx context.Context, s Source, index int) (*table.Book, error) {
	if err := s.validate(); err != nil {
		return nil, &Problem{Source: index, Message: i18n.FromError(err)}
	}
	key := shelfKey{encoding: s.Encoding}
	if len(s.File.Data) > 0 {
		key.data = &s.File.Data[0]
	}
	if books[key] != nil {
		return books[key], nil
	}
	book, err := table.Read(ctx, s.File, s.Encoding)
	if err == nil || ctx.Err() != nil {
		books[key] = book
		return book, ctx.Err()
	}
	p := &Problem{Source: index, Message: i18n.FromError(err)}
	if _, ok := errors.AsType[*table.EncodingError](err); ok {
		p.Ask = AskEncoding
	}
	return nil, p
}

// validate refuses choices that no screen offers, as a flag or a project file can hold.
func (s Source) validate() error {
	var bad []string
	check := func(ok bool, choice string) {
		if !ok {
			bad = append(bad, choice)
		}
	}
	check(s.Layout == "" || slices.Contains(Layouts(), s.Layout), string(s.Layout))
	check(s.Repeats == "" || slices.Contains(RepeatChoices(), s.Repeats), string(s.Repeats))
	check(s.Header >= NoHeader, i18n.Int(s.Header).Text)
	for name, role := range s.Columns {
		_, ok := table.ParseColumn(name)
		check(ok && name == strings.ToUpper(name) && slices.Contains(Roles(), role), name+"="+string(role))
	}
	for _, role := range s.Rows {
		check(slices.Contains(Roles(), role), string(role))
	}
	for _, mark := range s.Marks {
		check(slices.Contains(Marks(), mark), string(mark))
	}
	for name, maximum := range s.Maxima {
		check(maximum > 0 && maximum < 1e9, name+"="+i18n.Float(maximum, 0).Text)
	}
	if len(bad) > 0 {
		return i18n.M("import.bad_choice", quote(slices.Min(bad)))
	}
	return nil
}

// candidates returns the sheets that a source could mean.
func candidates(book *table.Book, s Source, index int) ([]table.Sheet, error) {
	var found, hidden []table.Sheet
	for _, sheet := range book.Sheets {
		switch {
		case s.Sheet != "" && sheet.Name != "" && fold(s.Sheet) != fold(sheet.Name), sheet.Rows() == 0 && s.Sheet == "":
		case sheet.Hidden:
			hidden = append(hidden, sheet)
		default:
			found = append(found, sheet)
		}
	}
	if len(found) == 0 {
		found = hidden
	}
	if len(found) == 0 {
		names := sheetNames(book)
		return nil, &Problem{Ask: AskSheet, Source: index, Choices: names,
			Message: i18n.M("import.no_such_sheet", i18n.Text(s.File.Name), i18n.Text(s.Sheet), i18n.Names(names, listed))}
	}
	return found, nil
}

func sheetNames(book *table.Book) []string {
	var names []string
	for _, sheet := range book.Sheets {
		if sheet.Name != "" && sheet.Rows() > 0 {
			names = append(names, sheet.Name)
		}
	}
	return names
}

// frameOf starts on a sheet, with the teacher's corrections made.
func frameOf(ctx context.Context, book *table.Book, from table.Sheet, s Source, index int, known map[string]bool) (*frame, error) {
	sheet := &Sheet{Source: index, File: s.File.Name, Name: from.Name, Siblings: sheetNames(book)}
	var edits []table.Edit
	for _, address := range slices.Sorted(maps.Keys(s.Cells)) {
		row, column, ok := table.ParseAddress(address)
		if !ok || row >= from.Rows() || column > from.Columns() {
			return nil, &Problem{Ask: AskCell, Source: index, Message: i18n.M("import.at", sheet.place(), i18n.M("import.no_such_cell", quote(address)))}
		}
		edits = append(edits, table.Edit{Row: row, Column: column, Text: s.Cells[address]})
	}
	sheet.Table = from.Edited(edits)
	if s.Header > max(sheet.Table.Rows(), sheet.Table.Columns()) {
		return nil, &Problem{Ask: AskHeader, Source: index, Message: i18n.M("import.bad_choice", i18n.Int(s.Header))}
	}
	return newFrame(ctx, s, sheet, known)
}
