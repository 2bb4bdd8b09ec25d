package analysis

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/dinalens/dinalens/app/internal/analysis/itemfit"
	"github.com/dinalens/dinalens/app/internal/analysis/psis"
	"github.com/dinalens/dinalens/app/internal/i18n"
	"github.com/dinalens/dinalens/internal/parallel"
	"github.com/dinalens/dinalens/models/dina"
)

// RuleCheck compares DINA with DINO by Pareto-smoothed importance sampling
// leave-one-out cross-validation (PSIS-LOO) over students.
type RuleCheck struct {
	Available  bool
	Remark     Remark
	DINA, DINO LOO
	// Difference is DINA's ELPD less DINO's, and SE its standard error.
	Difference, SE float64
	// Better is DINA or DINO, or empty where the difference is within two SE.
	Better Model
	// Students is how many were left out in turn: all, or a sample of a very large exam.
	Students int
}

// LOO is one model's cross-validation.
type LOO struct {
	// ELPD is the expected log predictive density, and SE its standard error.
	ELPD, SE float64
	// Parameters is the effective number of parameters, p_loo.
	Parameters float64
	// MaxK is the largest Pareto k. HighK counts the students whose k is above
	// KLimit, which makes their term unreliable.
	MaxK, KLimit float64
	HighK        int
}

func (r *Result) checkRules(ctx context.Context, c *Checks, advance func(float64)) error {
	switch {
	case !slices.ContainsFunc(r.posterior.Needs, func(p dina.Pattern) bool { return p.Count() > 1 }):
		c.Rules.Remark = unavailable(i18n.M("finding.reason_same_rule"))
		return nil
	case r.Fitted < itemfit.FewestAnswers:
		c.Rules.Remark = unavailable(i18n.M("finding.reason_few_students"))
		return nil
	}
	rules, err := r.compareRules(ctx, advance)
	switch {
	case errors.Is(err, dina.ErrTooManySkills):
		c.Rules.Remark = unavailable(i18n.M("finding.reason_many_skills"))
	case err != nil:
		c.Rules.Remark = unavailable(i18n.FromError(err))
	default:
		c.Rules = rules
	}
	return ctx.Err()
}

func (r *Result) compareRules(ctx context.Context, advance func(float64)) (RuleCheck, error) {
	// The budget is in multiplications, some seconds' worth.
	const budget, fewestDraws, mostDraws, fewestStudents, mostStudents = 2e10, 200, 2000, 300, 10_000
	cost := math.Ldexp(float64(len(r.Exam.Items)/5+3), len(r.Exam.Skills)) + 1000
	students := r.pick(r.random(forRules), int(max(fewestStudents, min(mostStudents, budget/cost/fewestDraws))))
	answers, draws := r.answersOf(students), int(max(fewestDraws, min(mostDraws, budget/cost/float64(len(students)))))

	own, ownPoints, err := leaveOut(ctx, r.posterior, answers, draws)
	if err != nil {
		return RuleCheck{}, err
	}
	rival := DINO
	if r.Used.Model == DINO {
		rival = DINA
	}
	refitted, err := r.refit(ctx, func(s *Settings) { s.Model = rival }, func(done float64) { advance(0.15 + 0.7*done) })
	if err != nil {
		return RuleCheck{}, err
	}
	other, otherPoints, err := leaveOut(ctx, refitted.posterior, answers, draws)
	if err != nil {
		return RuleCheck{}, err
	}
	floats.Sub(ownPoints, otherPoints)
	c := RuleCheck{Available: true, DINA: own, DINO: other, Students: len(students)}
	if c.Difference, c.SE = sumWithSE(ownPoints); rival == DINA {
		c.DINA, c.DINO, c.Difference = other, own, -c.Difference
	}
	c.conclude(r.Used.Model, refitted.doubt())
	return c, nil
}

// leaveOut returns a model's cross-validation with each student's term.
func leaveOut(ctx context.Context, p *dina.Posterior, answers [][]dina.Answer, mostDraws int) (LOO, []float64, error) {
	// Blocks keep students times draws out of memory.
	const block = 256
	draws, points := p.Thin(mostDraws), make([]psis.Point, len(answers))
	err := parallel.For(ctx, (len(answers)+block-1)/block, func(ctx context.Context, b int) error {
		logs, err := p.LogLikelihood(ctx, answers[b*block:min((b+1)*block, len(answers))], draws)
		for n := 0; n < len(logs) && err == nil; n++ {
			points[b*block+n], err = psis.LeaveOut(logs[n]), ctx.Err()
		}
		return err
	})
	l, terms := LOO{MaxK: math.Inf(-1), KLimit: psis.KLimit(len(draws))}, make([]float64, len(points))
	for n, point := range points {
		terms[n], l.Parameters, l.MaxK = point.ELPD, l.Parameters+point.LPD-point.ELPD, max(l.MaxK, point.K)
		if point.K > l.KLimit {
			l.HighK++
		}
	}
	if l.ELPD, l.SE = sumWithSE(terms); math.IsInf(l.MaxK, 0) {
		l.MaxK = math.NaN()
	}
	return l, terms, err
}

func sumWithSE(terms []float64) (sum, se float64) {
	return floats.Sum(terms), stat.StdDev(terms, nil) * math.Sqrt(float64(len(terms)))
}

func (c *RuleCheck) conclude(used Model, doubt i18n.Message) {
	switch {
	case c.Difference > 2*c.SE:
		c.Better = DINA
	case c.Difference < -2*c.SE:
		c.Better = DINO
	}
	better, gap, se := i18n.Text(strings.ToUpper(string(c.Better))), i18n.Float(math.Abs(c.Difference), 1), i18n.Float(c.SE, 1)
	switch c.Better {
	case "":
		c.Remark = Remark{Info, i18n.M("finding.rules_tie", gap, se)}
	case used:
		c.Remark = Remark{Info, i18n.M("finding.rules_keep", better, gap, se)}
	default:
		c.Remark = Remark{Caution, i18n.M("finding.rules_switch", better, gap, se)}
	}
	if high := max(c.DINA.HighK, c.DINO.HighK); high > 0 {
		doubt = sentences(i18n.M("finding.rules_high_k", i18n.Int(high), i18n.Float(c.DINA.KLimit, 2)), doubt)
	}
	c.Remark.Message = sentences(c.Remark.Message, doubt)
}
