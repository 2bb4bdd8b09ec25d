package grid

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"github.com/dinalens/dinalens/app/internal/i18n"
)

const unsorted = -1

// order says which rows are shown, and in what order.
type order struct {
	column     int
	descending bool
	words      []string

	sorted, shown []int
	// haystack holds each row's searchable text, from the first search on.
	haystack []string
}

func (o *order) line(row int) int { return slices.Index(o.shown, row) }

func (o *order) sort(c Content, l i18n.Language) {
	o.sorted = make([]int, c.Rows)
	for row := range o.sorted {
		o.sorted[row] = row
	}
	if o.column < 0 || o.column >= len(c.Columns) {
		return
	}
	sign := 1
	if o.descending {
		sign = -1
	}
	var compare func(a, b int) int
	if value := c.Columns[o.column].Value; value != nil {
		keys := make([]float64, c.Rows)
		for row := range keys {
			if keys[row] = float64(sign) * value(row); math.IsNaN(keys[row]) {
				keys[row] = math.Inf(1)
			}
		}
		compare = func(a, b int) int { return cmp.Compare(keys[a], keys[b]) }
	} else {
		keys := textKeys(c, o.column, l)
		compare = func(a, b int) int { return sign * bytes.Compare(keys[a], keys[b]) }
	}
	slices.SortFunc(o.sorted, func(a, b int) int { return cmp.Or(compare(a, b), a-b) })
}

// textKeys order text as the language's dictionaries do, with Q2 before Q10.
func textKeys(c Content, column int, l i18n.Language) [][]byte {
	collator := collate.New(language.Make(string(l)), collate.IgnoreCase, collate.Numeric)
	var buffer collate.Buffer
	keys := make([][]byte, c.Rows)
	for row := range keys {
		keys[row] = collator.KeyFromString(&buffer, c.Cell(row, column).Text)
	}
	return keys
}

// fold makes letter case and full-width forms count for nothing.
func fold(text string) string { return strings.ToLower(norm.NFKC.String(text)) }

func searchWords(text string) []string { return strings.Fields(fold(text)) }

func (o *order) filter(c Content) {
	o.shown = o.sorted
	if len(o.words) == 0 || len(c.Columns) == 0 {
		return
	}
	if o.haystack == nil {
		o.haystack = make([]string, c.Rows)
		parts := make([]string, max(c.Frozen, 1))
		for row := range o.haystack {
			for column := range parts {
				parts[column] = c.Cell(row, column).Text
			}
			o.haystack[row] = fold(strings.Join(parts, "\n"))
		}
	}
	o.shown = nil
	for _, row := range o.sorted {
		lacks := func(word string) bool { return !strings.Contains(o.haystack[row], word) }
		if !slices.ContainsFunc(o.words, lacks) {
			o.shown = append(o.shown, row)
		}
	}
}
