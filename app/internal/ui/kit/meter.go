package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/dinalens/dinalens/app/internal/i18n"
)

// Meter is a slim progress bar with its percentage beside it. Put its Box on the screen.
type Meter struct {
	Box     *fyne.Container
	bar     *fyne.Container
	percent *Label
}

// NewMeter returns a meter at zero.
func NewMeter() *Meter {
	track, fill := canvas.NewRectangle(theme.Color(theme.ColorNameButton)), canvas.NewRectangle(theme.Color(theme.ColorNamePrimary))
	track.CornerRadius, fill.CornerRadius = meterHeight/2, meterHeight/2
	m := &Meter{bar: container.New(meterLayout(0), track, fill), percent: Muted("0%").OneLine()}
	m.Box = Stretch(Gap+Tight, m.bar, m.bar, Wide(40, m.percent))
	return m
}

// Set shows a share from 0 to 1.
func (m *Meter) Set(share float64) {
	m.bar.Layout = meterLayout(share)
	m.bar.Refresh()
	m.percent.SetText(i18n.Percent(share).Text)
}

const meterHeight = 8

// meterLayout is the share of the track that is filled.
type meterLayout float32

func (meterLayout) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(80, meterHeight) }

func (share meterLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	objects[0].Resize(size)
	objects[1].Resize(fyne.NewSize(size.Width*float32(share), size.Height))
}

// slimLayout makes one of Fyne's bars as slim as a Meter.
type slimLayout struct{ meterLayout }

func (slimLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	objects[0].Resize(fyne.NewSize(size.Width, meterHeight))
}
