package diagnostics

import (
	"fmt"
	"math"
)

// Kind is what a Warning is about. Its text is a stable code.
type Kind string

// The kinds of warning.
const (
	// HighRHat is an R-hat above 1.01, and serious above 1.05.
	HighRHat Kind = "rhat"
	// LowESS is a bulk or tail ESS under 100 per chain, and serious under 25.
	LowESS Kind = "ess"
	// Stuck is a quantity that never moved, or is not finite. It is serious.
	Stuck Kind = "stuck"
	// Divergence is any divergent step, and serious from 1% of the draws.
	Divergence Kind = "divergence"
	// LowEBFMI is a chain with an E-BFMI under 0.3.
	LowEBFMI Kind = "ebfmi"
	// TreeDepth is over 5% of the draws at the tree depth limit.
	TreeDepth Kind = "tree_depth"
	// SingleChain is a run with no second chain to compare with.
	SingleChain Kind = "single_chain"
)

const (
	maxRHat, seriousRHat       = 1.01, 1.05
	minChainESS, seriousESS    = 100, 25
	seriousDivergences         = 0.01
	minEBFMI, maxDepthLimitHit = 0.3, 0.05
)

// Warning is one reason to doubt a run.
type Warning struct {
	Kind    Kind
	Serious bool
	// Quantities lists the quantities concerned, for HighRHat, LowESS and Stuck.
	Quantities []int
	// Worst is the figure that is furthest out, and Limit the bound it passes.
	Worst, Limit float64
}

// String describes w in a line.
func (w Warning) String() string {
	return fmt.Sprintf("%s: %.4g against a limit of %.4g, quantities %v", w.Kind, w.Worst, w.Limit, w.Quantities)
}

// Run holds the facts about a run that its summaries lack.
type Run struct {
	// Draws is per chain.
	Chains, Draws int
	// Divergences and DepthLimitHits are counted over all chains.
	Divergences, DepthLimitHits int
	// EBFMI holds each chain's E-BFMI. NaN entries are ignored.
	EBFMI []float64
	// MayBeConstant, if not nil, reports whether a quantity can be constant for
	// a good reason, as a count can.
	MayBeConstant func(quantity int) bool
}

// Check returns the warnings about a run, at most one of each kind.
func Check(summaries []Summary, run Run) []Warning {
	rhat := Warning{Kind: HighRHat, Limit: maxRHat}
	size := Warning{Kind: LowESS, Limit: float64(minChainESS * run.Chains), Worst: math.Inf(1)}
	stuck := Warning{Kind: Stuck, Serious: true}
	for q, s := range summaries {
		if s.SD == 0 || math.IsNaN(s.SD) {
			if s.SD != 0 || run.MayBeConstant == nil || !run.MayBeConstant(q) {
				stuck.Quantities = append(stuck.Quantities, q)
			}
			continue
		}
		if s.RHat > maxRHat {
			rhat.Quantities, rhat.Worst = append(rhat.Quantities, q), max(rhat.Worst, s.RHat)
		}
		least := worse(math.Min, s.BulkESS, s.TailESS)
		if math.IsNaN(least) {
			least = 0 // too few draws to tell
		}
		if least < size.Limit {
			size.Quantities, size.Worst = append(size.Quantities, q), min(size.Worst, least)
		}
	}
	rhat.Serious = rhat.Worst > seriousRHat
	size.Serious = size.Worst < float64(seriousESS*run.Chains)

	var warnings []Warning
	for _, w := range []Warning{stuck, rhat, size} {
		if len(w.Quantities) > 0 {
			warnings = append(warnings, w)
		}
	}
	return append(warnings, run.check()...)
}

func (run Run) check() (warnings []Warning) {
	draws := float64(run.Chains * run.Draws)
	if n := float64(run.Divergences); n > 0 {
		warnings = append(warnings, Warning{Kind: Divergence, Worst: n, Serious: n >= seriousDivergences*draws})
	}
	lowest := math.NaN()
	for _, e := range run.EBFMI {
		lowest = worse(math.Min, lowest, e)
	}
	if lowest < minEBFMI {
		warnings = append(warnings, Warning{Kind: LowEBFMI, Worst: lowest, Limit: minEBFMI})
	}
	if share := float64(run.DepthLimitHits) / draws; share > maxDepthLimitHit {
		warnings = append(warnings, Warning{Kind: TreeDepth, Worst: share, Limit: maxDepthLimitHit})
	}
	if run.Chains == 1 {
		warnings = append(warnings, Warning{Kind: SingleChain, Worst: 1, Limit: 2})
	}
	return warnings
}
