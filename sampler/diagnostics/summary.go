package diagnostics

// Summary describes the draws of one quantity. A figure that is undefined,
// such as the R-hat of constant draws, is NaN.
type Summary struct {
	Mean, SD float64
	// Lower and Upper bound the central 95% interval.
	Lower, Upper float64
	// MCSE is the Monte Carlo standard error of Mean.
	MCSE float64
	// RHat is the larger of the rank-normalised split R-hat and its folded form.
	RHat float64
	// BulkESS and TailESS are effective sample sizes over all chains.
	BulkESS, TailESS float64
}
