package chart

import (
	"image/color"
	"math"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"github.com/dinalens/dinalens/app/internal/i18n"
)

// Style says how a chart looks. The zero value is English, on white.
type Style struct {
	Language i18n.Language
	Dark     bool
	// Background, when set, replaces the plain light or dark one.
	Background color.Color
	// TextSize is in pixels at 96 dpi. Zero means 12.
	TextSize float64
}

func (s Style) fontSize() vg.Length {
	if s.TextSize == 0 {
		s.TextSize = 12
	}
	return vg.Length(s.TextSize) * vg.Inch / 96
}

type palette struct {
	paper, ink, faint, rule color.Color
	// bars and pale fill the inside and the outside of an interval.
	bars, pale color.Color
	accent     color.Color
	series     []color.Color
}

func rgb(hex uint32) color.Color {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

// palette takes its hues from Okabe and Ito's set, which stays distinct under
// the common kinds of colour blindness.
func (s Style) palette() palette {
	p := palette{
		paper: color.White, ink: rgb(0x1c2430), faint: rgb(0x586272), rule: rgb(0xe6e9ee),
		bars: rgb(0x5b9fd0), pale: rgb(0xc3dbee), accent: rgb(0xd55e00),
		series: []color.Color{rgb(0x0072b2), rgb(0xe69f00), rgb(0x009e73), rgb(0xcc79a7), rgb(0x56b4e9), rgb(0xd55e00)},
	}
	if s.Dark {
		p.paper, p.ink, p.faint, p.rule = rgb(0x20242c), rgb(0xe8ebf0), rgb(0xa5aebc), rgb(0x363c48)
		p.bars, p.pale, p.accent = rgb(0x3f8cc4), rgb(0x34546e), rgb(0xf5a742)
		p.series[0], p.series[4] = p.series[4], rgb(0xf0e442)
	}
	if s.Background != nil {
		p.paper = s.Background
	}
	return p
}

// roundTicks labels about five round values, with no minor ticks.
type roundTicks struct{ whole bool }

func (t roundTicks) Ticks(lo, hi float64) []plot.Tick {
	rough := (hi - lo) / 6
	if !(rough > 0) || math.IsInf(rough, 0) {
		return nil
	}
	unit := math.Pow(10, math.Floor(math.Log10(rough)))
	step := 10 * unit
	for _, multiple := range []float64{5, 2, 1} {
		if multiple*unit >= rough {
			step = multiple * unit
		}
	}
	if t.whole {
		step = max(step, 1)
	}
	decimals := max(0, int(math.Ceil(-math.Log10(step)-1e-9)))
	var ticks []plot.Tick
	first := math.Ceil(lo/step - 1e-9)
	for i := range 8 {
		value := (first + float64(i)) * step
		if value > hi+step*1e-9 {
			break
		}
		ticks = append(ticks, plot.Tick{Value: min(max(value, lo), hi), Label: strconv.FormatFloat(value, 'f', decimals, 64)})
	}
	return ticks
}
