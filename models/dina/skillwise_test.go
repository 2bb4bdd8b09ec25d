package dina

import (
	"math"
	"testing"

	"github.com/dinalens/dinalens/internal/stream"
	"github.com/dinalens/dinalens/models/internal/mixture"
)

func plainMastery(level, slope float64, ability int) float64 {
	return 1 / (1 + math.Exp(-level*math.Hypot(1, slope/1.7)-slope*abilityAt(ability)))
}

func TestPatternLikelihoodMatchesThePlainFormula(t *testing.T) {
	rng := stream.New(4, 0)
	for round := range 40 {
		skills, patterns := 1+rng.IntN(MaxSkills), make([]Pattern, 1+rng.IntN([]int{40, 3000}[round%2]))
		if round < 2 {
			skills = MaxSkills
		}
		l, factor, want := scatteredLinks(rng, skills), 0.5+rng.Float64(), 0.0
		var mastery [MaxSkills]curve
		for k := range skills {
			for g := range gridSize {
				mastery[k][g] = plainMastery(l.levels[k], factor*l.slopes[k], g)
			}
		}
		for i := range patterns {
			patterns[i] = anyPattern(rng, skills)
			total := 0.0
			for g, joint := range abilityPrior {
				for k := range skills {
					joint *= [...]float64{1 - mastery[k][g], mastery[k][g]}[patterns[i]>>k&1]
				}
				total += joint
			}
			want += math.Log(total)
		}
		w := mixture.NewChanging(len(patterns), skills, gridSize)
		mixture.SetRows(w, patterns)
		l.prepare(w.Work, factor)
		if got := w.LogLikelihood(); !(math.Abs(got-want) <= 1e-9*math.Abs(want)) {
			t.Fatalf("%d students, %d skills: got %v, want %v", len(patterns), skills, got, want)
		}
	}
}

func TestRankingMatchesThePlainFormula(t *testing.T) {
	rng := stream.New(5, 0)
	for _, students := range []int{1, 5, 32, 2500} {
		r, abilities, ratios := newRanking(students), make([]uint8, students), make([]float64, students)
		for range 10 { // each arrangement must clear the one before
			level, slope, span, want := rng.NormFloat64(), 2*rng.Float64(), 1+rng.IntN(gridSize), 0.0
			for i := range students {
				abilities[i], ratios[i] = uint8(rng.IntN(span)), math.Exp(50*rng.NormFloat64())
				mastery := plainMastery(level, slope, int(abilities[i]))
				want += math.Log(1 - mastery + mastery*ratios[i])
			}
			r.arrange(abilities)
			r.load(ratios)
			if got := r.logLikelihood(level, slope); !(math.Abs(got-want) <= 1e-9*(1+math.Abs(want))) {
				t.Fatalf("%d students: got %v, want %v", students, got, want)
			}
		}
	}
}
