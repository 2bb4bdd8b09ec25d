package ui

import (
	"context"
	"crypto/rand"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/dinalens/dinalens/app/internal/i18n"
	"github.com/dinalens/dinalens/app/internal/project"
	"github.com/dinalens/dinalens/app/internal/ui/kit"
)

const (
	backupDelay  = 2 * time.Second
	backupFolder = "unsaved"
)

// backup keeps a copy of unsaved work, for the next start to offer back after a crash.
type backup struct {
	session   *session
	scheduled bool
	job       *kit.Job
	// afterJob runs when job has ended.
	afterJob func()
}

// session is a folder that one running window owns. The system releases its lock
// when the program dies, which tells a crash from a second window.
type session struct {
	folder string
	lock   *os.File
}

func claimSession(folder string) (*session, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	lock, err := os.OpenFile(filepath.Join(folder, "lock"), os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return nil, err
	}
	if err := tryLock(lock); err != nil {
		_ = lock.Close()
		return nil, err
	}
	return &session{folder, lock}, nil
}

func (s *session) file() string { return filepath.Join(s.folder, "work"+project.Extension) }

func (s *session) release() { _ = s.lock.Close() }

func (s *session) remove() {
	s.release()
	_ = os.RemoveAll(s.folder)
}

func (w *Window) scheduleBackup() {
	if w.backup.scheduled || w.options.StateFolder == "" {
		return
	}
	w.backup.scheduled = true
	time.AfterFunc(backupDelay, func() { w.Post(w.writeBackup) })
}

func (w *Window) writeBackup() {
	b := &w.backup
	b.scheduled = false
	if b.job.Running() {
		w.scheduleBackup()
		return
	}
	if !w.unsaved() {
		return
	}
	if b.session == nil {
		var err error
		if b.session, err = claimSession(filepath.Join(w.options.StateFolder, backupFolder, strings.ToLower(rand.Text()))); err != nil {
			w.Notify(w.T("file.no_backup"))
			return
		}
	}
	path, work := b.session.file(), w.work
	write := func(ctx context.Context, _ *kit.Job) (string, error) { return path, project.Save(ctx, path, work) }
	b.job = kit.Go(w.Env, write, func(_ string, err error) {
		if after := b.afterJob; after != nil {
			b.afterJob = nil
			after()
		} else if err != nil {
			w.Notify(w.T("file.no_backup"))
		}
	})
}

func (w *Window) dropBackup() { w.closeBackup(func() {}) }

// closeBackup removes the copy, once nothing is writing it, and then calls next.
func (w *Window) closeBackup(next func()) {
	b := &w.backup
	finish := func() {
		if b.session != nil {
			b.session.remove()
			b.session = nil
		}
		next()
	}
	if b.job.Running() {
		b.afterJob = finish
		b.job.Cancel()
	} else {
		finish()
	}
}

// abandonedSession returns the newest session whose window is gone and left work, or nil.
func abandonedSession(stateFolder string) (newest *session, saved time.Time) {
	if stateFolder == "" {
		return nil, saved
	}
	entries, _ := os.ReadDir(filepath.Join(stateFolder, backupFolder))
	for _, entry := range entries {
		s, err := claimSession(filepath.Join(stateFolder, backupFolder, entry.Name()))
		if err != nil {
			continue
		}
		switch info, err := os.Stat(s.file()); {
		case err != nil:
			s.remove()
		case info.ModTime().After(saved):
			if newest != nil {
				newest.release()
			}
			newest, saved = s, info.ModTime()
		default:
			s.release()
		}
	}
	return newest, saved
}

// offerRecovery offers back the work that a crash left. It calls otherwise unless that is taken.
func (w *Window) offerRecovery(otherwise func()) {
	s, saved := abandonedSession(w.options.StateFolder)
	if s == nil {
		otherwise()
		return
	}
	d := w.NewDialog(w.T("file.recover_title"), kit.Text(w.T("file.recover_text", i18n.Text(saved.Format("2006-01-02 15:04")))))
	d.OnCancel = func() {
		s.release()
		otherwise()
	}
	d.Add(w.T("file.delete_backup"), func() {
		s.remove()
		otherwise()
	})
	d.Add(w.T("file.later"), d.OnCancel)
	d.AddPrimary(w.T("file.recover"), func() {
		read := func(ctx context.Context) (project.Project, error) { return project.Open(ctx, s.file()) }
		kit.Wait(w.Env, w.T("file.opening"), read, func(p project.Project) {
			w.adopt(p, "")
			w.backup.session = s
			w.changed()
		})
	})
	d.Show()
}
