package kit

import (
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
	text    string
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
func (l *Label) Text() string { return l.text }

// SetText changes what l says.
func (l *Label) SetText(text string) {
	l.setText(text)
	l.Refresh()
}

func (l *Label) setText(text string) {
	l.text, l.segment.Text = text, text
	switch {
	case !l.wraps:
	case lacksSpaces(text):
		l.rich.Wrapping = fyne.TextWrapBreak
	default:
		l.rich.Wrapping = fyne.TextWrapWord
	}
}

// rewrap breaks Chinese and Japanese for a width, and reports whether that changed the lines.
func (l *Label) rewrap(width float32) bool {
	if l.rich.Wrapping != fyne.TextWrapBreak || width <= 0 {
		return false
	}
	style, before := l.segment.Style, l.segment.Text
	measure := func(s string) float32 { return fyne.MeasureText(s, theme.Size(style.SizeName), style.TextStyle).Width }
	// A line measures a little more than its pieces where scripts meet.
	l.segment.Text = breakLines(l.text, width-Tight, measure)
	return l.segment.Text != before
}

// CreateRenderer implements fyne.Widget.
func (l *Label) CreateRenderer() fyne.WidgetRenderer { return labelRenderer{l, l.rich} }

type labelRenderer struct {
	label *Label
	rich  *widget.RichText
}

func (r labelRenderer) Layout(size fyne.Size) {
	margin := theme.InnerPadding()
	r.rich.Move(fyne.NewSquareOffsetPos(-margin))
	r.rich.Resize(size.AddWidthHeight(2*margin, 2*margin))
	if r.label.rewrap(size.Width) {
		r.rich.Refresh()
	}
}

func (r labelRenderer) MinSize() fyne.Size {
	margin := theme.InnerPadding()
	return r.rich.MinSize().SubtractWidthHeight(2*margin, 2*margin)
}

func (r labelRenderer) Objects() []fyne.CanvasObject { return []fyne.CanvasObject{r.rich} }
func (labelRenderer) Destroy()                       {}

func (r labelRenderer) Refresh() {
	r.label.rewrap(r.label.Size().Width)
	r.rich.Refresh()
}
