package dina

import (
	"errors"
	"math"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"github.com/dinalens/dinalens/internal/stream"
	"github.com/dinalens/dinalens/sampler"
)

func mustFit(t testing.TB, e Exam, s Settings) *Posterior {
	t.Helper()
	p, err := Fit(t.Context(), e, s)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

var noisy = Range{0.05, 0.2}

func TestASeedGivesTheSameResultOnAnyCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, skills := range []int{3, 14} {
		e, _ := mustSimulate(t, Simulation{Skills: skills, Items: 20, Slip: noisy, Guess: noisy})
		run := func(cores int, seed uint64) ([][][]float64, []Score) {
			runtime.GOMAXPROCS(cores)
			p := mustFit(t, e, Settings{Sampler: sampler.Settings{Warmup: 20, Draws: 10, Seed: seed}})
			scores, err := p.Score(t.Context(), e.Answers, p.Thin(5), 3)
			if err != nil {
				t.Fatal(err)
			}
			return p.Draws.Values, scores
		}
		draws, scores := run(1, 1)
		sameDraws, sameScores := run(5, 1)
		otherDraws, _ := run(5, 2)
		if !reflect.DeepEqual(draws, sameDraws) || !reflect.DeepEqual(scores, sameScores) || reflect.DeepEqual(draws, otherDraws) {
			t.Errorf("%d skills: results depend on the cores, or not on the seed", skills)
		}
	}
}

func TestADrawAllocatesNothing(t *testing.T) {
	e, _ := mustSimulate(t, Simulation{Students: 50, Needs: []Pattern{1, 2, 3, 5, 6, 7}, Slip: noisy, Guess: noisy})
	eachSampler(t, func(t *testing.T, k kernel, structure Structure) {
		s, _ := Settings{Structure: structure, Method: k.method}.Resolve(e)
		m, err := newModel(t.Context(), e, s, k.skillwise)
		if err != nil {
			t.Fatal(err)
		}
		chain, record := m.newKernel(sampler.Chain{Rand: stream.New(1, 0), Warmup: 100}), make([]float64, len(newPosterior(e, s).Quantities))
		for range 200 {
			chain.Step(t.Context())
		}
		if n := testing.AllocsPerRun(100, func() { chain.Step(t.Context()); chain.Record(record) }); n > 0 {
			t.Errorf("%v allocations a draw", n)
		}
	})
}

func TestAutomaticChoices(t *testing.T) {
	for _, c := range []struct {
		students, items, skills int
		structure               Structure
		method                  Method
	}{
		{32, 20, 4, Linked, NUTS}, {32, 40, 6, Linked, NUTS}, {32, 6, 8, Linked, NUTS}, {32, 20, 8, Linked, Gibbs}, {101, 20, 8, Linked, NUTS},
		{32, 20, 9, Linked, Gibbs}, {239, 14, 3, Linked, NUTS}, {240, 14, 3, Free, NUTS}, {20_000, 20, 6, Free, Gibbs},
	} {
		e, _ := mustSimulate(t, Simulation{Students: c.students, Items: c.items, Skills: c.skills})
		if s, err := (Settings{}).Resolve(e); err != nil || s.Structure != c.structure || s.Method != c.method {
			t.Errorf("%+v: got %+v, %v", c, s, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	wide, _ := mustSimulate(t, Simulation{Students: 5, Skills: 17})
	for _, s := range []Settings{{Structure: Free}, {Method: NUTS}} {
		if _, err := Fit(t.Context(), wide, s); !errors.Is(err, ErrTooManySkills) {
			t.Errorf("%+v: got %v", s, err)
		}
	}
	if _, err := Fit(t.Context(), wide, Settings{Sampler: sampler.Settings{Draws: 1e6}}); !errors.Is(err, sampler.ErrTooLarge) {
		t.Errorf("a million draws: got %v", err)
	}
	for name, e := range map[string]Exam{
		"no students":   {1, []Pattern{1}, nil},
		"no items":      {1, nil, [][]Answer{{}}},
		"no skills":     {0, []Pattern{0}, [][]Answer{{Right}}},
		"unknown skill": {1, []Pattern{2}, [][]Answer{{Right}}},
		"short row":     {1, []Pattern{1, 1}, [][]Answer{{Right}}},
		"bad answer":    {1, []Pattern{1}, [][]Answer{{3}}},
	} {
		if _, err := Fit(t.Context(), e, Settings{}); err == nil {
			t.Errorf("%s: accepted", name)
		}
	}
}

func TestThirtyTwoSkillsAreRecovered(t *testing.T) {
	e, truth := mustSimulate(t, Simulation{Students: 60, Skills: MaxSkills, Slip: Range{0, 0.1}, Guess: Range{0, 0.1}, Correlation: 0.3})
	p := mustFit(t, e, Settings{Sampler: sampler.Settings{Warmup: 30, Draws: 50}})
	scores, err := p.Score(t.Context(), e.Answers, p.Thin(50), 3)
	if err != nil {
		t.Fatal(err)
	}
	for k := range MaxSkills {
		right := 0
		for i, s := range scores {
			right += oneIf(s.Mastery[k] > 0.5 == truth.Patterns[i].Has(k))
		}
		if right < 50 {
			t.Errorf("skill %d is right for %d of 60 students", k, right)
		}
	}
}

func TestLookAlikes(t *testing.T) {
	e := Exam{Skills: 2, Needs: []Pattern{0b01, 0b11}, Answers: [][]Answer{{Right, Wrong}}}
	for rule, want := range [][][]Pattern{DINA: {{0, 2}, {1}, {3}}, DINO: {{0}, {1, 3}, {2}}} {
		p := mustFit(t, e, Settings{Rule: Rule(rule)})
		shares, err := p.PatternShares(t.Context(), 10)
		total := 0.0
		for _, share := range shares {
			total += share.Share.Mean
		}
		if !reflect.DeepEqual(p.LookAlikes(), want) || err != nil || len(shares) != 3 || math.Abs(total-1) > 1e-9 {
			t.Errorf("rule %d: got %v with shares %v, %v", rule, p.LookAlikes(), shares, err)
		}
	}
}

func TestSimulationHasWhatWasAskedFor(t *testing.T) {
	const students = 20_000
	e, truth := mustSimulate(t, Simulation{Students: students, Slip: noisy, Guess: noisy, Correlation: 0.5, Missing: 0.3})
	if want := slices.Repeat([]Pattern{1, 2, 3, 4, 5, 6, 7}, 2); !slices.Equal(e.Needs, want) {
		t.Errorf("Q-matrix %v", e.Needs)
	}
	var both, missing, ready, slips float64
	for i, p := range truth.Patterns {
		both += float64(oneIf(p&3 == 3))
		missing += float64(oneIf(e.Answers[i][0] == Missing))
		ready += float64(oneIf(p.Has(0) && e.Answers[i][0] != Missing))
		slips += float64(oneIf(p.Has(0) && e.Answers[i][0] == Wrong))
	}
	// Two normals correlated 0.5 are both negative a third of the time.
	for name, gap := range map[string]float64{"both skills": both/students - 1.0/3, "missing": missing/students - 0.3, "slip": slips/ready - truth.Slip[0]} {
		if math.Abs(gap) > 0.016 {
			t.Errorf("%s is off by %v", name, gap)
		}
	}
}
