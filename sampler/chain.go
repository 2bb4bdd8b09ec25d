package sampler

import (
	"context"
	"math"
	"sync/atomic"

	"github.com/dinalens/dinalens/internal/stream"
)

// chainRun is one chain's kernel and what it has produced.
type chainRun struct {
	Chain
	kernel Kernel
	// values holds draws by quantity; the first kept of each are filled in.
	values [][]float64
	kept   int
	tally  tally
	// steps publishes the draws to the goroutine that reports progress.
	steps atomic.Int64
	_     [64]byte // keeps the chains' counters on separate cache lines
}

func newChainRun(index, quantities int, s Settings) *chainRun {
	return &chainRun{
		Chain:  Chain{Index: index, Rand: stream.New(s.Seed, uint64(index)), Warmup: s.Warmup},
		values: make([][]float64, quantities),
	}
}

func (c *chainRun) warmUp(ctx context.Context, model Model) {
	c.kernel = model.NewKernel(c.Chain)
	for i := 0; i < c.Warmup && ctx.Err() == nil; i++ {
		c.kernel.Step(ctx)
		c.steps.Add(1)
	}
}

func (c *chainRun) grow(ctx context.Context, draws int) {
	for q := 0; q < len(c.values) && ctx.Err() == nil; q++ {
		longer := make([]float64, draws)
		copy(longer, c.values[q])
		c.values[q] = longer
	}
}

func (c *chainRun) sample(ctx context.Context, draws int) {
	record := make([]float64, len(c.values), len(c.values)+16)
	for c.kept < draws {
		stats := c.kernel.Step(ctx)
		if ctx.Err() != nil {
			return
		}
		c.kernel.Record(record)
		for q, value := range record {
			c.values[q][c.kept] = value
		}
		c.kept++
		c.tally.add(stats)
		c.steps.Add(1)
	}
}

// tally sums a chain's Stats, so that none need be stored.
type tally struct {
	ChainStats
	energies                                   float64
	lastEnergy, meanEnergy, squares, jumpTotal float64
}

func (t *tally) add(s Stats) {
	t.Acceptance += s.Acceptance
	if s.Gradients == 0 {
		return
	}
	t.Gradients += s.Gradients
	t.MeanTreeDepth += float64(s.TreeDepth)
	if s.Divergent {
		t.Divergences++
	}
	if s.AtDepthLimit {
		t.DepthLimitHits++
	}
	if t.energies++; t.energies > 1 {
		t.jumpTotal += (s.Energy - t.lastEnergy) * (s.Energy - t.lastEnergy)
	}
	deviation := s.Energy - t.meanEnergy
	t.meanEnergy += deviation / t.energies
	t.squares += deviation * (s.Energy - t.meanEnergy)
	t.lastEnergy = s.Energy
}

func (t *tally) stats(draws int) ChainStats {
	s := t.ChainStats
	s.Acceptance /= float64(draws)
	s.MeanTreeDepth /= float64(draws)
	s.EBFMI = math.NaN()
	if t.squares > 0 {
		s.EBFMI = t.jumpTotal / t.squares
	}
	return s
}
