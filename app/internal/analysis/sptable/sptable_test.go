package sptable

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/dinalens/dinalens/models/dina"
)

// bySato is the index as it is defined: one less the ratio of two covariances.
func bySato(answers, totals []float64) float64 {
	descending, ideal := slices.Sorted(slices.Values(totals)), make([]float64, len(answers))
	slices.Reverse(descending)
	for n := range int(floats.Sum(answers)) {
		ideal[n] = 1
	}
	return 1 - stat.Covariance(answers, totals, nil)/stat.Covariance(ideal, descending, nil)
}

func TestCautionFollowsItsDefinition(t *testing.T) {
	const students, items = 25, 12
	rng := rand.New(rand.NewPCG(3, 4))
	answers, everyone := make([][]dina.Answer, students), make([]int, students)
	var byStudent [students][items]float64
	var byItem [items][students]float64
	var scores [students]float64
	var totals [items]float64
	for i := range answers {
		everyone[i] = i
		for j := range items {
			right := 0
			if rng.Float64() < 0.15+0.03*float64(j)+0.015*float64(i) {
				right = 1
			}
			answers[i] = append(answers[i], dina.Wrong+dina.Answer(right))
			x := float64(right)
			byStudent[i][j], byItem[j][i], scores[i], totals[j] = x, x, scores[i]+x, totals[j]+x
		}
	}
	rows, columns, err := New(t.Context(), answers, items, everyone, students)
	if err != nil || len(rows) != students || len(columns) != items {
		t.Fatal(len(rows), len(columns), err)
	}
	check := func(lines []Line, want func(int) float64) {
		for n, l := range lines {
			if w := want(l.Index); math.IsNaN(w) != math.IsNaN(l.Caution) || math.Abs(l.Caution-w) > 1e-9 || n > 0 && l.Right > lines[n-1].Right {
				t.Errorf("line %d is %+v, want caution %v", n, l, w)
			}
		}
	}
	check(rows, func(i int) float64 { return bySato(byStudent[i][:], totals[:]) })
	check(columns, func(j int) float64 { return bySato(byItem[j][:], scores[:]) })
}

func TestGapsAndLateRows(t *testing.T) {
	const o, x, none = dina.Right, dina.Wrong, dina.Missing
	answers := [][]dina.Answer{{o, o, o}, {o, o, x}, {o, none, x}, {o, x, x}, {x, x, o}}
	rows, columns, _ := New(t.Context(), answers, 3, []int{0, 1, 2, 3, 4}, 4)
	if !math.IsNaN(rows[0].Caution) || rows[2].Caution != 0 || rows[2].Answered != 2 || rows[4].Mark != "**" {
		t.Errorf("rows: %+v", rows)
	}
	if last := columns[2]; last.Index != 2 || last.Right != 1 || last.Answered != 4 || last.Caution != 0 {
		t.Errorf("the uncounted row changed the columns: %+v", columns)
	}
}
