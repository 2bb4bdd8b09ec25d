package cli

import (
	"math"
	"os"
	"path/filepath"
	"strconv"
	"testing"
)

func TestReferenceExamsFromFileToJSON(t *testing.T) {
	root := os.Getenv("DINALENS_REFERENCE")
	if root == "" {
		t.Skip("DINALENS_REFERENCE is not set")
	}
	for _, name := range []string{"seed", "ecpe", "fraction"} {
		folder := filepath.Join(root, "data", name)
		d := asJSON(t, "diagnose --slip-prior 1,1 --guess-prior 1,1 --structure free", filepath.Join(folder, "responses.csv"), "--q", filepath.Join(folder, "q.csv"))
		reference := records(content(folder, "reference_mastery.csv"))[1:]
		if !d.Converged || len(d.Students) != len(reference) {
			t.Fatalf("%s: %d students, warnings %v", name, len(d.Students), d.Warnings)
		}
		mean, most := 0.0, 0.0
		for i, row := range reference {
			for k, mastery := range d.Students[i].Mastery {
				gap := math.Abs(mastery - must(strconv.ParseFloat(row[k+1], 64)))
				mean, most = mean+gap/float64(len(reference)*len(d.Skills)), max(most, gap)
			}
		}
		if t.Logf("%s: mastery differs by %.4f on average and %.4f at most", name, mean, most); mean > 0.008 || most > 0.08 {
			t.Fail()
		}
	}
}
