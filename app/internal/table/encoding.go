package table

import (
	"bytes"
	"cmp"
	"io"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/dinalens/dinalens/app/internal/i18n"
)

// EncodingError says that a text file is not in the encoding it was read with.
type EncodingError struct{ Message i18n.Message }

func (e *EncodingError) Error() string { return e.Message.Error() }

// Unwrap lets i18n word the error in any language.
func (e *EncodingError) Unwrap() error { return e.Message }

// Encodings lists the usual encodings, the likeliest for a language's files first.
func Encodings(l i18n.Language) []string {
	rest := []string{"euc-kr", "windows-1250", "windows-1251", "macintosh", "utf-16le", "utf-8"}
	switch l {
	case i18n.Chinese:
		return append([]string{"gbk", "big5", "shift_jis", "euc-jp", "windows-1252"}, rest...)
	case i18n.Japanese:
		return append([]string{"shift_jis", "euc-jp", "gbk", "big5", "windows-1252"}, rest...)
	}
	return append([]string{"windows-1252", "gbk", "shift_jis", "big5", "euc-jp"}, rest...)
}

// decoded reads a file as text. A byte order mark overrides the encoding.
func decoded(f File, encoding string) (io.Reader, error) {
	chosen, err := htmlindex.Get(cmp.Or(encoding, "utf-8"))
	if err != nil {
		return nil, &EncodingError{i18n.M("table.unknown_encoding", i18n.Text(encoding))}
	}
	return transform.NewReader(bytes.NewReader(f.Data), unicode.BOMOverride(chosen.NewDecoder())), nil
}

func isDamaged(text string) bool { return strings.ContainsAny(text, "\ufffd\x00") }

// Preview returns a few words that show whether encoding suits a text file: the
// first that are not plain ASCII. clean says that the start of the file decodes.
func Preview(f File, encoding string) (words string, clean bool) {
	text, err := decoded(f, encoding)
	if err != nil {
		return "", false
	}
	start, _ := io.ReadAll(io.LimitReader(text, sampleSize))
	whole := strings.ToValidUTF8(string(start), "") // the limit can cut a character
	fields := strings.FieldsFunc(whole, func(r rune) bool { return strings.ContainsRune(",;\t\r\n\"\x00", r) })
	var shown []string
	for _, field := range fields {
		if len(shown) < 5 && strings.ContainsFunc(field, func(r rune) bool { return r > 127 }) {
			shown = append(shown, field)
		}
	}
	if len(shown) == 0 {
		shown = fields[:min(len(fields), 5)]
	}
	letters := []rune(strings.Join(shown, "  "))
	return string(letters[:min(len(letters), 48)]), !isDamaged(whole)
}
