package sampler

import "time"

// Draws is what a run keeps. Warm-up draws are not in it.
type Draws struct {
	// Values holds the draws by quantity, then chain, then draw.
	Values [][][]float64
	// Chains holds what each chain's kernel reported.
	Chains []ChainStats
	// Warmup is the number of steps that each chain discarded.
	Warmup int
	// WarmupTime and SamplingTime are wall-clock times. Neither counts diagnostics.
	WarmupTime, SamplingTime time.Duration
}

// ChainStats sums up one chain's steps after warm-up.
type ChainStats struct {
	// Acceptance is the mean acceptance probability.
	Acceptance float64
	// Divergences and DepthLimitHits count Hamiltonian steps that diverged or
	// were cut short. Gradients counts their leapfrog steps.
	Divergences, DepthLimitHits, Gradients int
	// MeanTreeDepth is the mean number of doublings of a NUTS trajectory.
	MeanTreeDepth float64
	// EBFMI is the energy Bayesian fraction of missing information, or NaN for a
	// kernel that has no energy.
	EBFMI float64
}

// Len returns the number of draws per chain.
func (d *Draws) Len() int { return len(d.Values[0][0]) }
