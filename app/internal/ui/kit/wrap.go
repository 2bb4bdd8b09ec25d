package kit

import (
	"strings"
	"unicode"

	"github.com/go-text/typesetting/segmenter"
)

// lacksSpaces reports Chinese or Japanese. Fyne would break such text only at the
// odd space, or else anywhere: inside a number, or before a full stop.
func lacksSpaces(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) })
}

// breakLines ends lines where Unicode allows it, so that they fit in width.
func breakLines(text string, width float32, measure func(string) float32) string {
	var breaks segmenter.Segmenter
	breaks.Init([]rune(text))
	var out strings.Builder
	var used float32
	for pieces := breaks.LineIterator(); pieces.Next(); {
		piece := string(pieces.Line().Text)
		need := measure(strings.TrimSuffix(piece, "\n"))
		if used > 0 && used+need > width {
			out.WriteByte('\n')
			used = 0
		}
		out.WriteString(piece)
		if used += need; strings.HasSuffix(piece, "\n") {
			used = 0
		}
	}
	return out.String()
}
