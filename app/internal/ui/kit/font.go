package kit

import (
	"bytes"
	"io"
	"log"
	"os"
	"slices"
	"sync"

	"fyne.io/fyne/v2"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"

	"github.com/dinalens/dinalens/app/internal/i18n"
)

// systemFonts holds each language's regular and bold font, nil where the system
// has none. Left to itself, Fyne draws Chinese with the Japanese forms of the
// characters, and never in bold.
var systemFonts = map[i18n.Language]func() [2]fyne.Resource{
	i18n.Chinese:  findFonts("Noto Sans CJK SC", "Source Han Sans SC", "Microsoft YaHei", "PingFang SC", "Hiragino Sans GB"),
	i18n.Japanese: findFonts("Noto Sans CJK JP", "Source Han Sans JP", "Meiryo", "Yu Gothic", "Hiragino Sans"),
}

func findFonts(families ...string) func() [2]fyne.Resource {
	return sync.OnceValue(func() (pair [2]fyne.Resource) {
		cache, _ := os.UserCacheDir()
		installed, _ := fontscan.SystemFonts(log.New(io.Discard, "", 0), cache)
		for i, weight := range []font.Weight{font.WeightNormal, font.WeightBold} {
			for _, family := range families {
				at := slices.IndexFunc(installed, func(f fontscan.Footprint) bool {
					return f.Family == font.NormalizeFamily(family) && f.Aspect.Weight == weight && f.Aspect.Style == font.StyleNormal
				})
				if at >= 0 && pair[i] == nil {
					pair[i] = loadFont(installed[at].Location)
				}
			}
		}
		return pair
	})
}

// loadFont takes one font out of a collection, which Fyne cannot read, or returns nil.
func loadFont(at fontscan.Location) fyne.Resource {
	file, err := os.Open(at.File)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	collection, err := opentype.NewLoaders(file)
	if err != nil || int(at.Index) >= len(collection) {
		return nil
	}
	// These scripts need no substitution tables, and Fyne would prepare them for every text.
	var tables []opentype.Table
	for _, name := range []string{"CFF ", "OS/2", "cmap", "glyf", "head", "hhea", "hmtx", "loca", "maxp", "name", "post"} {
		if content, err := collection[at.Index].RawTable(opentype.MustNewTag(name)); err == nil {
			tables = append(tables, opentype.Table{Tag: opentype.MustNewTag(name), Content: content})
		}
	}
	data := opentype.WriteTTF(tables)
	face, err := font.ParseTTF(bytes.NewReader(data))
	if err != nil {
		return nil
	}
	glyph, found := face.NominalGlyph('学')
	if outline, ok := face.GlyphData(glyph).(font.GlyphOutline); !found || !ok || len(outline.Segments) == 0 {
		return nil
	}
	return fyne.NewStaticResource(at.File, data)
}
