package chart

import (
	"github.com/dinalens/dinalens/app/internal/analysis"
	"github.com/dinalens/dinalens/app/internal/i18n"
)

// Coin shows the histogram of a coin's draws, which may still be empty, under the
// exact posterior and the prior.
func Coin(settings analysis.CoinSettings, h analysis.Histogram) *Chart {
	posterior := settings.Posterior()
	// After many flips the posterior is a sliver of 0 to 1, so the axis closes in on it.
	moments := posterior.Moments()
	lo, hi := moments.Mean-5*moments.SD, moments.Mean+5*moments.SD
	if len(h.Density) > 0 {
		lo, hi = min(lo, h.Min), max(hi, h.Max)
	}
	lo, hi = max(lo, 0), min(hi, 1)
	exact, prior := posterior.Curve(lo, hi), settings.Prior.Curve(lo, hi)
	title := i18n.M("chart.coin_title", i18n.Int(settings.Heads), i18n.Int(settings.Heads+settings.Tails))
	return &Chart{title: title, xLabel: i18n.M("chart.chance_of_heads"), yLabel: i18n.M("chart.density"), fill: func(s *sheet) {
		s.add(region{s.bars, bars(h, h.Min, h.Max)}, i18n.M("chart.sampled"))
		s.add(curve{stroke{Color: s.accent, Width: 2}, exact}, i18n.M("chart.exact"))
		s.add(curve{stroke{Color: s.ink, Width: 1.2, Dashes: dashed}, prior}, i18n.M("chart.prior"))
		span(&s.X, 0, lo, hi)
		// A stuck chain's spike is cut off before it flattens the exact curve.
		peak := crest(exact, posterior)
		s.rise(max(1.1*peak, min(tallest(h.Density), 6*peak)))
	}}
}
