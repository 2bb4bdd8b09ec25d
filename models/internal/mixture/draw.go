package mixture

import (
	"math/rand/v2"

	"github.com/dinalens/dinalens/internal/stream"
	"github.com/dinalens/dinalens/internal/vec"
)

// draws is scratch space for the students of one batch.
type draws struct {
	random  []int32
	rests   []float64
	classes []int
}

// Draw returns a class for each student of b, which was last weighed, in the order
// of their rows. The slice serves until the next call.
//
// A draw takes first a place within a block, then the block. Its 32 random bits
// miss only classes with a chance below one in four billion.
func (w *Work) Draw(rng *rand.Rand, b *Batch) []int {
	d, n := &w.draws, len(b.students)
	if n > len(d.classes) {
		d.random, d.rests, d.classes = make([]int32, n), make([]float64, n), make([]int, n)
	}
	stream.Fill(d.random[:n], rng)
	classes := d.classes[:n]
	vec.Pick(classes, d.rests, w.strided, b.students, d.random)
	if w.Width > vec.Block {
		w.addBlocks(b, classes)
	}
	for i, class := range classes {
		// Only rounding or underflow can reach the padding.
		if class >= w.Classes {
			classes[i] = w.Classes - 1
		}
	}
	return classes
}

func (w *Work) addBlocks(b *Batch, places []int) {
	rows := w.rows()
	for i, place := range places {
		row, rest := rows[int(b.students[i]/vec.Block)*w.Width:][:w.Width-vec.Block], w.draws.rests[i]
		sum, blocks := 0.0, 0
		for c := place; c < len(row); c += vec.Block {
			sum += row[c]
			blocks += vec.Passed(sum, rest)
		}
		places[i] += blocks * vec.Block
	}
}
