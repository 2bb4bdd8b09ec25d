package analysis

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/dinalens/dinalens/app/internal/exam"
	"github.com/dinalens/dinalens/app/internal/i18n"
)

// Anonymous returns r with each student's id replaced by their number in file order,
// and their name removed, also among the absent and in the notes.
func (r *Result) Anonymous() *Result {
	e := *r.Exam
	everyone := slices.Concat(e.Students, e.Absent)
	numbers, digits := map[string]string{}, len(strconv.Itoa(len(everyone)))
	for i, s := range everyone {
		number := fmt.Sprintf("%0*d", digits, i+1)
		everyone[i] = exam.Student{ID: number, Class: s.Class}
		numbers[s.ID], numbers[s.Name] = number, number
	}
	e.Students, e.Absent = everyone[:len(e.Students):len(e.Students)], everyone[len(e.Students):]
	// Where ids and questions are both numbered, a note's "3" gives nobody away.
	for _, item := range e.Items {
		delete(numbers, item.Name)
	}
	delete(numbers, "")
	e.Notes = slices.Clone(e.Notes)
	for n, note := range e.Notes {
		e.Notes[n].Message = renamed(note.Message, numbers)
	}
	with := *r
	with.Exam = &e
	return &with
}

func renamed(m i18n.Message, numbers map[string]string) i18n.Message {
	if number, named := numbers[m.Text]; named && m.Count == nil {
		m.Text = number
	}
	m.Args = slices.Clone(m.Args)
	for i, arg := range m.Args {
		m.Args[i] = renamed(arg, numbers)
	}
	return m
}
