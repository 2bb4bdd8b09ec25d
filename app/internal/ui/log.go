package ui

import (
	"errors"
	"log"
	"os"
	"path/filepath"

	"github.com/dinalens/dinalens/app/internal/version"
)

func (w *Window) openLog() {
	if w.options.StateFolder != "" {
		w.LogPath = filepath.Join(w.options.StateFolder, "errors.log")
		w.Log = log.New(logFile(w.LogPath), Name+" "+version.Number+" ", log.LstdFlags)
	}
}

// logFile is the path of a log that exists only once something has gone wrong.
type logFile string

func (path logFile) Write(entry []byte) (int, error) {
	if err := os.MkdirAll(filepath.Dir(string(path)), 0o700); err != nil {
		return 0, err
	}
	file, err := os.OpenFile(string(path), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	if err != nil {
		return 0, err
	}
	n, err := file.Write(entry)
	return n, errors.Join(err, file.Close())
}
