package ui

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/dinalens/dinalens/app/internal/exam"
	"github.com/dinalens/dinalens/app/internal/i18n"
	"github.com/dinalens/dinalens/app/internal/project"
	"github.com/dinalens/dinalens/app/internal/safefile"
	"github.com/dinalens/dinalens/app/internal/ui/examview"
	"github.com/dinalens/dinalens/app/internal/ui/kit"
)

func (w *Window) chooseFile() {
	w.PickFile(w.T("file.pick"), append([]string{project.Extension}, examview.FileTypes...), func(path string) { w.open(path) })
}

func (w *Window) drop(dropped []fyne.URI) {
	if w.HasDialog() {
		return
	}
	paths := make([]string, len(dropped))
	for i, uri := range dropped {
		paths[i] = uri.Path()
	}
	w.open(paths...)
}

// open opens a project, or hands spreadsheets to the Exam step.
func (w *Window) open(paths ...string) {
	paths = slices.Clone(paths)
	for i, path := range paths {
		if full, err := filepath.Abs(path); err == nil {
			paths[i] = full
		}
	}
	switch {
	case len(paths) == 0:
	case !slices.ContainsFunc(paths, project.IsProject):
		w.show(examPage)
		w.screens.exam.Open(paths...)
		for _, path := range paths {
			w.remember(path)
		}
	case len(paths) > 1:
		w.ShowError(i18n.M("file.one_project"))
	default:
		w.guard(func() { w.openProject(paths[0]) })
	}
}

func (w *Window) openProject(path string) {
	read := func(ctx context.Context) (project.Project, error) { return project.Open(ctx, path) }
	kit.Wait(w.Env, w.T("file.opening"), read, func(p project.Project) {
		w.adopt(p, path)
		w.remember(path)
	})
}

// adopt replaces the work with p, which is as saved in path.
func (w *Window) adopt(p project.Project, path string) {
	w.run.job.Cancel()
	w.work, w.path, w.run, w.exported = p, path, runStep{}, nil
	w.edits++
	w.savedEdits = w.edits
	w.dropBackup()
	w.restoreExam()
	w.screens.results.SetResult(p.Result)
	if p.Result != nil {
		w.show(resultsPage)
	} else {
		w.show(examPage)
	}
}

func (w *Window) remember(path string) {
	w.Folder = filepath.Dir(path)
	w.prefs.setFolder(w.Folder)
	w.prefs.addRecent(path)
	w.Window.SetMainMenu(w.menu())
}

func (w *Window) newProject() { w.guard(func() { w.adopt(project.New(), "") }) }

// save writes the project, asking where if it has no file yet, and then calls next.
func (w *Window) save(next func()) {
	if w.path == "" {
		w.saveAs(next)
	} else {
		w.saveTo(w.path, next)
	}
}

func (w *Window) saveAs(next func()) {
	if w.work.Exam == nil {
		w.Notify(w.T("file.nothing_to_save"))
		return
	}
	name := w.fileStem(w.work.Exam) + project.Extension
	if w.path != "" {
		name = filepath.Base(w.path)
	}
	w.PickSave(w.T("file.save_title"), name, func(path string) { w.saveTo(path, next) })
}

// fileStem suggests a file's name for an exam. A title that must be shortened loses
// its remark in brackets first.
func (w *Window) fileStem(e *exam.Exam) string {
	title := strings.ReplaceAll(e.Title, ": ", " - ")
	if safefile.Name(title) != title {
		title, _, _ = strings.Cut(title, " (")
	}
	return cmp.Or(safefile.Name(title), w.T("window.untitled"))
}

func (w *Window) saveTo(path string, next func()) {
	work, edits := w.work, w.edits
	write := func(ctx context.Context) (string, error) { return path, project.Save(ctx, path, work) }
	kit.Wait(w.Env, w.T("file.saving"), write, func(string) {
		w.path, w.savedEdits = path, edits
		if !w.unsaved() {
			w.dropBackup()
		}
		w.remember(path)
		w.refreshFrame()
		w.Notify(w.T("file.saved", i18n.Text(filepath.Base(path))))
		next()
	})
}

// guard calls leave once no unsaved work would be lost by it, or the user accepts the loss.
func (w *Window) guard(leave func()) {
	if !w.unsaved() {
		leave()
		return
	}
	d := w.NewDialog(w.T("file.unsaved_title"), kit.Text(w.T("file.unsaved_text")))
	d.Add(w.T("file.discard"), leave)
	d.AddCancel()
	d.AddPrimary(w.T("kit.save"), func() { w.save(leave) })
	w.guarding = d
	d.Show()
}

func (w *Window) quit() {
	if w.guarding != nil {
		w.guarding.Close()
	}
	w.guard(func() {
		w.run.job.Cancel()
		w.screens.lab.Cancel()
		w.prefs.setWindowSize(w.Window.Canvas().Size())
		w.prefs.setFolder(w.Folder)
		w.closeBackup(w.Window.Close)
	})
}
