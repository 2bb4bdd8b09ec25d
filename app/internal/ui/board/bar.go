package board

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/dinalens/dinalens/app/internal/ui/kit"
)

// Bar draws a share from 0 to 1.
func Bar(share float64, fill fyne.ThemeColorName) fyne.CanvasObject {
	return IntervalBar(share, math.NaN(), math.NaN(), fill)
}

// IntervalBar draws a share with a whisker over its interval, unless that is NaN.
func IntervalBar(share, lower, upper float64, fill fyne.ThemeColorName) fyne.CanvasObject {
	b := bar{share, lower, upper}
	parts := []fyne.ThemeColorName{kit.ColorUnclearTint, fill, theme.ColorNameForeground, theme.ColorNameForeground, theme.ColorNameForeground}
	if math.IsNaN(lower + upper) {
		parts = parts[:2]
	}
	drawing := container.New(b)
	for i, name := range parts {
		part := canvas.NewRectangle(theme.Color(name))
		if i < 2 {
			part.CornerRadius = 3
		}
		drawing.Objects = append(drawing.Objects, part)
	}
	return drawing
}

type bar struct{ share, lower, upper float64 }

func (bar) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(40, kit.Scaled(14)) }

func (b bar) Layout(parts []fyne.CanvasObject, size fyne.Size) {
	x := func(share float64) float32 {
		if math.IsNaN(share) {
			return 0
		}
		return float32(min(max(share, 0), 1)) * size.Width
	}
	thick := kit.Scaled(14)
	spans := [][3]float32{
		{0, size.Width, thick}, {0, x(b.share), thick},
		{x(b.lower), x(b.upper), 1.5}, {x(b.lower), x(b.lower) + 1.5, thick - 6}, {x(b.upper) - 1.5, x(b.upper), thick - 6},
	}
	for i, part := range parts {
		left, right, height := spans[i][0], spans[i][1], spans[i][2]
		part.Move(fyne.NewPos(left, (size.Height-height)/2))
		part.Resize(fyne.NewSize(right-left, height))
	}
}
