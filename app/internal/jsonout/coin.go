package jsonout

import (
	"context"
	"io"

	"github.com/dinalens/dinalens/app/internal/analysis"
	"github.com/dinalens/dinalens/app/internal/i18n"
	"github.com/dinalens/dinalens/app/internal/version"
)

type moments struct {
	Mean  number `json:"mean"`
	SD    number `json:"sd"`
	Lower number `json:"lower"`
	Upper number `json:"upper"`
}

type coinSettings struct {
	Heads  int        `json:"heads"`
	Tails  int        `json:"tails"`
	Prior  [2]float64 `json:"prior"`
	Step   number     `json:"step"`
	Chains int        `json:"chains"`
	Draws  int        `json:"draws"`
	BurnIn float64    `json:"burn_in"`
	Seed   uint64     `json:"seed"`
}

// WriteCoin writes a run of the coin lab.
func WriteCoin(ctx context.Context, w io.Writer, r *analysis.CoinResult, l i18n.Language) error {
	s, asked := newStream(ctx, w), r.Settings
	s.field("version", version.Number)
	s.field("heads", newSummary(r.Heads.Summary))
	s.field("exact", moments{number(r.Exact.Mean), number(r.Exact.SD), number(r.Exact.Lower), number(r.Exact.Upper)})
	s.field("acceptance", number(r.Acceptance))
	s.field("converged", r.Trust.Severity == analysis.Info)
	s.field("trust", newRemark(analysis.Remark(r.Trust), l))
	list(s, "warnings", len(r.Warnings), func(n int) warning { return newWarning(r.Warnings[n], l) })
	s.field("settings", coinSettings{asked.Heads, asked.Tails, shapes(asked.Prior), number(r.Step), asked.Chains, asked.Draws, asked.BurnIn, asked.Seed})
	s.field("histogram", newHistogram(r.Histogram))
	return s.close()
}
