package exam

import (
	"maps"
	"slices"

	"github.com/dinalens/dinalens/app/internal/table"
)

// Inputs is everything that an Exam is read from: the files and every choice
// that the teacher made about them. Zero values mean "work it out". Its JSON is
// saved in project files.
type Inputs struct {
	// Title, if set, replaces the title taken from the first file.
	Title string `json:"title,omitempty"`
	// Responses holds a source per class.
	Responses []Source `json:"responses"`
	// Q is the Q-matrix's file. Without it the first response file is searched.
	Q *Source `json:"q,omitempty"`
	// Skills is a Q-matrix made or edited in the app. It replaces any other.
	Skills  *QMatrix `json:"skills,omitempty"`
	Scoring Scoring  `json:"scoring"`
}

// Source is one sheet of one file, and how to read it. Rows, columns and cells
// are named as a spreadsheet shows them, whatever the Layout.
type Source struct {
	File table.File `json:"file"`
	// Encoding is a WHATWG name, such as gbk. The default is UTF-8.
	Encoding string `json:"encoding,omitempty"`
	Sheet    string `json:"sheet,omitempty"`
	Layout   Layout `json:"layout,omitempty"`
	// Header counts from 1, or is NoHeader. With InColumns it counts columns.
	Header int `json:"header,omitempty"`
	// Columns gives roles by column letter, and Rows by row number.
	Columns map[string]Role `json:"columns,omitempty"`
	Rows    map[int]Role    `json:"rows,omitempty"`
	// Cells replaces the text of cells, by address such as C7.
	Cells map[string]string `json:"cells,omitempty"`
	// Key is the answer key in question order: "BDAC", or "B,D,AC,12". It covers
	// all questions, or just those that hold chosen options.
	Key string `json:"key,omitempty"`
	// Keys and Maxima are by question name, and come before Key and the file's
	// own. Maxima may hold EveryItem.
	Keys   map[string]string  `json:"keys,omitempty"`
	Maxima map[string]float64 `json:"maxima,omitempty"`
	// Marks says what a cell's text means wherever it stands for an answer.
	Marks   map[string]Mark `json:"marks,omitempty"`
	Repeats Repeats         `json:"repeats,omitempty"`
	// ByPosition matches a Q-matrix's rows to the questions in order, whatever
	// their labels.
	ByPosition bool `json:"by_position,omitempty"`
}

// NoHeader is the Source.Header of a table that starts with its data.
const NoHeader = -1

// EveryItem is the name in Source.Maxima for the questions not named there.
const EveryItem = "*"

// Layout says which way a table runs.
type Layout string

// The layouts. For a Q-matrix, read "question" for "student".
const (
	InRows    Layout = "rows"    // a row per student
	InColumns Layout = "columns" // a column per student
	Long      Layout = "long"    // a row per answer
)

// Layouts lists the layouts.
func Layouts() []Layout { return []Layout{InRows, InColumns, Long} }

// Mark is what a symbol, word or code in an answer cell means.
type Mark string

// The meanings of a mark. MarkPartly gives half the points.
const (
	MarkRight  Mark = "right"
	MarkWrong  Mark = "wrong"
	MarkPartly Mark = "partly"
	MarkBlank  Mark = "blank"
)

// Marks lists the meanings of a mark.
func Marks() []Mark { return []Mark{MarkRight, MarkWrong, MarkPartly, MarkBlank} }

// Repeats says what to do with a student who appears more than once.
type Repeats string

// The ways to treat repeats. KeepAll makes each attempt a student of its own.
const (
	KeepAll   Repeats = "all"
	KeepFirst Repeats = "first"
	KeepLast  Repeats = "last"
	KeepBest  Repeats = "best"
)

// RepeatChoices lists the ways to treat repeats.
func RepeatChoices() []Repeats { return []Repeats{KeepAll, KeepFirst, KeepLast, KeepBest} }

// Clone returns a copy that can be changed freely. It shares the files' bytes.
func (in Inputs) Clone() Inputs {
	in.Responses = slices.Clone(in.Responses)
	for i, s := range in.Responses {
		in.Responses[i] = s.clone()
	}
	if in.Q != nil {
		in.Q = new(in.Q.clone())
	}
	if in.Skills != nil {
		in.Skills = new(in.Skills.clone())
	}
	return in
}

func (s Source) clone() Source {
	s.Columns, s.Rows, s.Cells = maps.Clone(s.Columns), maps.Clone(s.Rows), maps.Clone(s.Cells)
	s.Keys, s.Maxima, s.Marks = maps.Clone(s.Keys), maps.Clone(s.Maxima), maps.Clone(s.Marks)
	return s
}
