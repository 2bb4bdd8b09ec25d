package dina

import (
	"context"

	"github.com/dinalens/dinalens/sampler"
)

// gibbsChain draws whole patterns, then the parameters given the patterns.
type gibbsChain struct{ classChain }

// Step implements sampler.Kernel.
func (c *gibbsChain) Step(ctx context.Context) sampler.Stats {
	c.work.ClearCounts()
	c.drawPatterns(ctx, true)
	if ctx.Err() == nil {
		c.work.FinishCounts()
		c.countReady()
		c.drawItems(c.rng, c.state, c.ready)
		c.population.update(c.rng, c.groupCounts, c.drawn)
	}
	return sampler.Stats{Acceptance: 1}
}
