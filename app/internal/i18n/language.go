package i18n

import (
	"io/fs"
	"strconv"
	"strings"
	"sync"

	goi18n "github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/nicksnyder/go-i18n/v2/i18n/template"
	"golang.org/x/text/language"

	"github.com/dinalens/dinalens/assets"
)

// Language is the BCP 47 tag of a supported language. The zero value is English.
type Language string

// The supported languages.
const (
	English  Language = "en"
	Chinese  Language = "zh-Hans"
	Japanese Language = "ja"
)

// Languages lists the supported languages.
func Languages() []Language { return []Language{English, Chinese, Japanese} }

// Match returns the supported language for a tag or locale such as "zh-CN" or
// "ja_JP.UTF-8". For any other it returns English and false.
func Match(locale string) (Language, bool) {
	locale, _, _ = strings.Cut(locale, ".")
	tag, err := language.Parse(locale)
	if err != nil {
		return English, false
	}
	wanted, _, _ := tag.Raw()
	for _, l := range Languages() {
		if base, _ := language.Make(string(l)).Base(); base == wanted {
			return l, true
		}
	}
	return English, false
}

// T words the catalogue entry key.
func (l Language) T(key string, args ...Message) string { return l.Say(M(key, args...)) }

// Error words err.
func (l Language) Error(err error) string { return l.Say(FromError(err)) }

// Say words m. An unknown key is shown as the key.
func (l Language) Say(m Message) string {
	if m.Key == "" {
		return m.Text
	}
	words := make([]string, len(m.Args))
	plural := false
	counted := false
	for i, arg := range m.Args {
		words[i] = l.Say(arg)
		if arg.Count != nil && !counted {
			counted, plural = true, *arg.Count != 1
		}
	}
	pattern := l.lookUp(m.Key, plural || !counted)
	if m.Key == listKey {
		return strings.Join(words, pattern)
	}
	return fill(pattern, words)
}

// fill replaces placeholders in one pass, so braces in users' text stay as typed.
func fill(pattern string, words []string) string {
	if len(words) == 0 {
		return pattern
	}
	var out strings.Builder
	for {
		before, rest, opened := strings.Cut(pattern, "{")
		out.WriteString(before)
		if !opened {
			return out.String()
		}
		digits, after, _ := strings.Cut(rest, "}")
		if n, err := strconv.Atoi(digits); err == nil && n >= 1 && n <= len(words) {
			out.WriteString(words[n-1])
			pattern = after
		} else {
			out.WriteByte('{')
			pattern = rest
		}
	}
}

type entry struct {
	language Language
	key      string
	plural   bool
}

// worded spares a report on many students most of the catalogue's look-up cost.
var worded sync.Map

func (l Language) lookUp(key string, plural bool) string {
	id := entry{l, key, plural}
	if text, ok := worded.Load(id); ok {
		return text.(string)
	}
	config := &goi18n.LocalizeConfig{MessageID: key, TemplateParser: template.IdentityParser{}}
	if !plural {
		config.PluralCount = 1
	}
	// With an error comes the best fallback: another plural form, or English.
	text, _ := goi18n.NewLocalizer(l.catalogue(), string(l)).Localize(config)
	if text == "" {
		text = key
	}
	worded.Store(id, text)
	return text
}

// Reading only the languages in use shortens every start.
var (
	english  = sync.OnceValue(func() *goi18n.Bundle { return load(English) })
	chinese  = sync.OnceValue(func() *goi18n.Bundle { return load(English, Chinese) })
	japanese = sync.OnceValue(func() *goi18n.Bundle { return load(English, Japanese) })
)

func (l Language) catalogue() *goi18n.Bundle {
	switch l {
	case Chinese:
		return chinese()
	case Japanese:
		return japanese()
	default:
		return english()
	}
}

func load(languages ...Language) *goi18n.Bundle {
	bundle := goi18n.NewBundle(language.English)
	for _, l := range languages {
		paths, _ := fs.Glob(assets.Translations, "translations/*."+string(l)+".json")
		for _, path := range paths {
			if _, err := bundle.LoadMessageFileFS(assets.Translations, path); err != nil {
				panic("i18n: built-in " + path + ": " + err.Error())
			}
		}
	}
	return bundle
}
