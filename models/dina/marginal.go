package dina

import (
	"context"

	"github.com/dinalens/dinalens/internal/vec"
	"github.com/dinalens/dinalens/sampler"
)

// marginalChain runs NUTS with the patterns summed out.
type marginalChain struct {
	classChain
	nuts *sampler.NUTS
	// ctx is that of the present step, which a gradient cannot be handed.
	ctx        context.Context
	warmupLeft int
	size       int
	// x and exp are padded.
	x, exp []float64
}

// maxDense is the most coordinates for which a dense metric repays its cost.
const maxDense = 200

func (m *model) newMarginalChain(chain sampler.Chain) *marginalChain {
	c := &marginalChain{classChain: m.newClassChain(chain.Rand), ctx: context.Background(), warmupLeft: chain.Warmup}
	start := make([]float64, 2*m.items)
	triangleStart(c.state, start)
	start = c.population.coordinates(start)
	c.size = len(start)
	c.x, c.exp = make([]float64, vec.Pad(c.size)), make([]float64, vec.Pad(c.size))
	c.nuts = sampler.NewNUTS(chain, c.logPosterior, start, sampler.NUTSSettings{Dense: c.size <= maxDense})
	return c
}

// place sets the parameters from c.x and returns their log prior.
func (c *marginalChain) place() float64 {
	vec.Exp(c.exp, c.x)
	n := 2 * c.items
	return c.triangleSet(c.state, c.x[:n], c.exp) + c.population.place(c.x[n:c.size], c.exp[n:c.size])
}

func (c *marginalChain) logPosterior(x, grad []float64) float64 {
	copy(c.x, x)
	logPrior := c.place()
	c.prepare()
	logLikelihood := c.work.Expect(c.ctx)
	vec.Dots(c.ready, c.work.LeafCounts(), c.masks, c.work.Width)
	c.triangleGradient(c.state, c.ready, grad)
	c.population.gradient(x[2*c.items:], c.work.ClassCounts(), grad[2*c.items:])
	return logPrior + logLikelihood
}

// Step implements sampler.Kernel. After warm-up it also draws the patterns, from
// which the rates come; they do not feed back into the chain.
func (c *marginalChain) Step(ctx context.Context) sampler.Stats {
	c.ctx = ctx
	stats := c.nuts.Step(ctx)
	if c.warmupLeft > 0 {
		c.warmupLeft--
		return stats
	}
	c.nuts.Record(c.x)
	c.place()
	c.drawPatterns(ctx, nil)
	return stats
}
