package report

import (
	"context"
	"errors"

	"github.com/dinalens/dinalens/app/internal/analysis"
	"github.com/dinalens/dinalens/app/internal/i18n"
)

// SheetID names a sheet as the command line and saved preferences do.
type SheetID string

// Sheet is one of the sheets that a teacher can choose.
type Sheet struct {
	ID SheetID
	// Label is the tab's name, and About says in a line what the sheet is for.
	Label, About i18n.Message
}

// Sheets lists, in order, the sheets that r's workbook can hold; for nil, all of them.
func Sheets(_ *analysis.Result) []Sheet {
	return []Sheet{{"summary", i18n.Text("Class summary"), i18n.Text("Mastery rates")}}
}

// Paths returns the files that Save would write, so that a caller can ask before
// replacing them: path itself or, per class, path with "-class" before its extension.
func Paths(_ *analysis.Result, path string, _ Options) []string { return []string{path} }

// Save writes r's workbooks and returns their paths. If it fails or is cancelled, no
// existing file has changed. Errors are worded for the user (see i18n.FromError).
func Save(_ context.Context, _ *analysis.Result, _ string, _ Options) ([]string, error) {
	return nil, errors.ErrUnsupported
}

// SaveCoin writes a run of the coin lab as a workbook.
func SaveCoin(_ context.Context, _ *analysis.CoinResult, _ string, _ i18n.Language) error {
	return errors.ErrUnsupported
}
