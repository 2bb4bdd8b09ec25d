package sampler

import "math"

// step holds a leapfrog step's size, and its factors on the gradient and the momentum.
type step struct {
	size, kick, drift float64
	// ahead is the kick that the test for a U-turn anticipates.
	ahead float64
}

// maxFittedStep, in radians of a standard normal's orbit, turns in three steps.
// Longer ones would land on the start's mirror image, and barely change its square.
const maxFittedStep = 1

// newStep returns a usual step, or one fitted to a standard normal, whose energy it
// keeps exactly. Any factors keep volume and reversibility, and so the target; these
// leave only the target's departure from that normal to cause errors.
func newStep(size float64, fitted bool) step {
	if !fitted {
		return step{size: size, kick: size / 2, drift: size}
	}
	size = min(size, maxFittedStep)
	s := step{size: size, kick: math.Tan(size / 2), drift: math.Sin(size)}
	// Only a nearly normal target allows such a step, and there three of them are better
	// than seven. On any other, stopping sooner would leave the wide directions unexplored.
	if size > 0.75 {
		s.ahead = s.kick
	}
	return s
}

// stepTuner steers a step size towards a mean acceptance probability by the dual
// averaging of Hoffman and Gelman (2014), section 3.2.
type stepTuner struct {
	target, logLimit                  float64
	anchor, shortfall, average, count float64
}

func (t *stepTuner) restart(step, limit float64) {
	*t = stepTuner{target: t.target, logLimit: min(100, math.Log(limit)), anchor: math.Log(2 * step), average: math.Log(step)}
}

// next takes a step's acceptance probability and returns the size to try next.
func (t *stepTuner) next(acceptance float64) float64 {
	// gamma is twice the paper's: our windows are short, and smaller swings leave
	// the averaged step nearer its target.
	const gamma, t0, kappa = 0.1, 10, 0.75
	t.count++
	t.shortfall += (t.target - acceptance - t.shortfall) / (t.count + t0)
	logStep := max(-100, min(t.logLimit, t.anchor-math.Sqrt(t.count)/gamma*t.shortfall))
	t.average += math.Pow(t.count, -kappa) * (logStep - t.average)
	return math.Exp(logStep)
}

// settled returns the size to keep.
func (t *stepTuner) settled() float64 { return math.Exp(t.average) }
