package analysis

import (
	"math"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/dinalens/dinalens/models/dina"
)

// unusualBelow is the Typicality under which a student's answers are flagged.
const unusualBelow = 0.01

// Unusual is Student(student).Unusual at less cost.
func (r *Result) Unusual(student int) bool { return r.typicality(student) < unusualBelow }

// surprise describes minus the log probability of an answer, less its expectation:
// its value for each answer, and its second and third cumulants.
type surprise struct{ right, wrong, variance, skew float64 }

type itemSurprise struct{ ready, unready surprise }

func newSurprise(chanceRight float64) surprise {
	p := min(max(chanceRight, 1e-9), 1-1e-9)
	odds := math.Log(p / (1 - p))
	variance := p * (1 - p) * odds * odds
	return surprise{right: (p - 1) * odds, wrong: p * odds, variance: variance, skew: variance * odds * (2*p - 1)}
}

func (r *Result) itemSurprises() []itemSurprise {
	surprises := make([]itemSurprise, len(r.Exam.Items))
	for j := range surprises {
		surprises[j] = itemSurprise{newSurprise(1 - r.Slip[j].Mean), newSurprise(r.Guess[j].Mean)}
	}
	return surprises
}

// typicality is the tail probability of the person-fit statistic l_z, averaged over
// the student's likeliest patterns.
func (r *Result) typicality(student int) float64 {
	const mostPatterns, enough = 4, 0.9
	if r.Used.Model == Blend {
		return math.NaN()
	}
	var sum, weight float64
	for n, p := range r.Scores[student].Patterns {
		if n == mostPatterns || weight > enough {
			break
		}
		sum += float64(p.Probability) * r.surpriseTail(r.Exam.Answers[student], p.Pattern)
		weight += float64(p.Probability)
	}
	return sum / weight
}

// surpriseTail matches a shifted gamma to three cumulants, since a normal tail would
// flag too many students on a short exam.
func (r *Result) surpriseTail(answers []dina.Answer, pattern dina.Pattern) float64 {
	var total, variance, skew float64
	rule := r.Used.Model.Rule()
	for j, a := range answers {
		s := &r.surprises[j].unready
		if rule.Ready(pattern, r.Exam.Items[j].Needs) {
			s = &r.surprises[j].ready
		}
		switch a {
		case dina.Missing:
			continue
		case dina.Right:
			total += s.right
		case dina.Wrong:
			total += s.wrong
		}
		variance, skew = variance+s.variance, skew+s.skew
	}
	if !(variance > 0 && skew > 0) {
		return math.NaN()
	}
	const nearlyNormal = 1e4
	scale := skew / (2 * variance)
	shape := variance / (scale * scale)
	if shape > nearlyNormal {
		return distuv.UnitNormal.Survival(total / math.Sqrt(variance))
	}
	return mathext.GammaIncRegComp(shape, max(0, shape+total/scale))
}
