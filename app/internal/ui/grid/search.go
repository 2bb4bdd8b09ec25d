package grid

import (
	"context"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// fold makes letter case and full-width forms count for nothing.
func fold(text string) string { return strings.ToLower(norm.NFKC.String(text)) }

func searchWords(text string) []string { return strings.Fields(fold(text)) }

func haystack(ctx context.Context, columns [][]string) []string {
	texts, parts := make([]string, len(columns[0])), make([]string, len(columns))
	for row := 0; row < len(texts) && ctx.Err() == nil; row++ {
		for i, column := range columns {
			parts[i] = column[row]
		}
		texts[row] = fold(strings.Join(parts, "\n"))
	}
	return texts
}

func (o order) matches() (rows []int) {
	for _, row := range o.sorted {
		lacks := func(word string) bool { return !strings.Contains(o.haystack[row], word) }
		if !slices.ContainsFunc(o.words, lacks) {
			rows = append(rows, row)
		}
	}
	return rows
}
