package sampler

import (
	"context"
	"sync"

	"github.com/dinalens/dinalens/internal/parallel"
)

// turnsPerPhase bounds the time that a core idles at a phase's end.
const turnsPerPhase = 100

type advance func(ctx context.Context, c *chainRun, steps int)

// takeTurns brings every chain on by count steps. Each core takes the chain that is
// furthest behind, so slow and quick chains end together. Shared out evenly, the cores
// would leave the slowest to finish alone.
func takeTurns(ctx context.Context, chains []*chainRun, count int, advance advance) error {
	var mutex sync.Mutex
	done, busy := make([]int, len(chains)), make([]bool, len(chains))
	// swap hands back the chain of the last turn, and returns the next or else -1.
	swap := func(last int) int {
		mutex.Lock()
		defer mutex.Unlock()
		if last >= 0 {
			busy[last] = false
		}
		next := -1
		for i := range chains {
			if !busy[i] && done[i] < count && (next < 0 || done[i] < done[next]) {
				next = i
			}
		}
		if next >= 0 {
			busy[next] = true
		}
		return next
	}
	return parallel.For(ctx, len(chains), func(ctx context.Context, _ int) error {
		for i := swap(-1); i >= 0 && ctx.Err() == nil; i = swap(i) {
			steps := min(count/turnsPerPhase+1, count-done[i])
			if c := chains[i]; c.kernel == nil {
				c.kernel = c.newKernel(c.Chain)
			}
			advance(ctx, chains[i], steps)
			done[i] += steps // only the holder of a busy chain reads this
		}
		return nil
	})
}
