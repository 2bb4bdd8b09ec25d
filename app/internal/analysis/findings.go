package analysis

import "context"

// Findings is what a teacher can act on.
type Findings struct{}

// find fills in r.Findings and adds the warnings about items. Describe calls it
// last, before it sorts the warnings.
func (r *Result) find(ctx context.Context) error { return ctx.Err() }
