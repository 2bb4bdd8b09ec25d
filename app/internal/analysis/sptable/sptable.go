// Package sptable builds Sato's student-problem table with its caution indices.
package sptable

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/dinalens/dinalens/models/dina"
)

// Line is a row or a column.
type Line struct {
	// Index is that of the student or item in the exam.
	Index int
	// Right counts the right answers among those Answered. The S curve passes after
	// that many cells of a row, and the P curve after that many of a column.
	Right, Answered int
	// Caution is 0 where just the easiest questions (or the strongest students) are
	// right, about 1 where the order plays no part, and NaN for all right or all wrong.
	Caution float64
	// Mark is "*" from a Caution of 0.5, "**" from 0.75, and otherwise empty.
	Mark string
}

func (l Line) share() float64 { return float64(l.Right) / float64(max(1, l.Answered)) }

func (l *Line) count(a dina.Answer) {
	if a != dina.Missing {
		l.Answered++
	}
	if a == dina.Right {
		l.Right++
	}
}

// New sorts the given students, most right answers first, and the items, highest
// share right first. Only the first counted of students enter the items' figures.
func New(ctx context.Context, answers [][]dina.Answer, items int, students []int, counted int) (rows, columns []Line, err error) {
	rows, columns = make([]Line, len(students)), make([]Line, items)
	for j := range columns {
		columns[j].Index = j
	}
	for n, i := range students {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		rows[n].Index = i
		for j, a := range answers[i] {
			if rows[n].count(a); n < counted {
				columns[j].count(a)
			}
		}
	}
	slices.SortStableFunc(columns, func(a, b Line) int { return cmp.Compare(b.share(), a.share()) })
	// With missing answers, strength is the share right and not the count.
	strongest := byDescending(rows[:counted], func(l Line) int { return int(l.share() * shareSteps) }, shareSteps)
	ofItems := make([]caution, items)
	for _, row := range strongest {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		for c, column := range columns {
			ofItems[c].add(answers[row.Index][column.Index], row.share(), column.Right)
		}
	}
	for c := range columns {
		ofItems[c].finish(&columns[c])
	}
	for n, row := range rows {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		var ofStudent caution
		for _, column := range columns {
			ofStudent.add(answers[row.Index][column.Index], column.share(), row.Right)
		}
		ofStudent.finish(&rows[n])
	}
	return byDescending(rows, func(l Line) int { return l.Right }, items), columns, nil
}

const shareSteps = 1 << 14

// byDescending is a stable counting sort, quick enough for a million lines not to delay Cancel.
func byDescending(lines []Line, key func(Line) int, largest int) []Line {
	starts := make([]int, largest+2)
	for _, l := range lines {
		starts[largest-key(l)+1]++
	}
	for i := 1; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	sorted := make([]Line, len(lines))
	for _, l := range lines {
		at := &starts[largest-key(l)]
		sorted[*at] = l
		*at++
	}
	return sorted
}

// caution compares a line's answers, taken in order of descending weight, with the
// ideal line that has the same number right, all of them first.
type caution struct {
	seen               int
	all, actual, ideal float64
}

func (c *caution) add(a dina.Answer, weight float64, right int) {
	if a == dina.Missing {
		return
	}
	if c.seen < right {
		c.ideal += weight
	}
	if a == dina.Right {
		c.actual += weight
	}
	c.seen++
	c.all += weight
}

func (c caution) finish(l *Line) {
	l.Caution = math.NaN()
	if spread := c.ideal - c.all*l.share(); spread > 1e-9 {
		l.Caution = max(0, (c.ideal-c.actual)/spread)
	}
	switch {
	case l.Caution >= 0.75:
		l.Mark = "**"
	case l.Caution >= 0.5:
		l.Mark = "*"
	}
}
