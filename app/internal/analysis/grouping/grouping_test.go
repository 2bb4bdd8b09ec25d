package grouping

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/dinalens/dinalens/models/dina"
)

func lacking(skills dina.Pattern, students int) []Need {
	return slices.Repeat([]Need{{Lacks: skills, Has: 0b1111 &^ skills}}, students)
}

func TestLessonsFollowTheCommonNeeds(t *testing.T) {
	needs := slices.Concat(lacking(0b0011, 8), lacking(0b1100, 6), lacking(0b0001, 1), lacking(0b1110, 1))
	for limit, want := range map[int][]dina.Pattern{2: {0b0011, 0b1100}, 12: {0b0001, 0b0011, 0b1100, 0b1110}} {
		if got := slices.Sorted(slices.Values(Lessons(needs, limit))); !slices.Equal(got, want) {
			t.Errorf("%d lessons: %04b, want %04b", limit, got, want)
		}
	}
	if got := Lessons(nil, 3); got != nil {
		t.Errorf("lessons for nobody: %v", got)
	}
}

func TestInAClassEveryoneGetsSomethingThatTheyNeed(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for range 200 {
		needs := make([]Need, 1+rng.IntN(20))
		for i := range needs {
			lacks := dina.Pattern(1 + rng.IntN(63))
			needs[i] = Need{lacks, dina.Pattern(rng.IntN(64)) &^ lacks}
		}
		limit := 1 + rng.IntN(5)
		lessons := Lessons(needs, limit)
		for _, n := range needs {
			if len(lessons) > limit || lessons[n.Best(lessons)]&n.Lacks == 0 {
				t.Fatalf("%+v gets nothing from %06b (limit %d)", n, lessons, limit)
			}
		}
	}
}
