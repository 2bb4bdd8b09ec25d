package ui

import (
	"math"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/dinalens/dinalens/app/internal/analysis"
	"github.com/dinalens/dinalens/app/internal/exam"
	"github.com/dinalens/dinalens/app/internal/i18n"
	"github.com/dinalens/dinalens/app/internal/ui/kit"
)

var stageNames = map[analysis.Stage]string{
	analysis.WarmingUp: "run.warming_up", analysis.Sampling: "run.sampling",
	analysis.Checking: "run.checking", analysis.Scoring: "run.scoring",
}

func (w *Window) buildRun() fyne.CanvasObject {
	if !w.ready() && !w.run.job.Running() {
		return w.nothingYet(theme.MediaPlayIcon(), w.T("run.nothing"))
	}
	parts := []fyne.CanvasObject{w.heading("window.run", "run.intro")}
	switch {
	case w.run.job.Running():
		return form(append(parts, w.progressCard())...)
	case w.run.cancelled():
		parts = append(parts, kit.Banner(kit.Info, w.T("run.cancelled")))
	case w.run.err != nil:
		parts = append(parts, kit.Banner(kit.Serious, w.Lang.Error(w.run.err)))
	}
	parts = append(parts, kit.Card(w.T("run.next"), w.describePlan(w.work.Exam, w.work.Settings), kit.Row(kit.Gap, w.diagnoseButton())))
	if w.work.Result != nil {
		parts = append(parts, w.lastRunCard())
	}
	return form(parts...)
}

func (w *Window) describePlan(e *exam.Exam, s analysis.Settings) fyne.CanvasObject {
	plan, err := analysis.Plan(e, s)
	if err != nil {
		plan = i18n.M("run.see_settings")
	}
	return kit.Column(kit.Tight, kit.Text(w.Say(titleAndSize(e))), kit.Muted(w.Say(plan)))
}

func (w *Window) progressCard() fyne.CanvasObject {
	stage, remaining := kit.Heading("").OneLine(), kit.Muted("").OneLine()
	extended := kit.Banner(kit.Info, w.T("run.extended"))
	bars := make([]*kit.Meter, w.run.work.Settings.Chains)
	chains := kit.Column(kit.Gap)
	for i := range bars {
		bars[i] = kit.NewMeter()
		name := kit.Wide(88, kit.Text(w.T("run.chain", i18n.Int(i+1))).OneLine())
		chains.Add(kit.Stretch(kit.Gap, bars[i].Box, name, bars[i].Box))
	}
	cancel := w.Button(w.T("kit.cancel"), theme.MediaStopIcon(), w.run.job.Cancel)
	head := kit.Row(kit.Gap, stage, w.Help(kit.TermChain, kit.TermWarmup, kit.TermDraws, kit.TermConvergence), layout.NewSpacer(), remaining, cancel)
	w.run.showProgress = func() {
		p := w.run.progress
		stage.SetText(w.T(stageNames[p.Stage]))
		remaining.SetText("")
		if p.Remaining > 0 && p.Stage != analysis.Scoring {
			remaining.SetText(w.T("run.time_left", roughly(p.Remaining)))
		}
		for i, share := range p.Chains[:min(len(p.Chains), len(bars))] {
			bars[i].Set(share)
		}
		kit.SetVisible(extended, p.Extended)
		head.Refresh()
	}
	w.run.showProgress()
	return kit.Card("", head, chains, extended, widget.NewSeparator(), w.describePlan(w.run.work.Exam, w.run.work.Settings))
}

func (w *Window) lastRunCard() fyne.CanvasObject {
	r := w.work.Result
	length := w.T("run.length", i18n.Int(r.Used.Chains), i18n.Int(r.Used.Warmup), i18n.Int(r.Used.Draws), i18n.Float(r.Elapsed.Seconds(), 1))
	see := w.Button(w.T("run.see_results"), nil, func() { w.show(resultsPage) })
	return kit.Card(w.T("run.last"), kit.Column(kit.Tight, kit.Text(w.describeResult()), kit.Muted(length)), w.trustBanner(), kit.Row(kit.Gap, see))
}

func (w *Window) trustBanner() fyne.CanvasObject {
	r := w.work.Result
	switch {
	case r.Converged:
		return kit.Banner(kit.Good, w.Say(r.Trust.Message))
	case canRunLonger(r):
		return kit.Banner(kit.ToneOf(r.Trust.Severity), w.Say(r.Trust.Message), w.Button(w.T("run.longer"), nil, w.runLonger))
	default:
		return kit.Banner(kit.ToneOf(r.Trust.Severity), w.Say(r.Trust.Message))
	}
}

func (w *Window) describeResult() string {
	r := w.work.Result
	if late := len(r.Exam.Students) - r.Fitted; late > 0 {
		return w.T("late.included", i18n.Int(late), titleAndSize(r.Exam))
	}
	return w.Say(titleAndSize(r.Exam))
}

func sizeOf(e *exam.Exam) i18n.Message {
	return i18n.List(i18n.M("common.students", i18n.Int(len(e.Students))),
		i18n.M("common.questions", i18n.Int(len(e.Items))), i18n.M("common.skills", i18n.Int(len(e.Skills))))
}

func titleAndSize(e *exam.Exam) i18n.Message {
	if e.Title == "" {
		return sizeOf(e)
	}
	return i18n.M("window.title_and_size", i18n.Text(e.Title), sizeOf(e))
}

func roughly(d time.Duration) i18n.Message {
	if d < 90*time.Second {
		return i18n.M("run.seconds", i18n.Int(int(math.Ceil(d.Seconds()))))
	}
	return i18n.M("run.minutes", i18n.Int(int(math.Round(d.Minutes()))))
}
