package weights_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/dinalens/dinalens/internal/mcmctest"
	"github.com/dinalens/dinalens/models/dina"
	"github.com/dinalens/dinalens/models/weights"
	"github.com/dinalens/dinalens/sampler"
)

func ExampleMeanWeight() {
	fmt.Printf("a certain pattern of three skills has the mean weight %.3f\n", weights.MeanWeight(1, 3))
	// Output: a certain pattern of three skills has the mean weight 0.222
}

// literal samples the model as published, weights and all. It records the slips,
// the guesses, and the first student's weights.
type literal struct {
	dina.Exam
	rng     *rand.Rand
	items   []float64
	weights [][4]float64
}

func (l *literal) Step(context.Context) sampler.Stats {
	n := len(l.Needs)
	erred, kept := make([]float64, 2*n), make([]float64, 2*n)
	// outcome names the parameter behind an answer, and whether it struck.
	outcome := func(c, j int, a dina.Answer) (int, bool) {
		if dina.DINA.Ready(dina.Pattern(c), l.Needs[j]) {
			return j, a == dina.Wrong
		}
		return n + j, a == dina.Right
	}
	for i, row := range l.Answers {
		joint := l.weights[i]
		for c := range joint {
			for j, a := range row {
				if q, struck := outcome(c, j, a); struck {
					joint[c] *= l.items[q]
				} else {
					joint[c] *= 1 - l.items[q]
				}
			}
		}
		c, w := int(distuv.NewCategorical(joint[:], l.rng).Rand()), l.weights[i][:]
		for k := range w {
			w[k] = l.rng.ExpFloat64()
		}
		w[c] += l.rng.ExpFloat64()
		floats.Scale(1/floats.Sum(w), w)
		for j, a := range row {
			if q, struck := outcome(c, j, a); struck {
				erred[q]++
			} else {
				kept[q]++
			}
		}
	}
	for q := range l.items {
		l.items[q] = distuv.Beta{Alpha: 1 + erred[q], Beta: 1 + kept[q], Src: l.rng}.Rand()
	}
	return sampler.Stats{}
}

func (l *literal) Record(dst []float64) { copy(dst[copy(dst, l.items):], l.weights[0][:]) }

// The exam is so small that chains pass freely between the labellings.
func TestMatchesTheModelAsPublished(t *testing.T) {
	const r, w = dina.Right, dina.Wrong
	e := dina.Exam{Skills: 2, Needs: []dina.Pattern{1, 2, 3}, Answers: [][]dina.Answer{{r, r, r}, {r, w, w}, {w, w, w}, {r, r, w}, {r, w, w}}}
	settings := sampler.Settings{Draws: 20_000}
	want, err := sampler.Run(t.Context(), sampler.Model{Quantities: 10, NewKernel: func(c sampler.Chain) sampler.Kernel {
		l := &literal{Exam: e, rng: c.Rand, items: []float64{0.5, 0.5, 0.5, 0.5, 0.5, 0.5}}
		for range e.Answers {
			l.weights = append(l.weights, [4]float64{0.25, 0.25, 0.25, 0.25})
		}
		return l
	}}, settings)
	if err != nil {
		t.Fatal(err)
	}
	got, err := weights.Fit(t.Context(), e, weights.Settings{Sampler: settings})
	if err != nil {
		t.Fatal(err)
	}
	for q := range 6 {
		mcmctest.Mean(t, fmt.Sprint("item quantity ", q), got.Summaries[q], want.Summaries[q].Mean, want.Summaries[q].MCSE)
	}
	scores, err := got.Score(t.Context(), e.Answers[:1], got.Thin(math.MaxInt), 4)
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range scores[0].Patterns {
		s := want.Summaries[6+p.Pattern]
		mcmctest.Mean(t, "weight of "+p.Pattern.Format(2), s, weights.MeanWeight(float64(p.Probability), 2), s.MCSE)
	}
}
