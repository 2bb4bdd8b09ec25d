package cli

import (
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dinalens/dinalens/app/internal/i18n"
	"github.com/dinalens/dinalens/app/internal/safefile"
)

// standardOutput stands for it in the place of a file.
const standardOutput = "-"

// destination is where a flag sends a result. An empty path sends it nowhere.
type destination struct {
	flag, path string
	// extension is set for a binary format, whose file must not have another.
	extension string
}

// checkDestinations finds, before any long work, an output that would replace an
// input or another output, or that cannot be written.
func checkDestinations(inputs []string, outputs ...destination) error {
	outputs = slices.DeleteFunc(outputs, func(d destination) bool { return d.path == "" })
	for i, d := range outputs {
		flag, path := i18n.Text(d.flag), i18n.Text(d.path)
		same := func(other string) bool { return other == d.path || safefile.Same(other, d.path) }
		if slices.ContainsFunc(inputs, same) {
			return misuse("cli.would_replace_input", flag, path)
		}
		for _, earlier := range outputs[:i] {
			if earlier.flag != d.flag && same(earlier.path) {
				return misuse("cli.same_output", i18n.Text(earlier.flag), flag, path)
			}
		}
		given := filepath.Ext(d.path)
		if d.extension != "" && (d.path == standardOutput || given != "" && !strings.EqualFold(given, d.extension)) {
			return misuse("cli.wrong_extension", flag, i18n.Text(d.extension))
		}
	}
	for _, d := range outputs {
		if d.path == standardOutput {
			continue
		}
		if err := safefile.Check(d.path); err != nil {
			return err
		}
	}
	return nil
}

// send writes to a file, to standard output or, for an empty path, not at all.
func (c *console) send(path string, fill func(io.Writer) error) error {
	switch path {
	case "":
		return nil
	case standardOutput:
		c.clearProgress()
		return safefile.Explain("stdout", fill(c.stdout))
	}
	return c.wrote(safefile.Write(path, fill), path)
}

// wrote names the files written, unless err says that they were not.
func (c *console) wrote(err error, paths ...string) error {
	const named = 8
	if err == nil {
		c.note(i18n.M("cli.wrote", i18n.Names(paths, named)))
	}
	return err
}
