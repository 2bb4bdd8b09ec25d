package table

import (
	"encoding/xml"
	"regexp"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// numberFormat is the part of a cell's format that changes what its number
// means. Rounding is left out on purpose: half a point shown as "1" is half a point.
type numberFormat struct {
	digits int // pads ids with zeros
	date   bool
}

var formatLiterals = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|\\.|(?i)general`)

func (w *workbook) readFormats(d *xml.Decoder) error {
	type format struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	}
	var styles struct {
		Custom []format `xml:"numFmts>numFmt"`
		Cells  []format `xml:"cellXfs>xf"`
	}
	if err := d.Decode(&styles); err != nil {
		return err
	}
	custom := map[int]numberFormat{}
	for _, f := range styles.Custom {
		code := formatLiterals.ReplaceAllString(f.Code, "")
		parsed := numberFormat{date: strings.ContainsAny(code, "ymdhsYMDHS")}
		if strings.Trim(code, "0") == "" {
			parsed.digits = len(code)
		}
		custom[f.ID] = parsed
	}
	for _, style := range styles.Cells {
		f, ok := custom[style.ID]
		if id := style.ID; !ok { // built in: ECMA-376 part 1, 18.8.30
			f.date = 14 <= id && id <= 22 || 27 <= id && id <= 36 || 45 <= id && id <= 47 || 50 <= id && id <= 58
		}
		w.formats = append(w.formats, f)
	}
	return nil
}

func (f numberFormat) apply(stored string) string {
	if len(stored) < 8 && !f.date && f.digits < 2 {
		return stored
	}
	x, err := strconv.ParseFloat(stored, 64)
	if err != nil {
		return stored
	}
	if f.date {
		if when, err := excelize.ExcelDateToTime(x, false); err == nil {
			return strings.TrimSuffix(when.Format("2006-01-02 15:04:05"), " 00:00:00")
		}
	}
	if strings.Trim(stored, "0123456789") == "" {
		return strings.Repeat("0", max(0, f.digits-len(stored))) + stored
	}
	// Excel keeps 15 digits, and stores 0.3 as 0.30000000000000004.
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'e', 14, 64), 64)
	return strconv.FormatFloat(x, 'f', -1, 64)
}
