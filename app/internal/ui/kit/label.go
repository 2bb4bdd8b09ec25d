package kit

import (
	"strings"
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Label is plain text without the margin of Fyne's own, so that it lines up
// with the edges of buttons, fields and cards.
type Label struct {
	widget.BaseWidget
	rich    *widget.RichText
	segment *widget.TextSegment
	wraps   bool
}

func newLabel(text string, size fyne.ThemeSizeName, bold bool) *Label {
	l := &Label{wraps: true, segment: &widget.TextSegment{Style: widget.RichTextStyle{
		ColorName: theme.ColorNameForeground, SizeName: size, TextStyle: fyne.TextStyle{Bold: bold},
	}}}
	l.rich = widget.NewRichText(l.segment)
	l.ExtendBaseWidget(l)
	l.setText(text)
	return l
}

// Title is the heading of a screen. Like all labels it wraps; in a Row, use OneLine.
func Title(text string) *Label { return newLabel(text, theme.SizeNameHeadingText, true) }

// Heading is the heading of a card or section.
func Heading(text string) *Label { return newLabel(text, theme.SizeNameSubHeadingText, true) }

// Text is ordinary text.
func Text(text string) *Label { return newLabel(text, theme.SizeNameText, false) }

// Strong is bold text.
func Strong(text string) *Label { return newLabel(text, theme.SizeNameText, true) }

// Muted is secondary text.
func Muted(text string) *Label { return Text(text).Colored(ColorMuted) }

// Caption is small secondary text.
func Caption(text string) *Label {
	return newLabel(text, theme.SizeNameCaptionText, false).Colored(ColorMuted)
}

// OneLine makes l as wide as its text, and returns it.
func (l *Label) OneLine() *Label {
	l.wraps = false
	l.rich.Wrapping = fyne.TextWrapOff
	return l
}

// Truncated makes l one line that ends in an ellipsis when it lacks room, and returns it.
func (l *Label) Truncated() *Label {
	l.rich.Truncation = fyne.TextTruncateEllipsis
	return l.OneLine()
}

// Centered centres l's lines and returns it.
func (l *Label) Centered() *Label {
	l.segment.Style.Alignment = fyne.TextAlignCenter
	return l
}

// Colored sets l's colour and returns it. A label on show needs a Refresh.
func (l *Label) Colored(name fyne.ThemeColorName) *Label {
	l.segment.Style.ColorName = name
	return l
}

// Text returns what l says.
func (l *Label) Text() string { return l.segment.Text }

// SetText changes what l says.
func (l *Label) SetText(text string) {
	l.setText(text)
	l.Refresh()
}

func (l *Label) setText(text string) {
	l.segment.Text = text
	switch {
	case !l.wraps:
	case strings.ContainsFunc(text, breaksAnywhere):
		l.rich.Wrapping = fyne.TextWrapBreak
	default:
		l.rich.Wrapping = fyne.TextWrapWord
	}
}

// breaksAnywhere reports a script without spaces, where wrapping at the odd
// space would leave lines half empty.
func breaksAnywhere(r rune) bool {
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana)
}

// CreateRenderer implements fyne.Widget.
func (l *Label) CreateRenderer() fyne.WidgetRenderer { return labelRenderer{l.rich} }

type labelRenderer struct{ rich *widget.RichText }

func (r labelRenderer) Layout(size fyne.Size) {
	margin := theme.InnerPadding()
	r.rich.Move(fyne.NewSquareOffsetPos(-margin))
	r.rich.Resize(size.AddWidthHeight(2*margin, 2*margin))
}

func (r labelRenderer) MinSize() fyne.Size {
	margin := theme.InnerPadding()
	return r.rich.MinSize().SubtractWidthHeight(2*margin, 2*margin)
}

func (r labelRenderer) Objects() []fyne.CanvasObject { return []fyne.CanvasObject{r.rich} }
func (r labelRenderer) Refresh()                     { r.rich.Refresh() }
func (labelRenderer) Destroy()                       {}
