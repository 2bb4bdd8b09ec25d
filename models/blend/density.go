package blend

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/dinalens/dinalens/internal/vec"
	"github.com/dinalens/dinalens/models/dina"
)

// model is what the chains share. Its vectors run over students, width apart.
//
// A student's weights are independent Exponential(1) sizes over their total. NUTS
// sees the log odds of each slip and each guess, then the sizes' logarithms by pattern.
type model struct {
	Settings
	students, items, skills, patterns, width int
	// signs holds each item's answers as vec.Outcomes takes them, and setOf its index
	// among the distinct skill sets.
	signs [][]int8
	setOf []int
	// readyBySet and readyByPattern are 1 where a pattern has all of a set. Each of
	// readyByPattern ends in -1, for the pull that all patterns share.
	readyBySet, readyByPattern [][]float64
}

func newModel(e dina.Exam, s Settings) *model {
	m := &model{Settings: s, students: len(e.Answers), items: len(e.Needs), skills: e.Skills, patterns: 1 << e.Skills}
	m.width = vec.Pad(m.students)
	sets := slices.Compact(slices.Sorted(slices.Values(e.Needs)))
	m.readyBySet, m.readyByPattern = make([][]float64, len(sets)), make([][]float64, m.patterns)
	for u, set := range sets {
		for c := range m.patterns {
			ready := 0.0
			if dina.DINA.Ready(dina.Pattern(c), set) {
				ready = 1
			}
			m.readyBySet[u], m.readyByPattern[c] = append(m.readyBySet[u], ready), append(m.readyByPattern[c], ready)
		}
	}
	for c, ready := range m.readyByPattern {
		m.readyByPattern[c] = append(ready, -1)
	}
	for j, needs := range e.Needs {
		signs := make([]int8, m.width)
		for i, answers := range e.Answers {
			signs[i] = [...]int8{dina.Wrong: -1, dina.Right: 1}[answers[j]]
		}
		m.signs, m.setOf = append(m.signs, signs), append(m.setOf, slices.Index(sets, needs))
	}
	return m
}

// density is one chain's scratch space.
type density struct {
	*model
	// sizes runs by pattern; readiness and its derivative pull run by skill set. A last
	// vector of pull holds what all patterns share.
	sizes, readiness, pull          []float64
	ones, totals, inverses, scratch []float64
}

func (m *model) newDensity() *density {
	vectors := func(n int) []float64 { return make([]float64, n*m.width) }
	return &density{
		model: m, sizes: vectors(m.patterns), readiness: vectors(len(m.readyBySet)), pull: vectors(len(m.readyBySet) + 1),
		ones: slices.Repeat([]float64{1}, max(m.patterns, m.width)), totals: vectors(1), inverses: vectors(1), scratch: vectors(1),
	}
}

func (d *density) vector(table []float64, index int) []float64 {
	return table[index*d.width:][:d.width]
}

// setSizes takes the sizes' logarithms.
func (d *density) setSizes(logs []float64) {
	for c := range d.patterns {
		sizes := d.vector(d.sizes, c)
		clear(sizes[copy(sizes, logs[c*d.students:][:d.students]):])
	}
	vec.Exp(d.sizes, d.sizes)
	vec.Combine(d.totals, d.sizes, d.ones[:d.patterns], d.width)
	for i, total := range d.totals {
		d.inverses[i] = 1 / total
	}
}

func (d *density) logPosterior(x, grad []float64) float64 {
	logs := x[2*d.items:]
	d.setSizes(logs)
	total := floats.Sum(logs) - floats.Sum(d.totals[:d.students])
	for u, ready := range d.readyBySet {
		vec.Combine(d.scratch, d.sizes, ready, d.width)
		vec.Mul(d.vector(d.readiness, u), d.scratch, d.inverses)
	}
	clear(d.pull)
	for j := range d.items {
		total += d.addItem(j, x, grad)
	}
	shared := d.vector(d.pull, len(d.readyBySet))
	copy(shared, d.ones) // the prior's
	for u := range d.readyBySet {
		pull := d.vector(d.pull, u)
		vec.Mul(pull, pull, d.inverses)
		vec.MulAdd(shared, pull, d.vector(d.readiness, u), shared)
	}
	for c, ready := range d.readyByPattern {
		vec.Combine(d.scratch, d.pull, ready, d.width)
		vec.MulAdd(grad[2*d.items+c*d.students:][:d.students], d.vector(d.sizes, c), d.scratch, d.ones)
	}
	return total
}

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// addItem returns item j's log likelihood and log prior with its Jacobian, writes
// its gradient, and adds to the pull on the students' readiness.
func (d *density) addItem(j int, x, grad []float64) float64 {
	slip, notSlip := logistic(x[j]), logistic(-x[j])
	guess, notGuess := logistic(x[d.items+j]), logistic(-x[d.items+j])
	readiness, pull := d.vector(d.readiness, d.setOf[j]), d.vector(d.pull, d.setOf[j])
	all, byReady := vec.Outcomes(d.scratch, pull, readiness, d.signs[j], guess, notGuess, notSlip-guess)
	s, g := d.SlipPrior, d.GuessPrior
	grad[j] = -byReady*slip*notSlip + s.A*notSlip - s.B*slip
	grad[d.items+j] = (all-byReady)*guess*notGuess + g.A*notGuess - g.B*guess
	return vec.LogProduct(d.scratch) + s.A*math.Log(slip) + s.B*math.Log(notSlip) + g.A*math.Log(guess) + g.B*math.Log(notGuess)
}
