package dina

import (
	"cmp"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/dinalens/dinalens/internal/stream"
)

// Range is an interval from which values are drawn uniformly.
type Range struct{ Min, Max float64 }

func (r Range) draw(rng *rand.Rand) float64 { return r.Min + (r.Max-r.Min)*rng.Float64() }

func (r Range) isProbability() bool { return 0 <= r.Min && r.Min <= r.Max && r.Max <= 1 }

// Simulation describes an exam to simulate. Zero counts take the defaults.
type Simulation struct {
	// Students defaults to 300 and Skills to 3.
	Students, Skills int
	// Items defaults, up to 4 skills, to every non-empty set of skills twice, and
	// otherwise to five per skill. Each skill gets an item or two of its own as far
	// as the number allows, and the rest need two or three skills.
	Items int
	// Needs, if not nil, is the Q-matrix, and Items is ignored.
	Needs []Pattern
	Rule  Rule
	// Slip and Guess are the items' ranges. Left at zero, nobody errs.
	Slip, Guess Range
	// Mastery is the range of the skills' rates in the population. The default is
	// one half for all.
	Mastery Range
	// Correlation, from 0 to 1, is that of any two skills' latent normal variables.
	Correlation float64
	// Missing is the chance that an answer is left out.
	Missing float64
	Seed    uint64
}

// Truth holds the values that an exam was simulated from.
type Truth struct {
	// Slip and Guess have an entry per item, Mastery one per skill, and Patterns
	// one per student.
	Slip, Guess, Mastery []float64
	Patterns             []Pattern
}

// Simulate makes an exam. The same Simulation always gives the same one.
func Simulate(s Simulation) (Exam, Truth, error) {
	s.Students, s.Skills, s.Mastery = cmp.Or(s.Students, 300), cmp.Or(s.Skills, 3), cmp.Or(s.Mastery, Range{0.5, 0.5})
	if s.Students < 0 || s.Items < 0 || s.Skills < 0 || s.Skills > MaxSkills {
		return Exam{}, Truth{}, errors.New("dina: the number of students, items or skills is out of range")
	}
	for _, r := range []Range{s.Slip, s.Guess, s.Mastery, {0, s.Correlation}, {0, s.Missing}} {
		if !r.isProbability() {
			return Exam{}, Truth{}, errors.New("dina: a range, correlation or share is not within 0 to 1")
		}
	}
	rng := stream.New(s.Seed, math.MaxUint64)
	e := Exam{Skills: s.Skills, Needs: slices.Clone(s.Needs)}
	if e.Needs == nil {
		e.Needs = design(rng, s.Skills, s.Items)
	}
	var truth Truth
	for range e.Needs {
		truth.Slip, truth.Guess = append(truth.Slip, s.Slip.draw(rng)), append(truth.Guess, s.Guess.draw(rng))
	}
	thresholds := make([]float64, s.Skills)
	for k := range thresholds {
		truth.Mastery = append(truth.Mastery, s.Mastery.draw(rng))
		thresholds[k] = distuv.UnitNormal.Quantile(truth.Mastery[k])
	}
	for range s.Students {
		var p Pattern
		shared := math.Sqrt(s.Correlation) * rng.NormFloat64()
		for k, threshold := range thresholds {
			p |= Pattern(oneIf(shared+math.Sqrt(1-s.Correlation)*rng.NormFloat64() < threshold)) << k
		}
		truth.Patterns, e.Answers = append(truth.Patterns, p), append(e.Answers, s.answer(rng, p, e.Needs, truth))
	}
	return e, truth, e.Validate()
}

func (s Simulation) answer(rng *rand.Rand, p Pattern, needs []Pattern, truth Truth) []Answer {
	answers := make([]Answer, len(needs))
	for j, item := range needs {
		chance := truth.Guess[j]
		if s.Rule.Ready(p, item) {
			chance = 1 - truth.Slip[j]
		}
		answers[j] = Wrong + Answer(oneIf(rng.Float64() < chance))
		if s.Missing > 0 && rng.Float64() < s.Missing {
			answers[j] = Missing
		}
	}
	return answers
}

func design(rng *rand.Rand, skills, items int) (needs []Pattern) {
	const allSetsUpTo = 4
	if sets := 1<<skills - 1; skills <= allSetsUpTo && (items == 0 || items == 2*sets) {
		for j := range 2 * sets {
			needs = append(needs, Pattern(j%sets+1))
		}
		return needs
	}
	items = cmp.Or(items, 5*skills)
	alone := skills
	if items >= 3*skills {
		alone = 2 * skills
	}
	// Dealing skills from a shuffled deck tests them all about equally often.
	var deck []int
	for j := range items {
		item, size := Pattern(1)<<(j%skills), 1
		if j >= alone {
			item, size = 0, min(skills, 2+oneIf((j-alone)%3 == 2))
		}
		for item.Count() < size {
			if len(deck) == 0 {
				deck = rng.Perm(skills)
			}
			item, deck = item|1<<deck[0], deck[1:]
		}
		needs = append(needs, item)
	}
	return needs
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
