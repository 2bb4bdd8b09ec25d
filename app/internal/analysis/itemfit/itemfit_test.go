package itemfit

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/dinalens/dinalens/models/dina"
)

func TestRelateRecoversTheChancesFromUncertainReadiness(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, want := range []Relation{{Ready: 0.9, Unready: 0.2}, {Ready: 0.05, Unready: 0.7}, {Ready: 0.5, Unready: 0.5}} {
		ready, outcomes := make([]float64, 5000), make([]bool, 5000)
		for i := range ready {
			ready[i] = rng.Float64()
			outcomes[i] = rng.Float64() < want.Unready+want.Gap()*ready[i]
		}
		got := relate(ready, outcomes)
		if math.Abs(got.Unready-want.Unready) > 0.04 || got.rulesOut(0.4, ready, outcomes) != (want.Gap() < 0.4) ||
			math.Abs(got.Ready-want.Ready) > 0.04 || (math.Abs(got.Z()) > 3) != (want.Gap() != 0) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestRelateSeesNothingWhereEveryoneIsReady(t *testing.T) {
	ready, outcomes := []float64{1, 1, 1, 1, 1, 1}, []bool{false, false, false, false, true, true}
	if got := relate(ready, outcomes); got.Gain != 0 || got.rulesOut(0.4, ready, outcomes) {
		t.Errorf("got %+v", got)
	}
}

func TestHoldingOutUndoesAnAnswer(t *testing.T) {
	// From even odds, a right answer with slip 0.1 and guess 0.3 gives odds of 3.
	s := Sample{Skills: 1, Items: []Item{{Needs: 1, Slip: Rate{Mean: 0.1}, Guess: Rate{Mean: 0.3}}}, Students: []Student{
		{[]dina.Answer{dina.Right}, []dina.PatternProbability{{Pattern: 1, Probability: 0.75}, {Pattern: 0, Probability: 0.25}}},
	}}
	s.countAnswers()
	if got := s.holdOut(0).readiness(1, nil); math.Abs(got[0]-0.5) > 1e-6 {
		t.Errorf("readiness without the answer is %v, want 0.5", got)
	}
	// Beta(3, 7) without one of its errors is Beta(2, 7).
	if got := (Rate{0.3, math.Sqrt(0.3 * 0.7 / 11)}).without(true, 1); math.Abs(got-2.0/9) > 1e-12 {
		t.Errorf("the slip without one student is %v, want 2/9", got)
	}
}

// Here the item depends on the score in a way that no set of skills explains.
func TestAnItemThatTheMiddleGetsWrongIsAMisfit(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	s := Sample{Skills: 1, Items: make([]Item, 11)}
	for j := range s.Items {
		s.Items[j] = Item{Needs: 1, Slip: Rate{Mean: 0.3}, Guess: Rate{Mean: 0.3}}
	}
	for i := range 550 {
		score, answers := i%11, make([]dina.Answer, 11)
		for j := range answers {
			if answers[j] = dina.Wrong; j > 0 && j <= score || j == 0 && (score > 6 || score < 2 && rng.IntN(2) == 0) {
				answers[j] = dina.Right
			}
		}
		p := float32(0.02 + 0.096*float64(score))
		before, ready := []dina.PatternProbability{{Pattern: 1, Probability: p}, {Pattern: 0, Probability: 1 - p}}, 0.3
		if answers[0] == dina.Right {
			ready = 0.7
		}
		s.Students = append(s.Students, Student{answers, reweigh(dina.DINA, before, 1, ready, 1-ready)})
	}
	all, err := s.Judge(t.Context(), nil)
	if err != nil || all[0].Fault != Misfit || len(all[0].Calibration.Bands) != 5 {
		t.Errorf("got %+v, %v", all[0], err)
	}
}
