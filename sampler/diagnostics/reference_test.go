package diagnostics_test

import (
	"math"
	"slices"
	"testing"

	"github.com/dinalens/dinalens/internal/reference"
)

func TestMatchesThePosteriorPackage(t *testing.T) {
	draws, expected := reference.Load(t, "diagnostics", "draws.csv"), reference.Load(t, "diagnostics", "expected.csv")
	for i, quantity := range expected.Labels {
		s := summarize(t, slices.Collect(slices.Chunk(draws.Column(quantity), 500)))
		for c, got := range []float64{s.RHat, s.BulkESS, s.TailESS, s.MCSE} {
			if want := expected.Rows[i][c]; !(math.Abs(got/want-1) < 1e-6) {
				t.Errorf("%s %s: got %v, want %v", quantity, expected.Header[c], got, want)
			}
		}
	}
}
