package ui

import (
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/dinalens/dinalens/app/internal/ui/kit"
	"github.com/dinalens/dinalens/assets"
)

var icon = fyne.NewStaticResource("icon.png", assets.Icon)

// toolIcons are a coin, a die and a pair of bars.
var toolIcons = []fyne.Resource{
	drawing("coin", "M12 2a10 10 0 1 1 0 20a10 10 0 1 1 0-20zM12 4a8 8 0 1 0 0 16a8 8 0 1 0 0-16zM12 6.5l1.6 3.6l3.9.4l-2.9 2.6l.8 3.8l-3.4-1.9l-3.4 1.9l.8-3.8l-2.9-2.6l3.9-.4z"),
	drawing("die", "M3 3h18v18h-18zM5 5v14h14v-14zM7 7h3v3h-3zM14 7h3v3h-3zM10.5 10.5h3v3h-3zM7 14h3v3h-3zM14 14h3v3h-3z"),
	drawing("bars", "M4 11h4v9h-4zM10 4h4v16h-4zM16 8h4v12h-4z"),
}

func drawing(name, path string) fyne.Resource {
	return fyne.NewStaticResource(name+".svg", []byte(`<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24" viewBox="0 0 24 24"><path d="`+path+`"/></svg>`))
}

func logo(size float32) fyne.CanvasObject {
	picture := canvas.NewImageFromResource(icon)
	picture.FillMode = canvas.ImageFillContain
	picture.SetMinSize(fyne.NewSquareSize(kit.Scaled(size)))
	return picture
}

func (w *Window) buildSidebar() fyne.CanvasObject {
	list := kit.Column(2, kit.Pad(kit.Gap, kit.Gap+kit.Tight, kit.Row(kit.Gap, logo(26), kit.Heading(Name).OneLine())))
	for p := range coinPage {
		list.Add(w.pageLink(p, stepBadge(p, p == w.page)))
	}
	list.Add(container.New(layout.NewCustomPaddedLayout(kit.Margin, kit.Tight, kit.Gap, 0), kit.Caption(w.T("window.tools")).OneLine()))
	for i, picture := range toolIcons {
		list.Add(w.pageLink(coinPage+page(i), badgeSized(widget.NewIcon(theme.NewColoredResource(picture, kit.ColorMuted)))))
	}
	gear := badgeSized(widget.NewIcon(theme.NewColoredResource(theme.SettingsIcon(), kit.ColorMuted)))
	preferences := w.link(kit.Row(kit.Gap, gear, kit.Text(w.T("prefs.title")).OneLine()), w.showPreferences)
	scroll := container.NewVScroll(list)
	background := canvas.NewRectangle(theme.Color(kit.ColorSidebar))
	return kit.Wide(172, container.NewStack(background, kit.Pad(kit.Gap, kit.Gap, kit.Fill(0, scroll, scroll, preferences))))
}

// link lays a button under content, which gives it hover, focus and the keyboard.
func (w *Window) link(content fyne.CanvasObject, tapped func()) *fyne.Container {
	return container.NewStack(w.Quiet("", nil, tapped), kit.Pad(kit.Gap, kit.Gap, content))
}

func (w *Window) pageLink(p page, badge fyne.CanvasObject) fyne.CanvasObject {
	name := kit.Text(w.T(pageNames[p]))
	if p == w.page {
		name = kit.Strong(name.Text()).Colored(theme.ColorNamePrimary)
	}
	text := kit.Column(0, name.OneLine())
	row := kit.Row(kit.Gap, badge, text, layout.NewSpacer())
	switch {
	case p == runPage && w.run.job.Running():
		text.Add(kit.Caption(w.T("window.running")).OneLine())
	case p == resultsPage && w.work.OutOfDate():
		text.Add(kit.Caption(w.T("window.out_of_date")).Colored(theme.ColorNameWarning).OneLine())
	case w.done(p):
		row.Add(widget.NewIcon(kit.Good.Icon()))
	}
	link := w.link(row, func() { w.show(p) })
	if p == w.page {
		return kit.Panel(link)
	}
	return link
}

// done reports whether a step has been completed for the exam as it now is.
func (w *Window) done(p page) bool {
	current := w.work.Result != nil && !w.work.OutOfDate()
	return p == examPage && w.ready() || p == runPage && current || p == exportPage && current && len(w.exported) > 0
}

func stepBadge(p page, current bool) fyne.CanvasObject {
	disc, number := canvas.NewCircle(nil), kit.Caption(strconv.Itoa(int(p)+1)).OneLine()
	if current {
		disc.FillColor = theme.Color(theme.ColorNamePrimary)
		number.Colored(theme.ColorNameForegroundOnPrimary)
	} else {
		disc.StrokeColor, disc.StrokeWidth = theme.Color(theme.ColorNameInputBorder), 1
	}
	return badgeSized(container.NewStack(disc, container.NewCenter(number)))
}

func badgeSized(content fyne.CanvasObject) fyne.CanvasObject {
	return container.NewGridWrap(fyne.NewSquareSize(kit.Scaled(22)), content)
}
