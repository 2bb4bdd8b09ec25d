package analysis

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dinalens/dinalens/app/internal/exam"
	"github.com/dinalens/dinalens/app/internal/i18n"
)

// Anonymous returns r with each student's id replaced by their number in file order,
// and their name removed, also among the absent and in the notes.
func (r *Result) Anonymous() *Result {
	e := *r.Exam
	d := disguise{named: slices.Concat(e.Students, e.Absent), items: e.Items}
	digits := len(strconv.Itoa(len(d.named)))
	for i, s := range d.named {
		d.numbered = append(d.numbered, exam.Student{ID: fmt.Sprintf("%0*d", digits, i+1), Class: s.Class})
	}
	e.Students, e.Absent = slices.Clip(d.numbered[:len(e.Students)]), d.numbered[len(e.Students):]
	e.Notes = slices.Clone(e.Notes)
	for n, note := range e.Notes {
		e.Notes[n].Message = d.message(note.Message)
	}
	e.SetAside = slices.Clone(e.SetAside)
	for n, name := range e.SetAside {
		e.SetAside[n] = d.text(name)
	}
	with := *r
	with.Exam = &e
	return &with
}

type disguise struct {
	named, numbered []exam.Student
	items           []exam.Item
}

func (d disguise) message(m i18n.Message) i18n.Message {
	if m.Text != "" && m.Count == nil {
		m.Text = d.text(m.Text)
	}
	m.Args = slices.Clone(m.Args)
	for i, arg := range m.Args {
		m.Args[i] = d.message(arg)
	}
	return m
}

// text replaces the whole of a text that holds a name, since the rest may be an id.
func (d disguise) text(text string) string {
	// Where ids and questions are both numbered, a note's "3" gives nobody away.
	if slices.ContainsFunc(d.items, func(item exam.Item) bool { return item.Name == text }) {
		return text
	}
	at := slices.IndexFunc(d.named, func(s exam.Student) bool { return s.Name == text || s.ID == text })
	if at < 0 {
		at = slices.IndexFunc(d.named, func(s exam.Student) bool { return len(s.Name) > 2 && strings.Contains(text, s.Name) })
	}
	if at < 0 {
		return text
	}
	return d.numbered[at].ID
}
