package chart

import (
	"github.com/dinalens/dinalens/app/internal/analysis"
	"github.com/dinalens/dinalens/app/internal/i18n"
)

// ScoreCount is the number of students with one total score: as observed, and as
// the model predicts it, with a 95% interval.
type ScoreCount struct{ Observed, Predicted, Lower, Upper float64 }

// Scores sets the observed distribution of total scores against the predicted
// one. counts has an entry per score, from zero.
func Scores(counts []ScoreCount) *Chart {
	var columns, predicted, lower, upper []analysis.Point
	peak := 0.0
	for score, c := range counts {
		x := float64(score)
		left, right := x-0.38, x+0.38
		columns = append(columns, []analysis.Point{{X: left}, {X: left, Y: c.Observed}, {X: right, Y: c.Observed}, {X: right}}...)
		predicted = append(predicted, analysis.Point{X: x, Y: c.Predicted})
		lower, upper = append(lower, analysis.Point{X: x, Y: c.Lower}), append(upper, analysis.Point{X: x, Y: c.Upper})
		peak = max(peak, tallest([]float64{c.Observed, c.Upper}))
	}
	return &Chart{xLabel: i18n.M("chart.score"), yLabel: i18n.M("chart.students"), fill: func(s *sheet) {
		s.add(region{s.bars, columns}, i18n.M("chart.observed"))
		s.add(curve{stroke{Color: s.accent, Width: 2}, predicted}, i18n.M("chart.predicted"))
		s.add(curve{stroke{Color: s.ink, Width: 1, Dashes: dotted}, lower}, i18n.M("chart.predicted_range"))
		s.add(curve{stroke{Color: s.ink, Width: 1, Dashes: dotted}, upper}, i18n.Message{})
		span(&s.X, 0, -0.5, float64(len(counts))-0.5)
		s.rise(peak)
		s.X.Tick.Marker, s.Y.Tick.Marker = roundTicks{whole: true}, roundTicks{whole: true}
	}}
}
