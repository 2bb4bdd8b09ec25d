// Package chart draws results as plots, in the user's language, for the window,
// the workbook and the command line.
package chart

import (
	"bytes"
	"image"
	"image/png"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"

	"github.com/dinalens/dinalens/app/internal/i18n"
)

// Chart is a plot that can be drawn in any style and at any size, from any goroutine.
type Chart struct {
	title, xLabel, yLabel i18n.Message
	// fill adds the data, and the keys that explain them.
	fill func(*sheet)
}

// sheet is one drawing of a chart.
type sheet struct {
	*plot.Plot
	palette
	keys []key
}

// Image draws c on width x height pixels, of which scale make one pixel of a 96 dpi screen.
func (c *Chart) Image(s Style, width, height int, scale float64) image.Image {
	p := s.palette()
	canvas := vgimg.NewWith(
		vgimg.UseImage(image.NewRGBA(image.Rect(0, 0, max(width, 1), max(height, 1)))),
		vgimg.UseDPI(max(1, int(math.Round(96*scale)))))
	area := draw.New(canvas)
	area.SetColor(p.paper)
	area.Fill(area.Path())

	body := text.Style{Color: p.ink, Font: font.Font{Size: s.fontSize()}, Handler: lettering{s.Language}}
	margin := body.Font.Size * 0.8
	area = draw.Crop(area, margin, -1.5*margin, margin/2, -margin)
	if size := area.Size(); size.X < 10*margin || size.Y < 6*margin {
		return canvas.Image()
	}
	sheet := c.newSheet(s.Language, p, body)
	c.fill(sheet)
	area = drawTitle(area, body, s.Language.Say(c.title))
	area = drawKeys(area, body, s.Language, sheet.keys, c.title.IsZero())
	if area.Size().Y > 4*margin {
		sheet.Draw(area)
	}
	return canvas.Image()
}

// PNG encodes c for a space of width x height pixels at 96 dpi. The image has
// twice as many each way, so that it stays sharp in print.
func (c *Chart) PNG(s Style, width, height int) ([]byte, error) {
	var file bytes.Buffer
	err := png.Encode(&file, c.Image(s, 2*width, 2*height, 2))
	return file.Bytes(), err
}

func (c *Chart) newSheet(l i18n.Language, colors palette, body text.Style) *sheet {
	p := plot.New()
	p.BackgroundColor = nil
	p.TextHandler = body.Handler
	p.X.Label.Text, p.Y.Label.Text = l.Say(c.xLabel), l.Say(c.yLabel)
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		for _, label := range []*text.Style{&axis.Label.TextStyle, &axis.Tick.Label} {
			label.Color, label.Handler, label.Font.Size = colors.faint, body.Handler, body.Font.Size*0.95
		}
		axis.Padding = 0
		axis.Label.Padding = vg.Points(3)
		axis.Color, axis.Tick.Color = colors.faint, colors.faint
		axis.Tick.Length = vg.Points(3)
		axis.Tick.Marker = roundTicks{}
	}
	p.Y.Width, p.Y.Tick.Color = 0, colors.paper
	rules := plotter.NewGrid()
	rules.Vertical.Color, rules.Horizontal.Color = nil, colors.rule
	rules.Horizontal.Width = vg.Points(0.75)
	p.Add(rules)
	return &sheet{Plot: p, palette: colors}
}
