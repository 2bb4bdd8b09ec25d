package grid

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
)

// pen draws a frame back to front, reusing the last frame's canvas objects.
type pen struct {
	layer                *fyne.Container
	boxes                []*canvas.Rectangle
	texts                []*canvas.Text
	usedBoxes, usedTexts int
}

func newPen() *pen { return &pen{layer: container.NewWithoutLayout()} }

func (p *pen) begin() { p.usedBoxes, p.usedTexts, p.layer.Objects = 0, 0, p.layer.Objects[:0] }

func (p *pen) place(o fyne.CanvasObject, at fyne.Position, size fyne.Size) {
	o.Move(at)
	o.Resize(size)
	p.layer.Objects = append(p.layer.Objects, o)
}

func (p *pen) box(at fyne.Position, size fyne.Size, fill color.Color) *canvas.Rectangle {
	if p.usedBoxes == len(p.boxes) {
		p.boxes = append(p.boxes, &canvas.Rectangle{})
	}
	box := p.boxes[p.usedBoxes]
	p.usedBoxes++
	box.FillColor, box.StrokeColor, box.StrokeWidth = fill, nil, 0
	p.place(box, at, size)
	return box
}

func (p *pen) frame(at fyne.Position, size fyne.Size, fill, edge color.Color, width float32) {
	box := p.box(at, size, fill)
	box.StrokeColor, box.StrokeWidth = edge, width
}

// text writes one line, centred between the top and bottom of its space.
func (p *pen) text(at fyne.Position, size fyne.Size, line string, f face, align fyne.TextAlign, ink color.Color) {
	if line == "" {
		return
	}
	if p.usedTexts == len(p.texts) {
		p.texts = append(p.texts, &canvas.Text{})
	}
	text := p.texts[p.usedTexts]
	p.usedTexts++
	text.Text, text.TextSize, text.TextStyle.Bold, text.Alignment, text.Color = line, f.size, f.bold, align, ink
	height := text.MinSize().Height
	p.place(text, at.AddXY(0, whole((size.Height-height)/2)), fyne.NewSize(size.Width, height))
}
