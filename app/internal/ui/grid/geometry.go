package grid

import (
	"math"
	"sort"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

const (
	cellPadding   = 8
	sortMarkWidth = 10
	headerLines   = 3
	// sampleRows is how many cells of a column decide its width.
	sampleRows = 60
	// barRoom keeps the last row and column clear of the scroll bars.
	barRoom = 8
)

// geometry holds the sizes of rows and columns.
type geometry struct {
	textSize, titleSize   float32
	rowHeight, lineHeight float32
	headerHeight          float32
	fittedWidth           float32
	natural               []float32
	titles                [][]string
	// edges holds the left edge of each column, and the right edge of the last.
	edges []float32
	// frozen is Content.Frozen, less the columns that would leave no room to scroll.
	frozen int
}

func whole(x float32) float32 { return float32(math.Ceil(float64(x))) }

// fit sizes c for a view of the given width.
func (g *geometry) fit(c Content, width float32) {
	if size := theme.TextSize(); g.natural == nil || size != g.textSize {
		g.measure(c, size)
	} else if width == g.fittedWidth {
		return
	}
	g.fittedWidth = width
	spare, stretchy := width-barRoom, 0
	for i, w := range g.natural {
		spare -= w
		if c.Columns[i].Stretch {
			stretchy++
		}
	}
	g.edges = append(g.edges[:0], 0)
	lines := 1
	for i, w := range g.natural {
		if c.Columns[i].Stretch && spare > 0 {
			w += float32(int(spare / float32(stretchy)))
		}
		g.edges = append(g.edges, g.edges[i]+w)
		if g.titles[i] == nil || c.Columns[i].Stretch {
			g.titles[i] = face{g.titleSize, true}.wrap(c.Columns[i].Title, w-titleMargins(c), headerLines)
		}
		lines = max(lines, len(g.titles[i]))
	}
	g.headerHeight = g.rowHeight + 2 + float32(lines-1)*g.lineHeight
	g.frozen = c.Frozen
	for g.frozen > 1 && g.edges[g.frozen] > 0.6*width {
		g.frozen--
	}
}

func (g *geometry) measure(c Content, size float32) {
	g.textSize, g.titleSize = size, size-1
	g.rowHeight, g.lineHeight = whole(2*size), whole(1.25*size)
	g.natural, g.titles = make([]float32, len(c.Columns)), make([][]string, len(c.Columns))
	for i, column := range c.Columns {
		width := column.Width
		if width == 0 {
			width = max(g.cellsWidth(c, i)+2*cellPadding, g.titleWidth(column.Title)+titleMargins(c))
		}
		g.natural[i] = whole(width)
	}
}

func titleMargins(c Content) float32 {
	if c.Sortable {
		return 2*cellPadding + sortMarkWidth
	}
	return 2 * cellPadding
}

// cellsWidth measures the longest of cells spread evenly through a column.
func (g *geometry) cellsWidth(c Content, column int) float32 {
	var longest Cell
	samples := min(c.Rows, sampleRows)
	for i := range samples {
		cell := c.Cell(i*(c.Rows-1)/max(samples-1, 1), column)
		if roughWidth(cell.Text) > roughWidth(longest.Text) {
			longest = cell
		}
	}
	// Another text of that length may have wider letters.
	width := 1.08 * face{g.textSize, longest.Bold}.width(oneLine(longest.Text))
	return min(max(width, 1.5*g.textSize), 26*g.textSize)
}

// titleWidth returns the least width, within reason, in which the title reads whole.
func (g *geometry) titleWidth(title string) float32 {
	f, widest := face{g.titleSize, true}, 14*g.textSize
	title = shorten(title)
	if width := f.width(title); width < 7*g.textSize && !strings.Contains(title, "\n") {
		return width
	}
	width := 4 * g.textSize
	for _, word := range words(title) {
		width = max(width, f.width(strings.TrimSpace(word)))
	}
	for width < widest && len(f.wrap(title, width, headerLines+1)) > headerLines {
		width += g.textSize
	}
	return min(width, widest)
}

func (g *geometry) extent(rows int) fyne.Size {
	return fyne.NewSize(g.edges[len(g.edges)-1], g.headerHeight+float32(rows)*g.rowHeight+barRoom)
}

// columnAt returns the column at x in the unscrolled table, or one past the last.
func (g *geometry) columnAt(x float32) int {
	return sort.Search(len(g.edges)-1, func(i int) bool { return g.edges[i+1] > x })
}

// box returns where a cell lies in the view.
func (g *geometry) box(p place, offset fyne.Position) (fyne.Position, fyne.Size) {
	at, size := fyne.NewPos(g.edges[p.column], 0), fyne.NewSize(g.edges[p.column+1]-g.edges[p.column], g.headerHeight)
	if p.column >= g.frozen {
		at.X -= whole(offset.X)
	}
	if p.line != headerLine {
		// A million rows are taller than a float32 can count in pixels.
		at.Y = g.headerHeight + float32(float64(p.line)*float64(g.rowHeight)-float64(whole(offset.Y)))
		size.Height = g.rowHeight
	}
	return at, size
}

// placeAt returns the cell at a point of the view. It may lie past the last row or column.
func (g *geometry) placeAt(at, offset fyne.Position) place {
	if at.X >= g.edges[g.frozen] {
		at.X += whole(offset.X)
	}
	p := place{headerLine, g.columnAt(at.X)}
	if at.Y >= g.headerHeight {
		p.line = int((float64(at.Y-g.headerHeight) + float64(whole(offset.Y))) / float64(g.rowHeight))
	}
	return p
}
