package table

import (
	"encoding/xml"
	"errors"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

var errMalformed = errors.New("table: malformed worksheet")

func (w *workbook) readSheet(d *xml.Decoder) (*Table, error) {
	b := newBuilder()
	var merged []string
	column := 0
	for {
		token, err := d.RawToken()
		if err != nil {
			return nil, err // even at the end of the file, as the sheet is still open
		}
		switch token := token.(type) {
		case xml.StartElement:
			switch token.Name.Local {
			case "row":
				if row, err := strconv.Atoi(attribute(token, "r")); err == nil {
					if row <= b.Rows() || row > excelize.TotalRows {
						return nil, errMalformed
					}
					for b.Rows() < row-1 {
						b.endRow()
					}
				}
				column = 0
			case "c":
				if _, named, ok := ParseAddress(attribute(token, "r")); ok {
					column = named
				}
				text, err := w.readCell(d, token)
				if err != nil || column >= excelize.MaxColumns {
					return nil, errMalformed
				}
				b.set(column, b.number(text))
				column++
			case "mergeCell":
				merged = append(merged, attribute(token, "ref"))
			}
		case xml.EndElement:
			switch token.Name.Local {
			case "row":
				if b.endRow(); len(b.cells) > maxCells {
					return nil, errTooManyCells
				}
			case "worksheet":
				return fillDown(b.table(), merged), nil
			}
		}
	}
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

func (w *workbook) readCell(d *xml.Decoder, cell xml.StartElement) (string, error) {
	c, err := readContent(d, "c")
	kind := attribute(cell, "t")
	switch {
	case err != nil:
		return "", err
	case c.formula && c.text == "" && (kind != "str" || !c.hasValue):
		return Uncomputed, nil
	case c.text == "":
		return "", nil
	case kind == "s":
		n, err := strconv.Atoi(c.text)
		if err != nil || n < 0 || n >= len(w.shared) {
			return "", errMalformed
		}
		return w.shared[n], nil
	case kind == "b" && c.text == "0":
		return "FALSE", nil
	case kind == "b":
		return "TRUE", nil
	case kind == "" || kind == "n":
		var format numberFormat
		if style, err := strconv.Atoi(attribute(cell, "s")); err == nil && style >= 0 && style < len(w.formats) {
			format = w.formats[style]
		}
		return format.apply(c.text), nil
	}
	return c.text, nil
}

// fillDown repeats a cell that is merged down a column, such as a class or a
// skill, in each of its rows. Cells merged across are titles and headings.
func fillDown(t *Table, merged []string) *Table {
	var edits []Edit
	for _, area := range merged {
		from, to, _ := strings.Cut(area, ":")
		top, column, okFrom := ParseAddress(from)
		bottom, right, okTo := ParseAddress(to)
		if !okFrom || !okTo || right != column || t.Number(top, column) == 0 {
			continue
		}
		for row := top + 1; row <= min(bottom, t.Rows()-1) && len(edits) < len(t.cells); row++ {
			edits = append(edits, Edit{row, column, t.Text(top, column)})
		}
	}
	return t.Edited(edits)
}
