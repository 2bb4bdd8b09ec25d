package ui

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"github.com/dinalens/dinalens/app/internal/ui/kit"
)

// toast shows a passing remark at the foot of the page.
type toast struct {
	env   *kit.Env
	layer *fyne.Container
	shown int
}

func newToast(env *kit.Env) *toast {
	return &toast{env: env, layer: container.NewVBox()}
}

func (t *toast) show(text string) {
	const lifetime = 5 * time.Second
	label := kit.Text(text).Centered().Colored(theme.ColorNameBackground)
	width := min(fyne.MeasureText(text, theme.TextSize(), fyne.TextStyle{}).Width/kit.Scaled(1)+3*kit.Loose, 720)
	pill := kit.Narrow(width, kit.Tinted(theme.ColorNameForeground, kit.Pad(kit.Loose, kit.Gap, label)))
	t.layer.Objects = []fyne.CanvasObject{layout.NewSpacer(), kit.Pad(kit.Margin, kit.Loose, kit.Column(0, pill))}
	t.layer.Refresh()
	t.shown++
	this := t.shown
	time.AfterFunc(lifetime, func() {
		t.env.Post(func() {
			if t.shown == this {
				t.layer.RemoveAll()
				t.layer.Refresh()
			}
		})
	})
}
