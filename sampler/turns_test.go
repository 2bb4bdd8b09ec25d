package sampler

import (
	"context"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
)

func TestTurnsGiveEachChainItsStepsAndLeaveNoneBehind(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, c := range []struct{ cores, chains, count int }{{1, 4, 1000}, {2, 3, 7}, {2, 5, 1234}, {8, 2, 99}, {2, 4, 0}} {
		runtime.GOMAXPROCS(c.cores)
		chains, steps, held := make([]*chainRun, c.chains), make([]int, c.chains), make([]atomic.Bool, c.chains)
		for i := range chains {
			chains[i] = newChainRun(i, Model{NewKernel: func(Chain) Kernel { return nil }}, Settings{})
		}
		err := takeTurns(t.Context(), chains, c.count, func(_ context.Context, chain *chainRun, turn int) {
			i := chain.Index
			if held[i].Swap(true) {
				t.Errorf("%+v: two cores hold chain %d", c, i)
			}
			if c.cores == 1 && steps[i] > slices.Min(steps) {
				t.Errorf("%+v: chain %d went on at %v", c, i, steps)
			}
			runtime.Gosched()
			steps[i] += turn
			held[i].Store(false)
		})
		if err != nil || !slices.Equal(steps, slices.Repeat([]int{c.count}, c.chains)) {
			t.Errorf("%+v: took the steps %v, with error %v", c, steps, err)
		}
	}
}
