package chart

import (
	"bytes"
	"io"
	"log"
	"sync"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"github.com/go-text/typesetting/di"
	textfont "github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"github.com/dinalens/dinalens/app/internal/i18n"
)

// lettering draws a line of text as outlines, taking each character from a font
// that has it. The plot library's own handler knows one font, and silently drops
// what that lacks, such as Chinese and Japanese.
type lettering struct{ language i18n.Language }

const (
	ascent, descent = 0.92, 0.28
	baseline        = 0.04
	shapingSize     = 1000
)

func (lettering) Cache() *font.Cache         { return font.DefaultCache }
func (lettering) Lines(line string) []string { return []string{line} }

func (lettering) Extents(f font.Font) font.Extents {
	return font.Extents{Ascent: ascent * f.Size, Descent: descent * f.Size, Height: (ascent + descent) * f.Size}
}

func (l lettering) Box(line string, f font.Font) (width, height, depth vg.Length) {
	_, width = l.outline(line, f.Size)
	return width, ascent * f.Size, descent * f.Size
}

func (l lettering) Draw(c vg.Canvas, line string, style text.Style, at vg.Point) {
	size := style.Font.Size
	path, width := l.outline(line, size)
	c.Push()
	defer c.Pop()
	c.Translate(at)
	c.Rotate(style.Rotation)
	// The axes raise their labels by the descent themselves, so the baseline stays near the bottom.
	c.Translate(vg.Point{X: width * vg.Length(style.XAlign), Y: size * (baseline + (ascent+descent)*vg.Length(style.YAlign))})
	c.SetColor(style.Color)
	c.Fill(path)
}

// outline returns the glyphs of line, with the baseline's start at the origin.
func (l lettering) outline(line string, size vg.Length) (path vg.Path, width vg.Length) {
	fonts.Lock()
	defer fonts.Unlock()
	length := func(x fixed.Int26_6) vg.Length { return vg.Length(x) / 64 / shapingSize * size }
	for _, run := range fonts.shape(line, l.language) {
		unit := size / vg.Length(run.Face.Upem())
		for _, glyph := range run.Glyphs {
			origin := vg.Point{X: width + length(glyph.XOffset), Y: length(glyph.YOffset)}
			width += length(glyph.XAdvance)
			outline, _ := run.Face.GlyphData(glyph.GlyphID).(textfont.GlyphOutline)
			for _, segment := range outline.Segments {
				appendSegment(&path, segment, origin, unit)
			}
		}
	}
	return path, width
}

func appendSegment(path *vg.Path, s textfont.Segment, origin vg.Point, unit vg.Length) {
	point := func(i int) vg.Point {
		return origin.Add(vg.Point{X: vg.Length(s.Args[i].X) * unit, Y: vg.Length(s.Args[i].Y) * unit})
	}
	switch s.Op {
	case opentype.SegmentOpMoveTo:
		path.Move(point(0))
	case opentype.SegmentOpLineTo:
		path.Line(point(0))
	case opentype.SegmentOpQuadTo:
		path.QuadTo(point(0), point(1))
	case opentype.SegmentOpCubeTo:
		path.CubeTo(point(0), point(1), point(2))
	}
}

// typeCase holds the fonts. It is locked because faces cache as they are read.
type typeCase struct {
	sync.Mutex
	builtIn   *textfont.Face
	system    *fontscan.FontMap
	language  i18n.Language
	segmenter shaping.Segmenter
	shaper    shaping.HarfbuzzShaper
}

var fonts typeCase

func (t *typeCase) shape(line string, l i18n.Language) []shaping.Output {
	runes := []rune(line)
	if len(runes) == 0 {
		return nil
	}
	t.language = l
	whole := shaping.Input{
		Text: runes, RunEnd: len(runes), Direction: di.DirectionLTR,
		Size: fixed.I(shapingSize), Language: language.NewLanguage(string(l)),
	}
	var runs []shaping.Output
	for _, run := range t.segmenter.Split(whole, t) {
		runs = append(runs, t.shaper.Shape(run))
	}
	return runs
}

// ResolveFace reads the system's fonts only once the built-in one falls short.
func (t *typeCase) ResolveFace(r rune) *textfont.Face {
	if t.builtIn == nil {
		face, err := textfont.ParseTTF(bytes.NewReader(liberationsansregular.TTF))
		if err != nil {
			panic("chart: built-in font: " + err.Error())
		}
		t.builtIn = face
	}
	if _, ok := t.builtIn.NominalGlyph(r); ok {
		return t.builtIn
	}
	if t.system == nil {
		t.system = fontscan.NewFontMap(log.New(io.Discard, "", 0))
		// With no system fonts, the built-in one draws a box for what it lacks.
		_ = t.system.UseSystemFonts("")
	}
	t.system.SetQuery(fontscan.Query{Families: families(t.language)})
	if face := t.system.ResolveFace(r); face != nil {
		return face
	}
	return t.builtIn
}

// families puts the language's own forms of the Han characters first.
func families(l i18n.Language) []string {
	chinese := []string{"Noto Sans CJK SC", "Microsoft YaHei", "PingFang SC", "Hiragino Sans GB"}
	japanese := []string{"Noto Sans CJK JP", "Yu Gothic", "Meiryo", "Hiragino Sans"}
	if l == i18n.Japanese {
		return append(append(japanese, chinese...), fontscan.SansSerif)
	}
	return append(append(chinese, japanese...), fontscan.SansSerif)
}
