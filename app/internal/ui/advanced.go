package ui

import (
	"cmp"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/dinalens/dinalens/app/internal/analysis"
	"github.com/dinalens/dinalens/app/internal/i18n"
	"github.com/dinalens/dinalens/app/internal/ui/kit"
)

// maxSeed is the largest that a number field holds exactly, rounded down to a power of ten.
const maxSeed = 1e15

func (w *Window) advancedFields() fyne.CanvasObject {
	s, usual, automatic := &w.work.Settings, analysis.Defaults(), w.T("settings.auto")
	counts := container.New(columns{},
		count(w, "settings.chains", "settings.chains_about", kit.TermChain, &s.Chains, usual.Chains,
			kit.Number{Min: 1, Max: analysis.MaxChains, Whole: true}),
		count(w, "settings.warmup", "settings.warmup_about", kit.TermWarmup, &s.Warmup, usual.Warmup,
			kit.Number{Min: 1, Max: analysis.MaxSteps, Whole: true, Blank: automatic}),
		count(w, "settings.draws", "settings.draws_about", kit.TermDraws, &s.Draws, usual.Draws,
			kit.Number{Min: analysis.MinDraws, Max: analysis.MaxSteps, Whole: true, Blank: automatic}),
		count(w, "settings.seed", "settings.seed_about", kit.TermSeed, &s.Seed, usual.Seed,
			kit.Number{Max: max(maxSeed, float64(s.Seed)), Whole: true}),
	)
	priors := container.New(columns{},
		w.prior("settings.slip_prior", "settings.slip_prior_about", kit.TermSlip, &s.SlipPrior),
		w.prior("settings.guess_prior", "settings.guess_prior_about", kit.TermGuess, &s.GuessPrior),
	)
	return container.New(layout.NewCustomPaddedLayout(0, kit.Loose, kit.Loose, kit.Loose),
		kit.Column(kit.Gap+kit.Tight, counts, widget.NewSeparator(), priors))
}

// settingField is a number field that stops a run while its text is not valid.
func (w *Window) settingField(rule kit.Number, value float64, set func(float64)) *kit.NumberField {
	field := w.NumberField(rule, value, func(v float64) {
		set(v)
		w.settingsChanged()
	})
	w.settings.fields = append(w.settings.fields, field)
	return field
}

// invalidField returns a field on show whose text is refused, or nil.
func (w *Window) invalidField() *kit.NumberField {
	for _, field := range w.settings.fields {
		if w.page == settingsPage && w.settings.advanced && field.Err() != nil {
			return field
		}
	}
	return nil
}

// settingHead is a setting's name, its help and the button that resets it.
func (w *Window) settingHead(nameKey string, reset func(), terms ...kit.Term) fyne.CanvasObject {
	undo := w.Quiet("", theme.NewColoredResource(theme.ContentUndoIcon(), kit.ColorMuted), reset)
	return kit.Row(0, w.WithHelp(kit.Strong(w.T(nameKey)), terms...), layout.NewSpacer(), undo)
}

func count[T int | uint64](w *Window, nameKey, aboutKey string, term kit.Term, value *T, usual T, rule kit.Number) fyne.CanvasObject {
	field := w.settingField(rule, float64(*value), func(v float64) { *value = T(v) })
	head := w.settingHead(nameKey, func() { field.Set(float64(usual)) }, term)
	return kit.Column(kit.Tight, head, field.Box, kit.Caption(w.T(aboutKey)))
}

// prior shows a Beta prior's two numbers beside its curve. While it is unset, it
// follows the model's default.
func (w *Window) prior(nameKey, aboutKey string, term kit.Term, prior *analysis.Prior) fyne.CanvasObject {
	inForce := func() analysis.Prior { return cmp.Or(*prior, w.work.Settings.Model.DefaultPrior()) }
	rule := kit.Number{Min: analysis.MinPriorShape, Max: analysis.MaxPriorShape}
	a := w.settingField(rule, inForce().A, func(v float64) { *prior = analysis.Prior{A: v, B: inForce().B} })
	b := w.settingField(rule, inForce().B, func(v float64) { *prior = analysis.Prior{A: inForce().A, B: v} })
	curve, summary := container.NewStack(), kit.Caption("")
	var drawn analysis.Prior
	w.onSettings(func() {
		if drawn == inForce() {
			return
		}
		drawn = inForce()
		if *prior == (analysis.Prior{}) {
			a.Show(drawn.A)
			b.Show(drawn.B)
		}
		moments := drawn.Moments()
		summary.SetText(w.T(aboutKey, i18n.Percent(moments.Mean), i18n.Percent(moments.Lower), i18n.Percent(moments.Upper)))
		replace(curve, w.priorCurve(drawn))
	})
	reset := func() {
		*prior, drawn = analysis.Prior{}, analysis.Prior{}
		w.settingsChanged()
	}
	shapes := kit.Column(kit.Gap,
		kit.Stretch(kit.Gap, a.Box, kit.Text("A").OneLine(), a.Box), kit.Stretch(kit.Gap, b.Box, kit.Text("B").OneLine(), b.Box))
	return kit.Column(kit.Tight, w.settingHead(nameKey, reset, term, kit.TermPrior), kit.Stretch(kit.Loose, curve, shapes, curve), summary)
}
