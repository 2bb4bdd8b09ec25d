package safefile

import (
	"os"
	"path/filepath"
	"strings"
	"unicode"
)

// Name turns a title or a class's name into part of a file name that every system accepts.
func Name(text string) string {
	const mostCharacters = 40
	name := []rune(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || strings.ContainsRune(`<>:"/\|?*`, r) {
			return '_'
		}
		return r
	}, strings.TrimSpace(text)))
	return strings.Trim(string(name[:min(len(name), mostCharacters)]), ". ")
}

// Same reports whether two paths lead to one file, which need not exist yet.
func Same(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil || errB == nil {
		return errA == nil && errB == nil && os.SameFile(infoA, infoB)
	}
	folderA, errA := os.Stat(filepath.Dir(a))
	folderB, errB := os.Stat(filepath.Dir(b))
	return errA == nil && errB == nil && os.SameFile(folderA, folderB) && filepath.Base(a) == filepath.Base(b)
}
