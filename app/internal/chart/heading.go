package chart

import (
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/dinalens/dinalens/app/internal/i18n"
)

// cornerRoom, in ems, is kept free at the top right for the window's save button.
const cornerRoom = 4.5

// key explains one mark. Keys stand above the plot, where they hide no data.
type key struct {
	label i18n.Message
	mark  plot.Thumbnailer
}

// drawTitle writes title at the top of area and returns the rest of it.
func drawTitle(area draw.Canvas, style text.Style, title string) draw.Canvas {
	if title == "" {
		return area
	}
	style.Font.Size *= 1.15
	style.YAlign = text.YTop
	letters := []rune(strings.Join(strings.Fields(title), " "))
	title = string(letters)
	room := area.Size().X - cornerRoom*style.Font.Size
	for width := style.Width(title); width > room && len(letters) > 1; width = style.Width(title) {
		letters = letters[:max(0, min(len(letters)-1, int(vg.Length(len(letters))*room/width)))]
		title = string(letters) + "…"
	}
	area.FillText(style, vg.Point{X: area.Min.X, Y: area.Max.Y + 0.2*style.Font.Size}, title)
	return draw.Crop(area, 0, 0, 0, -1.6*style.Font.Size)
}

// drawKeys flows keys across the top of area and returns the rest of it.
func drawKeys(area draw.Canvas, style text.Style, l i18n.Language, keys []key, atTop bool) draw.Canvas {
	if len(keys) == 0 {
		return area
	}
	em := style.Font.Size
	style.YAlign = text.YCenter
	at := vg.Point{X: area.Min.X, Y: area.Max.Y - 0.6*em}
	right := area.Max.X
	if atTop {
		right -= cornerRoom * em
	}
	for _, k := range keys {
		label := l.Say(k.label)
		width := 1.9*em + style.Width(label)
		if at.X > area.Min.X && at.X+width > right {
			right = area.Max.X
			at = vg.Point{X: area.Min.X, Y: at.Y - 1.4*em}
		}
		k.mark.Thumbnail(&draw.Canvas{Canvas: area.Canvas, Rectangle: vg.Rectangle{
			Min: vg.Point{X: at.X, Y: at.Y - 0.4*em}, Max: vg.Point{X: at.X + 1.5*em, Y: at.Y + 0.4*em},
		}})
		area.FillText(style, vg.Point{X: at.X + 1.9*em, Y: at.Y + 0.2*em}, label)
		at.X += width + 0.9*em
	}
	area.Max.Y = at.Y - 1.3*em
	return area
}
