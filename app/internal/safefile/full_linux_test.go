package safefile

import (
	"io"
	"syscall"
	"testing"

	"github.com/dinalens/dinalens/app/internal/i18n"
)

// A limit on file size makes a write fail partway, as a full disk does.
func TestAFullDiskIsReportedEvenIfTheEncoderIgnoresIt(t *testing.T) {
	path := existing(t)
	var usual syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual); err != nil {
		t.Fatal(err)
	}
	if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: usual.Max}); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual) }()
	err := Write(path, func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 2<<20))
		return nil
	})
	if err == nil || i18n.FromError(err).Key != "save.disk_full" {
		t.Errorf("got %v", err)
	}
	expectAlone(t, path, "old")
}
