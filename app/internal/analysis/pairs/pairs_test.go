package pairs

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/dinalens/dinalens/models/dina"
)

func TestCorrelationIsPearsonsOverThoseWhoAnsweredBoth(t *testing.T) {
	rng, table := rand.New(rand.NewPCG(1, 1)), NewTable(150, 3)
	var x, y []float64
	for i := range 150 {
		table.Set(i, []dina.Answer{dina.Right, dina.Right, dina.Wrong})
		row := []dina.Answer{dina.Answer(rng.IntN(3)), dina.Answer(rng.IntN(3)), dina.Right}
		if table.Set(i, row); row[0] != dina.Missing && row[1] != dina.Missing {
			x, y = append(x, float64(row[0])), append(y, float64(row[1]))
		}
	}
	if got, want := table.Joint(0, 1), stat.Correlation(x, y, nil); got.Students != len(x) || math.Abs(got.Correlation()-want) > 1e-12 {
		t.Errorf("%+v gives %v, want %v of %d", got, got.Correlation(), want, len(x))
	}
	if got := table.Joint(0, 2).Correlation(); !math.IsNaN(got) {
		t.Errorf("a constant item correlates by %v", got)
	}
}

func TestBlur(t *testing.T) {
	// Of the students, 0.3 are ready for both, 0.2 for the first only and 0.1 for the second only.
	got := Joint{First: 0.5, Second: 0.4, Both: 0.3}.Blur(Noise{0.1, 0.2}, Noise{0.3, 0.05})
	if want := 0.3*0.9*0.7 + 0.2*0.9*0.05 + 0.1*0.2*0.7 + 0.4*0.2*0.05; math.Abs(got.Both-want) > 1e-12 {
		t.Errorf("both right: %v, want %v", got.Both, want)
	}
}
