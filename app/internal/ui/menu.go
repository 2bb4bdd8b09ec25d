package ui

import (
	"path/filepath"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/dinalens/dinalens/app/internal/ui/kit"
)

func (w *Window) menu() *fyne.MainMenu {
	line := fyne.NewMenuItemSeparator
	quit := withKey(fyne.NewMenuItem(w.T("menu.quit"), w.quit), fyne.KeyQ)
	quit.IsQuit = true
	saveAs := w.item("menu.save_as", func() { w.saveAs(func() {}) })
	saveAs.Shortcut = &desktop.CustomShortcut{KeyName: fyne.KeyS, Modifier: fyne.KeyModifierShortcutDefault | fyne.KeyModifierShift}
	clipboard := w.app.Clipboard()
	return fyne.NewMainMenu(
		fyne.NewMenu(w.T("menu.file"),
			withKey(w.item("menu.new", w.newProject), fyne.KeyN),
			withKey(w.item("menu.open", w.chooseFile), fyne.KeyO),
			w.recentMenu(),
			w.item("menu.example", w.tryExample),
			line(),
			withKey(w.item("menu.save", func() { w.save(func() {}) }), fyne.KeyS),
			saveAs,
			withKey(w.item("menu.export", w.exportWorkbook), fyne.KeyE),
			line(),
			withKey(w.item("menu.preferences", w.showPreferences), fyne.KeyComma),
			line(),
			quit,
		),
		fyne.NewMenu(w.T("menu.edit"),
			w.editItem("menu.undo", &fyne.ShortcutUndo{}, w.undo),
			line(),
			w.editItem("menu.cut", &fyne.ShortcutCut{Clipboard: clipboard}, nil),
			w.editItem("menu.copy", &fyne.ShortcutCopy{Clipboard: clipboard}, nil),
			w.editItem("menu.paste", &fyne.ShortcutPaste{Clipboard: clipboard}, w.paste),
			w.editItem("menu.select_all", &fyne.ShortcutSelectAll{}, nil),
			line(),
			withKey(w.item("menu.find", w.find), fyne.KeyF),
		),
		w.viewMenu(),
		fyne.NewMenu(w.T("menu.analysis"),
			withKey(w.item("run.diagnose", w.diagnose), fyne.KeyR),
			withKey(w.item("menu.stop", func() { w.run.job.Cancel() }), fyne.KeyPeriod),
			line(),
			withKey(w.item("late.add", w.addLateSitters), fyne.KeyL),
			w.item("late.remove", w.removeLateSitters),
		),
		fyne.NewMenu(w.T("menu.help"),
			w.item("about.start", w.showGettingStarted),
			w.item("term.title", func() { w.Explain(kit.Terms()...) }),
			line(),
			w.item("about.title", w.showAbout),
		),
	)
}

// item is a command that waits while a dialog is open, since shortcuts reach past dialogs.
func (w *Window) item(key string, action func()) *fyne.MenuItem {
	return fyne.NewMenuItem(w.T(key), func() {
		if !w.HasDialog() {
			action()
		}
	})
}

func withKey(item *fyne.MenuItem, key fyne.KeyName) *fyne.MenuItem {
	item.Shortcut = &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault}
	return item
}

// editItem passes a shortcut to the field or table that has the focus. With none,
// it calls onExamPage, if that is set and the page is on show.
func (w *Window) editItem(key string, shortcut fyne.Shortcut, onExamPage func()) *fyne.MenuItem {
	item := fyne.NewMenuItem(w.T(key), func() {
		focused := w.Window.Canvas().Focused()
		_, typing := focused.(interface{ SelectedText() string })
		if onExamPage != nil && !typing && w.page == examPage && !w.HasDialog() {
			onExamPage()
		} else if target, ok := focused.(fyne.Shortcutable); ok {
			target.TypedShortcut(shortcut)
		}
	})
	item.Shortcut = shortcut
	return item
}

func (w *Window) viewMenu() *fyne.Menu {
	menu := fyne.NewMenu(w.T("menu.view"))
	for p := range pageCount {
		if p == coinPage {
			menu.Items = append(menu.Items, fyne.NewMenuItemSeparator())
		}
		menu.Items = append(menu.Items, withKey(w.item(pageNames[p], func() { w.show(p) }), fyne.KeyName(strconv.Itoa(int(p)+1))))
	}
	menu.Items = append(menu.Items, fyne.NewMenuItemSeparator(),
		withKey(w.item("menu.larger", func() { w.stepTextSize(1) }), fyne.KeyEqual),
		withKey(w.item("menu.smaller", func() { w.stepTextSize(-1) }), fyne.KeyMinus))
	return menu
}

func (w *Window) recentMenu() *fyne.MenuItem {
	item := fyne.NewMenuItem(w.T("menu.recent"), nil)
	paths := w.prefs.recent()
	if item.Disabled = len(paths) == 0; item.Disabled {
		return item
	}
	item.ChildMenu = fyne.NewMenu("")
	for _, path := range paths {
		label := filepath.Base(path) + "  (" + filepath.Base(filepath.Dir(path)) + ")"
		item.ChildMenu.Items = append(item.ChildMenu.Items, fyne.NewMenuItem(label, func() { w.open(path) }))
	}
	item.ChildMenu.Items = append(item.ChildMenu.Items, fyne.NewMenuItemSeparator(), w.item("menu.clear_recent", func() {
		w.prefs.clearRecent()
		w.Window.SetMainMenu(w.menu())
	}))
	return item
}
