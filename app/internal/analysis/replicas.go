package analysis

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/dinalens/dinalens/app/internal/analysis/itemfit"
	"github.com/dinalens/dinalens/app/internal/analysis/pairs"
	"github.com/dinalens/dinalens/app/internal/i18n"
	"github.com/dinalens/dinalens/models/dina"
)

// PairCheck sets the correlations between questions against those of simulated exams.
type PairCheck struct {
	Available bool
	Remark    Remark
	// SRMSR is the exam's and Simulated that of the simulated exams, of which the
	// share P have one as large.
	SRMSR     float64
	Simulated Estimate
	P         float64
	// Worst lists up to ten pairs, the furthest from the prediction first.
	// FlaggedPairs counts all, of Pairs, that are further than chance allows.
	Worst               []ItemPair
	FlaggedPairs, Pairs int
}

// ItemPair is the correlation between two items.
type ItemPair struct {
	First, Second int
	Observed      float64
	Predicted     Estimate
	Flagged       bool
}

const fewestReplicas, mostReplicas = 100, 1000

// checkReplicas simulates the exam from the posterior, with new students who leave
// out the same questions, and compares scores and pairs of items.
func (r *Result) checkReplicas(ctx context.Context, c *Checks, advance func(float64)) error {
	if r.Fitted < itemfit.FewestAnswers {
		c.Scores.Remark = unavailable(i18n.M("finding.reason_few_students"))
		c.Pairs.Remark = c.Scores.Remark
		return nil
	}
	const budget = 4e9 // about nanoseconds
	rng, items := r.random(forReplicas), len(r.Exam.Items)
	perStudent := float64(200 + 10*items + items*items/32)
	students := r.pick(rng, max(1000, int(budget/fewestReplicas/perStudent)))
	replicas := max(fewestReplicas, min(mostReplicas, int(budget/perStudent)/len(students)))
	draws := r.posterior.Thin(replicas)

	var watched pairWatch
	if err := r.correlate(ctx, rng, students, watched.watch); err != nil {
		return err
	}
	answers, table := r.answersOf(students), pairs.NewTable(len(students), items)
	observed, simulated := make([]float64, items+1), make([][]float64, replicas)
	for _, row := range answers {
		observed[tallyOf(row).right]++
	}
	row := make([]dina.Answer, items)
	for d := range simulated {
		simulated[d] = make([]float64, items+1)
		for n, given := range answers {
			if err := ctx.Err(); err != nil {
				return err
			}
			r.replicate(rng, draws[d%len(draws)], given, row)
			table.Set(n, row)
			simulated[d][tallyOf(row).right]++
		}
		if err := watched.add(ctx, table); err != nil {
			return err
		}
		advance(float64(d) / float64(replicas))
	}
	c.Scores = newScoreCheck(observed, simulated)
	if c.Pairs.Remark = unavailable(i18n.M("finding.reason_no_pairs")); len(watched.srmsr) > 0 {
		c.Pairs = r.newPairCheck(watched)
	}
	return nil
}

func (r *Result) replicate(rng *rand.Rand, draw dina.Parameters, given, dst []dina.Answer) {
	pattern := draw.NewStudent(rng)
	for j, needs := range r.posterior.Needs {
		if dst[j] = dina.Missing; given[j] != dina.Missing {
			chance := draw.Guess[j]
			if r.posterior.Settings.Rule.Ready(pattern, needs) {
				chance = 1 - draw.Slip[j]
			}
			dst[j] = answerIf(rng.Float64() < chance)
		}
	}
}

// pairWatch follows the pairs' correlations through the replicas.
type pairWatch struct {
	pairs []watchedPair
	srmsr []float64
}

// watchedPair sums the replicas' gaps from the implied correlation.
type watchedPair struct {
	correlation
	replicas, gaps, squares float32
}

func (w *pairWatch) watch(c correlation) { w.pairs = append(w.pairs, watchedPair{correlation: c}) }

func (w *pairWatch) add(ctx context.Context, replica *pairs.Table) error {
	var squares, count float64
	for i := range w.pairs {
		if err := ctx.Err(); err != nil {
			return err
		}
		p := &w.pairs[i]
		if seen := replica.Joint(int(p.first), int(p.second)).Correlation(); !math.IsNaN(seen) {
			gap := float32(seen) - p.implied
			p.replicas, p.gaps, p.squares = p.replicas+1, p.gaps+gap, p.squares+gap*gap
			squares, count = squares+float64(gap*gap), count+1
		}
	}
	if count > 0 {
		w.srmsr = append(w.srmsr, math.Sqrt(squares/count))
	}
	return nil
}

// compare returns the pair and how many of the replicas' SDs it lies from their mean.
func (p watchedPair) compare() (ItemPair, float64) {
	shift := float64(p.gaps / p.replicas)
	mean, sd := float64(p.implied)+shift, math.Sqrt(float64(p.squares/p.replicas)-shift*shift)
	pair := ItemPair{First: int(p.first), Second: int(p.second), Observed: float64(p.observed)}
	pair.Predicted = Estimate{mean, max(-1, mean-z95*sd), min(1, mean+z95*sd)}
	return pair, math.Abs(pair.Observed-mean) / sd
}

func (r *Result) newPairCheck(w pairWatch) PairCheck {
	const listed, familyError, smallestGap = 10, 0.05, 0.1
	slices.Sort(w.srmsr)
	c := PairCheck{Available: true, Simulated: estimateOf(w.srmsr), Pairs: len(w.pairs)}
	limit := distuv.UnitNormal.Quantile(1 - familyError/2/float64(c.Pairs))
	// worst holds ranks: the distances, with the flagged pairs ahead of all others.
	var worst []float64
	for _, p := range w.pairs {
		c.SRMSR += float64((p.observed-p.implied)*(p.observed-p.implied)) / float64(c.Pairs)
		pair, distance := p.compare()
		if math.IsNaN(distance) || math.IsInf(distance, 0) {
			continue
		}
		rank := 1 / distance
		if pair.Flagged = distance > limit && math.Abs(pair.Observed-pair.Predicted.Mean) >= smallestGap; pair.Flagged {
			c.FlaggedPairs, rank = c.FlaggedPairs+1, -distance
		}
		if at, _ := slices.BinarySearchFunc(worst, rank, cmp.Compare); at < listed {
			keep := min(len(worst)+1, listed)
			worst, c.Worst = slices.Insert(worst, at, rank)[:keep], slices.Insert(c.Worst, at, pair)[:keep]
		}
	}
	c.SRMSR = math.Sqrt(c.SRMSR)
	below, _ := slices.BinarySearch(w.srmsr, c.SRMSR)
	c.P = 1 - float64(below)/float64(len(w.srmsr))
	switch {
	case c.FlaggedPairs > 0:
		names := r.Exam.Items
		c.Remark = Remark{Caution, i18n.M("finding.pairs_flagged", i18n.Int(c.FlaggedPairs),
			i18n.Text(names[c.Worst[0].First].Name), i18n.Text(names[c.Worst[0].Second].Name))}
	case c.P < rareReplica && c.SRMSR*c.SRMSR > c.Simulated.Mean*c.Simulated.Mean+goodSRMSR*goodSRMSR:
		c.Remark = Remark{Caution, i18n.M("finding.pairs_diffuse")}
	case c.P < rareReplica:
		c.Remark = Remark{Info, i18n.M("finding.pairs_slight")}
	default:
		c.Remark = Remark{Info, i18n.M("finding.pairs_good")}
	}
	return c
}
