package table

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/dinalens/dinalens/app/internal/i18n"
)

// workbook reads .xlsx from its XML. excelize's row reader would take cut-off
// sheets for short ones and formulas without values for blanks, and cannot be
// cancelled while it opens a file.
type workbook struct {
	ctx     context.Context
	parts   map[string]*zip.File
	shared  []string
	formats []numberFormat // by cell style
}

func readWorkbook(ctx context.Context, f File) (*Book, error) {
	name := i18n.Text(f.Name)
	archive, err := zip.NewReader(bytes.NewReader(f.Data), int64(len(f.Data)))
	if err != nil {
		return nil, i18n.M("table.cut_off", name)
	}
	w := workbook{ctx: ctx, parts: map[string]*zip.File{}}
	var unpacked uint64
	for _, part := range archive.File {
		// The zip reader refuses a part that is longer than it says here.
		if unpacked += min(part.UncompressedSize64, MaxUnpackedSize+1); unpacked > MaxUnpackedSize {
			return nil, i18n.M("table.too_large_unpacked", name, i18n.Int(MaxUnpackedSize>>30))
		}
		w.parts[strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/"))] = part
	}
	switch {
	case w.parts["xl/workbook.xml"] != nil:
	case w.parts["content.xml"] != nil, w.parts["mimetype"] != nil, w.parts["xl/workbook.bin"] != nil, w.parts["index/document.iwa"] != nil:
		return nil, i18n.M("table.other_spreadsheet", name)
	default:
		return nil, i18n.M("table.wrong_type", name)
	}
	book, err := w.read()
	if _, worded := errors.AsType[i18n.Message](err); err != nil && !worded {
		return nil, i18n.M("table.cut_off", name)
	}
	return book, err
}

func (w *workbook) read() (*Book, error) {
	var index struct {
		Sheets []struct {
			Name  string `xml:"name,attr"`
			State string `xml:"state,attr"`
			Link  string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
	}
	var links struct {
		All []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:"Type,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	err := errors.Join(
		w.withPart("xl/workbook.xml", func(d *xml.Decoder) error { return d.Decode(&index) }),
		w.withPart("xl/_rels/workbook.xml.rels", func(d *xml.Decoder) error { return d.Decode(&links) }))
	sheetParts := map[string]string{}
	for _, link := range links.All {
		part, absolute := strings.CutPrefix(link.Target, "/")
		if !absolute {
			part = path.Join("xl", part)
		}
		switch path.Base(link.Type) {
		case "worksheet":
			sheetParts[link.ID] = part
		case "sharedStrings":
			// Some writers link to this part without storing it.
			if w.parts[strings.ToLower(part)] != nil {
				err = errors.Join(err, w.withPart(part, w.readShared))
			}
		case "styles":
			err = errors.Join(err, w.withPart(part, w.readFormats))
		}
	}
	book := &Book{}
	for _, sheet := range index.Sheets {
		part, isGrid := sheetParts[sheet.Link]
		if err != nil || !isGrid {
			continue
		}
		delete(sheetParts, sheet.Link)
		err = w.withPart(part, func(d *xml.Decoder) error {
			t, err := w.readSheet(d)
			book.Sheets = append(book.Sheets, Sheet{sheet.Name, strings.HasSuffix(strings.ToLower(sheet.State), "hidden"), t})
			return err
		})
	}
	return book, err
}

func (w *workbook) withPart(name string, read func(*xml.Decoder) error) error {
	part := w.parts[strings.ToLower(name)]
	if part == nil {
		return fs.ErrNotExist
	}
	content, err := part.Open()
	if err != nil {
		return err
	}
	defer func() { _ = content.Close() }()
	return read(xml.NewDecoder(&lineEnds{from: content, ctx: w.ctx}))
}

func (w *workbook) readShared(d *xml.Decoder) error {
	for {
		token, err := d.RawToken()
		if errors.Is(err, io.EOF) {
			return nil // if it was cut short, a cell will refer past its end
		} else if err != nil {
			return err
		}
		if start, ok := token.(xml.StartElement); ok && start.Name.Local == "si" {
			content, err := readContent(d, "si")
			if err != nil {
				return err
			}
			w.shared = append(w.shared, content.text)
		}
	}
}

// content is what a cell or a shared string holds.
type content struct {
	text              string
	formula, hasValue bool
}

// readContent reads to the end of the open element. It leaves out the phonetic
// guides that Japanese Excel stores with every typed name.
func readContent(d *xml.Decoder, element string) (content, error) {
	var c content
	var inText, inGuide bool
	var text strings.Builder
	for {
		token, err := d.RawToken()
		if err != nil {
			return c, err
		}
		switch token := token.(type) {
		case xml.StartElement:
			name := token.Name.Local
			inText = name == "t" || name == "v"
			c.formula, c.hasValue, inGuide = c.formula || name == "f", c.hasValue || inText, inGuide || name == "rPh"
		case xml.CharData:
			if inText && !inGuide {
				text.Write(token)
			}
		case xml.EndElement:
			if token.Name.Local == element {
				c.text = strings.ReplaceAll(text.String(), "_x000D_", "")
				return c, nil
			}
			inText, inGuide = false, inGuide && token.Name.Local != "rPh"
		}
	}
}
