package i18n

import (
	"encoding/json"
	"go/scanner"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/dinalens/dinalens/assets"
)

// entries returns the raw JSON of every entry of a language, by key.
func entries(t *testing.T, l Language) map[string]string {
	t.Helper()
	all := map[string]string{}
	paths, _ := fs.Glob(assets.Translations, "translations/*."+string(l)+".json")
	for _, file := range paths {
		data, _ := assets.Translations.ReadFile(file)
		var inFile map[string]json.RawMessage
		if err := json.Unmarshal(data, &inFile); err != nil {
			t.Fatalf("%s: %v", file, err)
		}
		area, _, _ := strings.Cut(path.Base(file), ".")
		for key, text := range inFile {
			if !strings.HasPrefix(key, area+".") {
				t.Errorf("%s: key %s belongs to another area", file, key)
			}
			all[key] = string(text)
		}
	}
	return all
}

func placeholders(text string) []string {
	found := regexp.MustCompile(`\{\d+\}`).FindAllString(text, -1)
	slices.Sort(found)
	return slices.Compact(found)
}

func TestEveryLanguageHasEveryKey(t *testing.T) {
	english := entries(t, English)
	for _, l := range Languages()[1:] {
		other := entries(t, l)
		for key, text := range english {
			translated, ok := other[key]
			if !ok {
				t.Errorf("%s lacks %s", l, key)
			} else if !slices.Equal(placeholders(text), placeholders(translated)) {
				t.Errorf("%s: %s has other placeholders than in English", l, key)
			}
		}
		for key := range other {
			if _, ok := english[key]; !ok {
				t.Errorf("%s has %s, which English lacks", l, key)
			}
		}
	}
}

// appLiterals returns the string literals in the app's source, tests aside.
func appLiterals(t *testing.T) map[string]bool {
	t.Helper()
	literals := map[string]bool{}
	app := os.DirFS("../..")
	err := fs.WalkDir(app, ".", func(file string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(file, ".go") || strings.HasSuffix(file, "_test.go") {
			return err
		}
		source, err := fs.ReadFile(app, file)
		var s scanner.Scanner
		s.Init(token.NewFileSet().AddFile(file, -1, len(source)), source, nil, 0)
		for _, kind, text := s.Scan(); kind != token.EOF; _, kind, text = s.Scan() {
			if value, err := strconv.Unquote(text); kind == token.STRING && err == nil {
				literals[value] = true
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return literals
}

// Keys are written out whole in the source, so that this test can see them.
func TestSourceAndCatalogueUseTheSameKeys(t *testing.T) {
	english, literals := entries(t, English), appLiterals(t)
	areas := map[string]bool{}
	for key := range english {
		area, _, _ := strings.Cut(key, ".")
		areas[area] = true
		if !literals[key] {
			t.Errorf("%s is never used", key)
		}
	}
	keyLike := regexp.MustCompile(`^([a-z]+)\.[a-z0-9_.]*$`)
	fileName := regexp.MustCompile(`\.(csv|xlsx|json|png|bin|log|txt|dinalens)$`)
	for literal := range literals {
		parts := keyLike.FindStringSubmatch(literal)
		if _, known := english[literal]; !known && parts != nil && areas[parts[1]] && !fileName.MatchString(literal) {
			t.Errorf("%s is used but not in the catalogue", literal)
		}
	}
}
