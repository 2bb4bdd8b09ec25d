package sampler

import (
	"cmp"
	"context"
	"math"
)

// nutsWarmup tunes the step size throughout warm-up and renews the metric at the
// end of each of a few growing windows.
type nutsWarmup struct {
	taken, total int
	// windowEnds holds the ends still to come.
	windowEnds []int
	window     *window
	tuner      stepTuner
	stepFound  bool
}

const shortestWindow = 10

func newNUTSWarmup(steps, size int, settings NUTSSettings) nutsWarmup {
	w := nutsWarmup{total: steps, tuner: stepTuner{target: cmp.Or(settings.Acceptance, 0.8)}}
	last := 0
	for _, percent := range []int{5, 12, 30, 75} {
		if end := steps * percent / 100; end-last >= shortestWindow {
			w.windowEnds, last = append(w.windowEnds, end), end
		}
	}
	w.window = newWindow(size, settings.Dense)
	return w
}

// before finds a first step size, by doubling or halving until a single leapfrog
// step is accepted about half the time.
func (w *nutsWarmup) before(ctx context.Context, n *NUTS) {
	if w.stepFound {
		return
	}
	n.launch()
	accepted := func() bool {
		p := n.leapfrog(n.current, n.step)
		defer n.release(p)
		return n.startEnergy-p.energy > -math.Ln2
	}
	tooSmall, factor := accepted(), 0.5
	if tooSmall {
		factor = 2
	}
	for tries := 0; tries < 60 && ctx.Err() == nil; tries++ {
		if n.step *= factor; accepted() != tooSmall {
			break
		}
	}
	n.step /= 2
	w.tuner.restart(n.step)
	w.stepFound = true
}

func (w *nutsWarmup) after(ctx context.Context, n *NUTS, acceptance float64) {
	if w.taken == w.total || ctx.Err() != nil {
		return
	}
	w.taken++
	n.step = w.tuner.next(acceptance)
	if w.taken == w.total {
		n.step, w.window = w.tuner.settled(), nil
	}
	if len(w.windowEnds) == 0 {
		return
	}
	n.evaluate(n.current)
	w.window.add(n.x, n.grad)
	if w.taken < w.windowEnds[0] {
		return
	}
	w.windowEnds = w.windowEnds[1:]
	// The first windows are too short for correlations.
	if m, ok := w.window.estimate(ctx, len(w.windowEnds) < 2); ok {
		n.metric = m
		m.toWhitened(n.current.position, n.x)
		n.evaluate(n.current)
		w.stepFound = false
	}
	w.window.reset()
}
