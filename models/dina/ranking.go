package dina

import "github.com/dinalens/dinalens/internal/vec"

// ranking holds the students' likelihood ratios for one skill in order of ability,
// where the likelihood of the skill's level and slope is quick to compute. Each
// ability is filled up to whole stretches with ratios of 1, which say nothing.
type ranking struct {
	// places has an entry per student, and abilities one per stretch of ratios.
	places    []int32
	abilities []uint8
	ratios    []float64
}

func newRanking(students int) *ranking {
	room := students + gridSize*vec.Stretch
	return &ranking{make([]int32, students), make([]uint8, 0, room/vec.Stretch), make([]float64, room)}
}

func (r *ranking) arrange(abilities []uint8) {
	var counts, next [gridSize]int32
	for _, g := range abilities {
		counts[g%gridSize]++
	}
	r.abilities = r.abilities[:0]
	for g, n := range counts {
		next[g] = int32(len(r.abilities) * vec.Stretch)
		for range (n + vec.Stretch - 1) / vec.Stretch {
			r.abilities = append(r.abilities, uint8(g))
		}
		for i := int(next[g] + n); i < len(r.abilities)*vec.Stretch; i++ {
			r.ratios[i] = 1
		}
	}
	for i, g := range abilities {
		r.places[i] = next[g%gridSize]
		next[g%gridSize]++
	}
}

// load takes the ratios by student.
func (r *ranking) load(ratios []float64) {
	sorted, ratios := r.ratios, ratios[:len(r.places)]
	for i, place := range r.places {
		sorted[place] = ratios[i]
	}
}

// logLikelihood sums the students' mastery out.
func (r *ranking) logLikelihood(level, slope float64) float64 {
	var lines vec.Lines
	setMastery(&lines[0], &lines[1], level, slope)
	return vec.SumLogs(r.ratios, &lines, r.abilities)
}
