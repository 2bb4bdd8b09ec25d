package results

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/dinalens/dinalens/app/internal/analysis"
	"github.com/dinalens/dinalens/app/internal/ui/board"
	"github.com/dinalens/dinalens/app/internal/ui/kit"
)

func (v *View) setCriteria(c analysis.Criteria) {
	r, err := v.result.WithCriteria(c)
	if v.env.ShowError(err); err == nil {
		v.change(r)
	}
}

func (v *View) thresholdsButton() fyne.CanvasObject {
	return v.env.Quiet(v.env.T("results.thresholds"), theme.SettingsIcon(), v.askForThresholds)
}

func (v *View) askForThresholds() {
	env, criteria := v.env, v.result.Criteria
	percent := func(share float64) float64 { return math.Round(1e4*share) / 100 }
	mastered := env.NumberField(kit.Number{Min: 50, Max: 99.9}, percent(criteria.Mastered), func(x float64) { criteria.Mastered = x / 100 })
	notYet := env.NumberField(kit.Number{Min: 0.1, Max: 50}, percent(criteria.NotYet), func(x float64) { criteria.NotYet = x / 100 })
	reset := env.Quiet(env.T("results.usual_thresholds"), theme.ViewRefreshIcon(), func() {
		mastered.Set(percent(analysis.DefaultCriteria().Mastered))
		notYet.Set(percent(analysis.DefaultCriteria().NotYet))
	})
	fields := board.Columns(kit.Loose, nil,
		kit.Field(env.T("results.mastered_from"), mastered.Box, ""), kit.Field(env.T("results.not_yet_up_to"), notYet.Box, ""))
	d := env.NewDialog(env.T("results.thresholds_title"),
		kit.Column(board.Space, kit.Text(env.T("results.thresholds_about")), board.Tall(84, fields), kit.Row(0, reset)))
	d.First = mastered.Entry
	d.AddCancel()
	accept := func() {
		if mastered.Err() == nil && notYet.Err() == nil {
			d.Close()
			v.setCriteria(criteria)
		}
	}
	d.AddPrimary(env.T("results.apply"), nil).OnTapped = accept
	mastered.Entry.OnSubmitted = func(string) { accept() }
	notYet.Entry.OnSubmitted = mastered.Entry.OnSubmitted
	d.Show()
}
