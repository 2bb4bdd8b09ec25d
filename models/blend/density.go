package blend

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/dinalens/dinalens/internal/logsum"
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
	// byItem holds each item's answers, and setOf its index among the distinct skill sets.
	byItem [][]dina.Answer
	setOf  []int
	// readyBySet and readyByPattern are 1 where a pattern has all of a set.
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
	for j, needs := range e.Needs {
		answers := make([]dina.Answer, m.students)
		for i := range answers {
			answers[i] = e.Answers[i][j]
		}
		m.byItem, m.setOf = append(m.byItem, answers), append(m.setOf, slices.Index(sets, needs))
	}
	return m
}

// density is one chain's scratch space.
type density struct {
	*model
	// sizes runs by pattern; readiness and its derivative pull run by skill set.
	sizes, readiness, pull    []float64
	ones, totals, inverses    []float64
	meanPull, pullFromPattern []float64
}

func (m *model) newDensity() *density {
	vectors := func(n int) []float64 { return make([]float64, n*m.width) }
	return &density{
		model: m, sizes: vectors(m.patterns), readiness: vectors(len(m.readyBySet)), pull: vectors(len(m.readyBySet)),
		ones: slices.Repeat([]float64{1}, m.patterns), totals: vectors(1), inverses: vectors(1),
		meanPull: vectors(1), pullFromPattern: vectors(1),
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
	vec.Combine(d.totals, d.sizes, d.ones, d.width)
	for i, total := range d.totals {
		d.inverses[i] = 1 / total
	}
}

func (d *density) logPosterior(x, grad []float64) float64 {
	logs := x[2*d.items:]
	d.setSizes(logs)
	total := floats.Sum(logs) - floats.Sum(d.totals[:d.students])
	for u, ready := range d.readyBySet {
		vec.Combine(d.vector(d.readiness, u), d.sizes, ready, d.width)
		floats.Mul(d.vector(d.readiness, u), d.inverses)
	}
	clear(d.pull)
	for j := range d.items {
		total += d.addItem(j, x, grad)
	}
	clear(d.meanPull)
	for u := range d.readyBySet {
		readiness := d.vector(d.readiness, u)
		for i, pull := range d.vector(d.pull, u) {
			d.meanPull[i] += pull * readiness[i]
		}
	}
	for c, ready := range d.readyByPattern {
		vec.Combine(d.pullFromPattern, d.pull, ready, d.width)
		floats.Sub(d.pullFromPattern, d.meanPull)
		sizes, out := d.vector(d.sizes, c), grad[2*d.items+c*d.students:][:d.students]
		for i := range out {
			out[i] = 1 + sizes[i]*(d.pullFromPattern[i]*d.inverses[i]-1)
		}
	}
	return total
}

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// addItem returns item j's log likelihood and log prior with its Jacobian, writes
// its gradient, and adds to the pull on the students' readiness.
func (d *density) addItem(j int, x, grad []float64) float64 {
	slip, notSlip := logistic(x[j]), logistic(-x[j])
	guess, notGuess := logistic(x[d.items+j]), logistic(-x[d.items+j])
	// These run by answer; a missing one has the chance 1.
	unready := [4]float64{dina.Missing: 1, dina.Wrong: notGuess, dina.Right: guess}
	gain := [4]float64{dina.Wrong: slip - notGuess, dina.Right: notSlip - guess}
	sign := [4]float64{dina.Wrong: -1, dina.Right: 1}
	answers := d.byItem[j]
	readiness, pull := d.vector(d.readiness, d.setOf[j])[:len(answers)], d.vector(d.pull, d.setOf[j])[:len(answers)]
	logs, all, byReady, gap := logsum.Zero(), 0.0, 0.0, notSlip-guess
	for i, a := range answers {
		chance := unready[a%4] + gain[a%4]*readiness[i]
		logs = logs.Plus(chance)
		byChance := sign[a%4] / chance
		all += byChance
		byReady += byChance * readiness[i]
		pull[i] += byChance * gap
	}
	s, g := d.SlipPrior, d.GuessPrior
	grad[j] = -byReady*slip*notSlip + s.A*notSlip - s.B*slip
	grad[d.items+j] = (all-byReady)*guess*notGuess + g.A*notGuess - g.B*guess
	return logs.Value() + s.A*math.Log(slip) + s.B*math.Log(notSlip) + g.A*math.Log(guess) + g.B*math.Log(notGuess)
}
