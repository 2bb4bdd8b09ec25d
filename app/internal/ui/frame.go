package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/dinalens/dinalens/app/internal/i18n"
	"github.com/dinalens/dinalens/app/internal/ui/kit"
)

// page is one of the five steps, or a tool.
type page int

const (
	examPage page = iota
	settingsPage
	runPage
	resultsPage
	exportPage
	coinPage
	simulatorPage
	comparePage
	pageCount
)

var pageNames = [pageCount]string{
	"window.exam", "window.settings", "window.run", "window.results", "window.export",
	"window.coin", "window.simulator", "window.compare",
}

// show builds a page from the present state and turns to it.
func (w *Window) show(p page) {
	w.page = p
	if !w.HasDialog() {
		w.Window.Canvas().Unfocus()
	}
	w.body.Objects = nil
	w.refreshFrame()
	replace(w.body, w.content(p))
}

// refreshPage builds the page anew if it is one of pages.
func (w *Window) refreshPage(pages ...page) {
	for _, p := range pages {
		if p == w.page {
			w.show(p)
		}
	}
}

func (w *Window) refreshFrame() {
	w.Window.SetTitle(w.title())
	replace(w.sidebar, w.buildSidebar())
	replace(w.footer, w.buildFooter())
	w.refreshOutOfDate()
	// The footer comes and goes. Refresh would also redraw the page.
	w.main.Layout.Layout(w.main.Objects, w.main.Size())
}

func replace(holder *fyne.Container, content fyne.CanvasObject) {
	holder.Objects = []fyne.CanvasObject{content}
	holder.Refresh()
}

func (w *Window) content(p page) fyne.CanvasObject {
	switch p {
	case settingsPage:
		return w.buildSettings()
	case runPage:
		return w.buildRun()
	case resultsPage:
		return w.withResult(w.screens.results.Build)
	case exportPage:
		return w.withResult(w.buildExport)
	default:
		return w.screenContent(p)
	}
}

// withResult builds a page that needs a result, under a banner if that is out of date.
func (w *Window) withResult(build func() fyne.CanvasObject) fyne.CanvasObject {
	if w.work.Result == nil {
		return w.nothingYet(theme.GridIcon(), w.T("window.no_result"))
	}
	content := build()
	return kit.Fill(-kit.Gap, content, w.outOfDate, content)
}

// refreshOutOfDate fills the banner that stands over a result that is out of date.
func (w *Window) refreshOutOfDate() {
	if kit.SetVisible(w.outOfDate, w.work.OutOfDate()); !w.outOfDate.Visible() {
		return
	}
	why := w.T("window.settings_changed")
	if w.work.ExamChanged() {
		why = w.T("window.exam_changed", i18n.Text(w.work.Result.Exam.Title))
	}
	again := w.Button(w.T("run.again"), theme.ViewRefreshIcon(), w.diagnose)
	replace(w.outOfDate, kit.Pad(kit.Margin, kit.Gap, kit.Banner(kit.Caution, why, again)))
}

// nothingYet fills a page that has nothing to show, and leads to what is missing.
func (w *Window) nothingYet(icon fyne.Resource, heading string) fyne.CanvasObject {
	toExam := w.Primary(w.T("window.go_to_exam"), nil, func() { w.show(examPage) })
	switch {
	case w.work.Exam == nil:
		return kit.Empty(icon, heading, w.T("window.need_exam"), toExam)
	case !w.ready():
		return kit.Empty(icon, heading, w.T("window.need_skills"), toExam)
	default:
		return kit.Empty(icon, heading, w.T("window.need_run"), w.diagnoseButton())
	}
}

func (w *Window) diagnoseButton() *kit.Button {
	return w.Primary(w.T("run.diagnose"), theme.MediaPlayIcon(), w.diagnose)
}

// buildFooter returns the strip that leads on from the page.
func (w *Window) buildFooter() fyne.CanvasObject {
	var buttons []fyne.CanvasObject
	var remark string
	w.next = nil
	switch {
	case w.page <= settingsPage && w.work.Exam != nil:
		w.next = w.diagnoseButton()
		kit.SetEnabled(w.next, w.ready())
		if remark = w.T("window.need_skills"); w.ready() {
			remark = w.Say(sizeOf(w.work.Exam))
		}
		if w.page == examPage {
			buttons = append(buttons, w.Button(w.T("window.settings"), theme.SettingsIcon(), func() { w.show(settingsPage) }))
		}
	case w.page == resultsPage && w.work.Result != nil:
		w.next = w.Primary(w.T("window.export"), theme.NavigateNextIcon(), func() { w.show(exportPage) })
		w.next.IconPlacement = widget.ButtonIconTrailingText
		remark = w.describeResult()
		buttons = append(buttons, w.Button(w.T("late.add"), theme.ContentAddIcon(), w.addLateSitters))
	case w.page == exportPage && w.work.Result != nil:
		w.next = w.Primary(w.T("export.save"), theme.DocumentSaveIcon(), w.exportWorkbook)
		remark = w.describeResult()
	default:
		return kit.Column(0)
	}
	label := kit.Muted(remark).Truncated()
	row := kit.Stretch(kit.Gap, label, append(append([]fyne.CanvasObject{label}, buttons...), w.next)...)
	surface := canvas.NewRectangle(theme.Color(kit.ColorSurface))
	return container.NewStack(surface, kit.Column(0, widget.NewSeparator(), kit.Pad(kit.Margin, kit.Gap, row)))
}

// frameLayout puts the sidebar, which is second so that Tab reaches the page first,
// to the left of the page.
type frameLayout struct{}

func (frameLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	main, sidebar := objects[0].MinSize(), objects[1].MinSize()
	return fyne.NewSize(sidebar.Width+main.Width, max(sidebar.Height, main.Height))
}

func (frameLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	main, sidebar := objects[0], objects[1]
	width := sidebar.MinSize().Width
	sidebar.Resize(fyne.NewSize(width, size.Height))
	main.Move(fyne.NewPos(width, 0))
	main.Resize(fyne.NewSize(size.Width-width, size.Height))
}
