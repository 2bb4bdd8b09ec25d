package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/dinalens/dinalens/app/internal/analysis"
	"github.com/dinalens/dinalens/app/internal/ui/kit"
)

// pageWidth keeps the lines of a form short enough to read in a wide window.
const pageWidth = 1040

// settingsStep is the state of the Settings page.
type settingsStep struct {
	advanced bool
	// fields holds the page's number fields, whose text may not be valid yet.
	fields []*kit.NumberField
	plan   *fyne.Container
	// updates are run after every change of the settings.
	updates []func()
}

// choiceText holds the catalogue keys of a choice's name and explanation.
type choiceText struct{ name, about string }

var (
	modelTexts = map[analysis.Model]choiceText{
		analysis.DINA:    {"settings.dina", "settings.dina_about"},
		analysis.DINO:    {"settings.dino", "settings.dino_about"},
		analysis.Weights: {"settings.weights", "settings.weights_about"},
		analysis.Blend:   {"settings.blend", "settings.blend_about"},
	}
	structureTexts = map[analysis.Structure]choiceText{
		analysis.AutoStructure: {"settings.auto", "settings.auto_structure_about"},
		analysis.Linked:        {"settings.linked", "settings.linked_about"},
		analysis.Free:          {"settings.free", "settings.free_about"},
		analysis.Equal:         {"settings.equal", "settings.equal_about"},
	}
	samplerTexts = map[analysis.Sampler]choiceText{
		analysis.AutoSampler: {"settings.auto", "settings.auto_sampler_about"},
		analysis.NUTS:        {"settings.nuts", "settings.nuts_about"},
		analysis.Gibbs:       {"settings.gibbs", "settings.gibbs_about"},
	}
)

func (w *Window) buildSettings() fyne.CanvasObject {
	s := &w.work.Settings
	w.settings = settingsStep{advanced: w.settings.advanced, plan: container.NewStack()}
	reset := w.Button(w.T("settings.reset_all"), theme.ContentUndoIcon(), func() {
		*s = analysis.Defaults()
		w.changed()
		w.show(settingsPage)
	})
	w.onSettings(func() { kit.SetEnabled(reset, *s != analysis.Defaults()) })
	w.onSettings(w.showPlan)
	choices := container.New(columns{},
		choice(w, kit.NewTerm("settings.model", "settings.model_help"), analysis.Models(), modelTexts, &s.Model, false),
		choice(w, kit.NewTerm("settings.structure", "settings.structure_help"), analysis.Structures(), structureTexts, &s.Structure, true),
		choice(w, kit.NewTerm("settings.sampler", "settings.sampler_help"), analysis.Samplers(), samplerTexts, &s.Sampler, true),
	)
	return form(w.heading("window.settings", "settings.intro", reset), kit.Card("", choices, w.settings.plan), w.advancedCard())
}

func form(parts ...fyne.CanvasObject) fyne.CanvasObject {
	return kit.Page(kit.Narrow(pageWidth, kit.Column(kit.Loose, parts...)))
}

func (w *Window) heading(titleKey, introKey string, actions ...fyne.CanvasObject) fyne.CanvasObject {
	text := kit.Column(kit.Tight, kit.Title(w.T(titleKey)), kit.Muted(w.T(introKey)))
	return kit.Stretch(kit.Loose, text, append([]fyne.CanvasObject{text}, actions...)...)
}

// onSettings runs update now and after every change of the settings.
func (w *Window) onSettings(update func()) {
	w.settings.updates = append(w.settings.updates, update)
	update()
}

func (w *Window) settingsChanged() {
	for _, update := range w.settings.updates {
		update()
	}
	w.changed()
}

func (w *Window) showPlan() {
	kit.SetVisible(w.settings.plan, w.ready())
	if !w.ready() {
		return
	}
	if plan, err := analysis.Plan(w.work.Exam, w.work.Settings); err != nil {
		replace(w.settings.plan, kit.Banner(kit.Serious, w.Lang.Error(err)))
	} else {
		replace(w.settings.plan, kit.Banner(kit.Info, w.Say(plan)))
	}
}

// choice is a drop-down list over the explanation of what is chosen. The tutorial
// models fix some choices themselves.
func choice[T comparable](w *Window, term kit.Term, values []T, texts map[T]choiceText, value *T, fixedByTutorials bool) fyne.CanvasObject {
	about := kit.Muted("")
	list := kit.Choose(values, func(v T) string { return w.T(texts[v].name) }, *value, func(v T) {
		*value = v
		w.settingsChanged()
	})
	w.onSettings(func() {
		fixed := fixedByTutorials && w.work.Settings.Model.IsTutorial()
		kit.SetEnabled(list, !fixed)
		if fixed {
			about.SetText(w.T("settings.fixed_by_model"))
		} else {
			about.SetText(w.T(texts[*value].about))
		}
	})
	return kit.Column(kit.Tight, w.WithHelp(kit.Strong(w.TermName(term)), term), list, about)
}

func (w *Window) advancedCard() fyne.CanvasObject {
	fields := w.advancedFields()
	toggle := w.Quiet(w.T("settings.advanced"), nil, nil)
	toggle.Alignment = widget.ButtonAlignLeading
	card := kit.Panel(kit.Column(0,
		kit.Pad(kit.Gap, kit.Gap, kit.Row(kit.Gap, toggle, kit.Muted(w.T("settings.advanced_about")).OneLine(), layout.NewSpacer())), fields))
	arrange := func() {
		kit.SetVisible(fields, w.settings.advanced)
		if w.settings.advanced {
			toggle.SetIcon(theme.MenuDropDownIcon())
		} else {
			toggle.SetIcon(theme.MenuExpandIcon())
		}
	}
	toggle.OnTapped = func() {
		w.settings.advanced = !w.settings.advanced
		arrange()
		w.body.Refresh()
	}
	arrange()
	return card
}

// columns sets objects side by side in equal widths, with their tops in line.
type columns struct{}

func (columns) MinSize(objects []fyne.CanvasObject) fyne.Size {
	var widest fyne.Size
	for _, o := range objects {
		widest = widest.Max(o.MinSize())
	}
	return fyne.NewSize((widest.Width+kit.Margin)*float32(len(objects))-kit.Margin, widest.Height)
}

func (columns) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	pitch := (size.Width + kit.Margin) / float32(len(objects))
	for i, o := range objects {
		o.Move(fyne.NewPos(float32(i)*pitch, 0))
		o.Resize(fyne.NewSize(pitch-kit.Margin, size.Height))
	}
}
