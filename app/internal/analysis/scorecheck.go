package analysis

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/dinalens/dinalens/app/internal/i18n"
)

// ScoreCheck sets the total scores against those of exams simulated from the posterior.
type ScoreCheck struct {
	Available bool
	Remark    Remark
	Bins      []ScoreBin
	// P is the share of simulated exams that stray as far from the prediction.
	P float64
}

// ScoreBin counts the students with From to To right answers, both included.
type ScoreBin struct {
	From, To, Observed int
	Predicted          Estimate
}

// rareReplica is the posterior predictive p-value under which an exam is unlike its replicas.
const rareReplica = 0.025

// newScoreCheck takes the number of students with each score, in the exam and in each replica.
func newScoreCheck(observed []float64, simulated [][]float64) ScoreCheck {
	const mostBins, smallestGap = 51, 0.05
	expected := make([]float64, len(observed))
	for _, counts := range simulated {
		floats.AddScaled(expected, 1/float64(len(simulated)), counts)
	}
	c, gap := ScoreCheck{Available: true}, largestGap(observed, expected)
	strayed := freemanTukey(observed, expected)
	for _, counts := range simulated {
		if freemanTukey(counts, expected) >= strayed {
			c.P++
		}
	}
	c.P /= float64(len(simulated))

	// Where students answer different questions, the highest scores are out of reach.
	scores := len(observed)
	for scores > 1 && observed[scores-1]+expected[scores-1] == 0 && scores > mostBins {
		scores--
	}
	width, inBin := (scores+mostBins-1)/mostBins, make([]float64, len(simulated))
	for from := 0; from < scores; from += width {
		to := min(from+width, scores)
		for d, counts := range simulated {
			inBin[d] = floats.Sum(counts[from:to])
		}
		slices.Sort(inBin)
		c.Bins = append(c.Bins, ScoreBin{from, to - 1, int(floats.Sum(observed[from:to])), estimateOf(inBin)})
	}
	switch {
	case c.P >= rareReplica:
		c.Remark = Remark{Info, i18n.M("finding.scores_good")}
	case gap < smallestGap:
		c.Remark = Remark{Info, i18n.M("finding.scores_slight", i18n.Float(100*gap, 1))}
	default:
		c.Remark = Remark{Caution, i18n.M("finding.scores_poor", i18n.Float(100*gap, 1))}
	}
	return c
}

// freemanTukey is a chi-squared distance that empty cells do not upset.
func freemanTukey(counts, expected []float64) (sum float64) {
	for score, count := range counts {
		gap := math.Sqrt(count) - math.Sqrt(expected[score])
		sum += gap * gap
	}
	return sum
}

// largestGap is the Kolmogorov distance between two sets of counts with the same total.
func largestGap(a, b []float64) float64 {
	var ahead, largest float64
	for score := range a {
		ahead += a[score] - b[score]
		largest = max(largest, math.Abs(ahead))
	}
	return largest / floats.Sum(a)
}
