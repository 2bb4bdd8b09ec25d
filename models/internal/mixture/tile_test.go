package mixture

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/dinalens/dinalens/internal/stream"
)

func TestTilesMatchThePlainFormula(t *testing.T) {
	const students, items, classes = 1300, 300, 61
	rng := stream.New(2, 0)
	answers := make([][]uint8, students)
	for i := range answers {
		missing := []float64{0, 0, 0, 0, 0, 0, 0, 0, 0.2, 0.9}[i%10]
		for range items {
			answer := uint8(1 + rng.IntN(2))
			if rng.Float64() < missing {
				answer = 0
			}
			answers[i] = append(answers[i], answer)
		}
	}
	l, err := New(t.Context(), answers, items, classes)
	if err != nil || !l.tiled {
		t.Fatalf("no tiles, with error %v", err)
	}
	w := l.NewWork()
	for c := range classes {
		w.Prior()[c] = 1.0 / classes
		for leaf := range 2 * items {
			w.Leaves()[leaf*l.Width+c] = 0.3 + 0.4*rng.Float64()
		}
	}
	w.Prepare()
	want, counts, joint := 0.0, make([]float64, len(w.Leaves())), make([]float64, classes)
	for _, own := range answers {
		copy(joint, w.Prior())
		for j, a := range own {
			if a != 0 {
				floats.Mul(joint, w.Leaves()[Leaf(j, a)*l.Width:][:classes])
			}
		}
		total := floats.Sum(joint)
		want += math.Log(total)
		for j, a := range own {
			if a != 0 {
				floats.AddScaled(counts[Leaf(j, a)*l.Width:][:classes], 1/total, joint)
			}
		}
	}
	if got := w.Expect(t.Context()); !(math.Abs(got/want-1) < 1e-12) {
		t.Errorf("the log likelihood is %v, want %v", got, want)
	}
	if !floats.EqualApprox(w.LeafCounts(), counts, 1e-9) {
		t.Error("the expected counts differ")
	}
}
