package kit

import (
	"testing"
	"unicode/utf8"
)

func TestLinesKeepPunctuationAndNumbersWhole(t *testing.T) {
	characters := func(s string) float32 { return float32(utf8.RuneCountInString(s)) }
	for text, want := range map[string]string{
		"ステップです。":    "ステップで\nす。",
		"掌握率约为25%":   "掌握率约为\n25%",
		"学生\n掌握率约为多": "学生\n掌握率约为多",
	} {
		if got := breakLines(text, 6, characters); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
