package board

import (
	"fyne.io/fyne/v2"

	"github.com/dinalens/dinalens/app/internal/analysis"
	"github.com/dinalens/dinalens/app/internal/ui/kit"
)

// Trust is the banner that says whether a run can be relied on.
func Trust(env *kit.Env, t analysis.Trust, actions ...fyne.CanvasObject) fyne.CanvasObject {
	tone := kit.ToneOf(t.Severity)
	if tone == kit.Info {
		tone = kit.Good
	}
	return kit.Banner(tone, env.Say(t.Message), actions...)
}

// Warning is the banner of one warning.
func Warning(env *kit.Env, w analysis.Warning, actions ...fyne.CanvasObject) fyne.CanvasObject {
	return kit.Banner(kit.ToneOf(w.Severity), env.Say(w.Message), actions...)
}
