package analysis

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/dinalens/dinalens/app/internal/analysis/itemfit"
	"github.com/dinalens/dinalens/app/internal/analysis/pairs"
	"github.com/dinalens/dinalens/app/internal/exam"
	"github.com/dinalens/dinalens/app/internal/i18n"
	"github.com/dinalens/dinalens/models/dina"
)

// PairFit says how well the model reproduces the correlations between questions.
type PairFit struct {
	// SRMSR is the root mean squared gap between observed and predicted correlations.
	// Chance is about what sampling noise alone gives with this many students.
	SRMSR, Chance float64
	Remark        Remark
}

// goodSRMSR is the usual bound for close fit. Here it applies to what is left beyond chance.
const goodSRMSR = 0.05

// correlation is that of two items, in the exam and by the model.
type correlation struct {
	first, second, students int32
	observed, implied       float32
}

func (r *Result) findPairFit(ctx context.Context) error {
	r.PairFit = PairFit{math.NaN(), math.NaN(), unavailable(i18n.M("finding.reason_tutorial"))}
	if r.posterior == nil {
		return nil
	}
	rng := r.random(forPairFit)
	var squares, noise, count float64
	err := r.correlate(ctx, rng, r.pick(rng, r.affordableForPairs()), func(c correlation) {
		gap, spread := float64(c.observed-c.implied), float64(1-c.implied*c.implied)
		squares, noise, count = squares+gap*gap, noise+spread*spread/float64(c.students), count+1
	})
	if count == 0 {
		r.PairFit.Remark = unavailable(i18n.M("finding.reason_no_pairs"))
		return err
	}
	f := PairFit{SRMSR: math.Sqrt(squares / count), Chance: math.Sqrt(noise / count)}
	srmsr, chance := i18n.Float(f.SRMSR, 3), i18n.Float(f.Chance, 3)
	switch beyond := math.Sqrt(max(0, squares-noise) / count); {
	case beyond > goodSRMSR && f.SRMSR > f.Chance*(1.1+2/math.Sqrt(count)):
		f.Remark = Remark{Caution, i18n.M("finding.srmsr_poor", srmsr, chance)}
	case f.Chance > 2*goodSRMSR:
		f.Remark = Remark{Info, i18n.M("finding.srmsr_few", srmsr, chance)}
	default:
		f.Remark = Remark{Info, i18n.M("finding.srmsr_good", srmsr, chance)}
	}
	r.PairFit = f
	return err
}

// affordableForPairs is the number of students whose pairs of items take about half a second.
func (r *Result) affordableForPairs() int {
	const studentsTimesSquaredItems = 2e10
	items := float64(len(r.Exam.Items))
	return int(min(exam.MaxStudents, studentsTimesSquaredItems/(items*items)))
}

// correlate visits each pair of items that enough of the students answered in more than one way.
func (r *Result) correlate(ctx context.Context, rng *rand.Rand, students []int, visit func(correlation)) error {
	items := len(r.Exam.Items)
	observed := pairs.NewTable(len(students), items)
	for n, i := range students {
		if err := ctx.Err(); err != nil {
			return err
		}
		observed.Set(n, r.Exam.Answers[i])
	}
	// Thirty times the students keeps the simulation's noise well under the exam's own.
	ready, err := r.simulateReadiness(ctx, rng, min(max(30*len(students), 3000), 100_000, r.affordableForPairs()))
	noise := func(j int) pairs.Noise { return pairs.Noise{Slip: r.Slip[j].Mean, Guess: r.Guess[j].Mean} }
	for j := 0; j < items && err == nil; j++ {
		for k := j + 1; k < items; k++ {
			joint := observed.Joint(j, k)
			if joint.Students < itemfit.FewestAnswers {
				continue
			}
			seen, implied := joint.Correlation(), ready.Joint(j, k).Blur(noise(j), noise(k)).Correlation()
			if !math.IsNaN(seen + implied) {
				visit(correlation{int32(j), int32(k), int32(joint.Students), float32(seen), float32(implied)})
			}
		}
		err = ctx.Err()
	}
	return err
}

// simulateReadiness returns new students' ideal answers: right just where they are ready.
func (r *Result) simulateReadiness(ctx context.Context, rng *rand.Rand, students int) (*pairs.Table, error) {
	const mostDraws = 100
	p := r.posterior
	table, ideal, draws := pairs.NewTable(students, len(p.Needs)), make([]dina.Answer, len(p.Needs)), p.Thin(mostDraws)
	for n := range students {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		pattern := draws[n*len(draws)/students].NewStudent(rng)
		for j, needs := range p.Needs {
			ideal[j] = answerIf(p.Settings.Rule.Ready(pattern, needs))
		}
		table.Set(n, ideal)
	}
	return table, nil
}

func answerIf(right bool) dina.Answer {
	if right {
		return dina.Right
	}
	return dina.Wrong
}
