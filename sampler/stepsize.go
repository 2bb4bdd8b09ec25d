package sampler

import "math"

// stepTuner steers a step size towards a mean acceptance probability by the dual
// averaging of Hoffman and Gelman (2014), section 3.2.
type stepTuner struct {
	target                            float64
	anchor, shortfall, average, count float64
}

func (t *stepTuner) restart(step float64) {
	*t = stepTuner{target: t.target, anchor: math.Log(2 * step), average: math.Log(step)}
}

// next takes a step's acceptance probability and returns the size to try next.
func (t *stepTuner) next(acceptance float64) float64 {
	// gamma is twice the paper's: our windows are short, and smaller swings leave
	// the averaged step nearer its target.
	const gamma, t0, kappa = 0.1, 10, 0.75
	t.count++
	t.shortfall += (t.target - acceptance - t.shortfall) / (t.count + t0)
	logStep := max(-100, min(100, t.anchor-math.Sqrt(t.count)/gamma*t.shortfall))
	t.average += math.Pow(t.count, -kappa) * (logStep - t.average)
	return math.Exp(logStep)
}

// settled returns the size to keep.
func (t *stepTuner) settled() float64 { return math.Exp(t.average) }
