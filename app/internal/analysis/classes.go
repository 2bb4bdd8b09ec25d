package analysis

import (
	"context"
	"math"
	"slices"

	"github.com/dinalens/dinalens/app/internal/i18n"
)

// Class is the students who share a class name.
type Class struct {
	// Name is empty for students without a class.
	Name string
	// Students holds their indices, in file order.
	Students []int
	// Rates holds, per skill, the share of them who master it.
	Rates []Estimate
}

// Label returns the name, or words for the lack of one.
func (c Class) Label() i18n.Message {
	if c.Name == "" {
		return i18n.M("finding.no_class")
	}
	return i18n.Text(c.Name)
}

// AllClasses stands for everyone where an index into Classes is asked for.
const AllClasses = -1

// members returns a class's students and how many of them, at the front, its figures
// rest on: those who were fitted or, if all sat late, all.
func (r *Result) members(class int) (students []int, counted int) {
	if class == AllClasses {
		students = make([]int, len(r.Scores))
		for i := range students {
			students[i] = i
		}
		return students, r.Fitted
	}
	students = r.Classes[class].Students
	if counted, _ = slices.BinarySearch(students, r.Fitted); counted == 0 {
		counted = len(students)
	}
	return students, counted
}

func (r *Result) findClasses(ctx context.Context) error {
	index := map[string]int{}
	for i, student := range r.Exam.Students {
		if err := ctx.Err(); err != nil {
			return err
		}
		c, seen := index[student.Class]
		if !seen {
			c, r.Classes = len(r.Classes), append(r.Classes, Class{Name: student.Class})
			index[student.Class] = c
		}
		r.Classes[c].Students = append(r.Classes[c].Students, i)
	}
	everyone, fitted := r.members(AllClasses)
	whole, err := r.countMasters(ctx, everyone[:fitted])
	for c := 0; c < len(r.Classes) && err == nil; c++ {
		students, counted := r.members(c)
		if counted == fitted && students[0] == 0 {
			r.Classes[c].Rates = r.overallRates()
			continue
		}
		var counts []masterCount
		counts, err = r.countMasters(ctx, students[:counted])
		for k, count := range counts {
			r.Classes[c].Rates = append(r.Classes[c].Rates, count.rate(counted, whole[k], r.Rates[k].SD*float64(fitted)))
		}
	}
	return err
}

func (r *Result) overallRates() []Estimate {
	rates := make([]Estimate, len(r.Rates))
	for k, rate := range r.Rates {
		rates[k] = Estimate{rate.Mean, rate.Lower, rate.Upper}
	}
	return rates
}

// masterCount holds the first three cumulants of the number of students who master
// a skill, were the students independent.
type masterCount struct{ mean, variance, skew float64 }

func (r *Result) countMasters(ctx context.Context, students []int) ([]masterCount, error) {
	counts := make([]masterCount, len(r.Exam.Skills))
	for _, i := range students {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for k, p := range r.Scores[i].Mastery {
			c := &counts[k]
			c.mean, c.variance, c.skew = c.mean+p, c.variance+p*(1-p), c.skew+p*(1-p)*(1-2*p)
		}
	}
	return counts, nil
}

// rate turns a class's count into a share with its interval. Students are not independent,
// because they share the parameters: the sampled SD of the whole exam's count says by how
// much, and a class takes its part of that in proportion to its own uncertainty.
func (c masterCount) rate(students int, whole masterCount, sampledSD float64) Estimate {
	variance, shift := c.variance, 0.0
	if shared := sampledSD*sampledSD - whole.variance; shared > 0 && whole.variance > 0 {
		part := min(1, c.variance/whole.variance)
		variance += shared * part * part
	}
	// Under this variance, any other count is less likely than the interval's tail.
	const negligible = 0.025
	if variance > negligible {
		shift = c.skew / variance * (z95*z95 - 1) / 6 // Cornish-Fisher
	}
	n, reach := float64(students), z95*math.Sqrt(variance)
	lower, upper := max(0, math.Round(c.mean+shift-reach)), min(n, math.Round(c.mean+shift+reach))
	return Estimate{c.mean / n, min(lower, c.mean) / n, max(upper, c.mean) / n}
}
