package mixture

import (
	"context"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"github.com/dinalens/dinalens/internal/vec"
)

// Work is one goroutine's tables. Fill in Leaves and Prior, call Prepare, and
// then Weigh batch after batch.
type Work struct {
	*Layout
	table, counts []float64
	// These describe the rows of the batch last weighed.
	sums, strided, logScales []float64
	rescaled                 bool
}

// NewWork returns zeroed tables.
func (l *Layout) NewWork() *Work {
	n := l.batchRows()
	return &Work{
		Layout: l, table: make([]float64, l.scratchOffset()+n*l.Width),
		sums: make([]float64, n, 64), strided: make([]float64, n*vec.Block), logScales: make([]float64, n, 64),
	}
}

// Leaves returns the leaves' vectors, Width apart.
func (w *Work) Leaves() []float64 { return w.table[:w.priorOffset()] }

// Prior returns the classes' probabilities.
func (w *Work) Prior() []float64 { return w.table[w.priorOffset():][:w.Classes] }

// Prepare computes the chunk tables from the leaves and the prior.
func (w *Work) Prepare() { vec.Multiply(w.table, w.nodes, w.Width) }

func (w *Work) rows() []float64 { return w.table[w.scratchOffset():] }

// Weigh computes the joint probability of each row of b with each class.
func (w *Work) Weigh(b *Batch) {
	w.sums = w.sums[:b.To-b.From]
	if w.rescaled = len(b.passes) > 1; w.rescaled {
		clear(w.logScales)
	}
	for i, p := range b.passes {
		if i > 0 {
			for r, sum := range w.sums {
				floats.Scale(1/sum, w.rows()[r*w.Width:][:w.Width])
				w.logScales[r] += math.Log(sum)
			}
		}
		vec.Weigh(w.rows(), w.sums, w.strided, w.table, p.factors, p.count, w.Width)
	}
}

// Sums returns the marginal probabilities of the batch's rows. Those of rows with
// more than 96 answers are rescaled.
func (w *Work) Sums() []float64 { return w.sums }

// LogProbability returns the log marginal probability of the batch's row r.
func (w *Work) LogProbability(r int) float64 {
	if w.rescaled {
		return w.logScales[r] + math.Log(w.sums[r])
	}
	return math.Log(w.sums[r])
}

// Draw fills classes with draws for the batch's row r. Each takes first a place
// within a block, then the block.
func (w *Work) Draw(rng *rand.Rand, r int, classes []int32) {
	s := (*[vec.Block]float64)(w.strided[r*vec.Block:])
	var before [vec.Block]float64
	before[1], before[2], before[3], before[4] = s[0], s[0]+s[1], s[0]+s[1]+s[2], (s[0]+s[1])+(s[2]+s[3])
	before[5], before[6], before[7] = before[4]+s[4], before[4]+(s[4]+s[5]), before[4]+(s[4]+s[5]+s[6])
	row := w.rows()[r*w.Width:][:w.Width]
	for n := range classes {
		// Counting the sums passed has no branch to mispredict, as stopping would.
		left := rng.Float64() * w.sums[r]
		class := 4 * passed(before[4], left)
		class += 2 * passed(before[(class+2)%vec.Block], left)
		class += passed(before[(class+1)%vec.Block], left)
		sum, blocks := before[class%vec.Block], 0
		for i := class; i+vec.Block < len(row); i += vec.Block {
			sum += row[i]
			blocks += passed(sum, left)
		}
		// Only rounding can reach the padding.
		classes[n] = int32(min(class+blocks*vec.Block, w.Classes-1))
	}
}

func passed(sum, limit float64) int {
	if sum <= limit {
		return 1
	}
	return 0
}

// AddPosteriors adds each row's class probabilities, times its weight, to totals
// at its offset.
func (w *Work) AddPosteriors(totals, weights []float64, offsets []uint32) {
	vec.Scatter(totals, w.rows(), w.sums, weights, offsets, 1, w.Width)
}

// Expect returns the students' log likelihood, and leaves their expected counts in
// LeafCounts and ClassCounts.
func (w *Work) Expect(ctx context.Context) float64 {
	w.ClearCounts()
	likelihood, logScale := wide{mantissa: 1}, 0.0
	for i := 0; i < len(w.Batches) && ctx.Err() == nil; i++ {
		b := &w.Batches[i]
		weights := w.Weights[b.From:b.To]
		w.expect(b, weights)
		likelihood = likelihood.timesRuns(w.sums, b.runs)
		if len(b.passes) > 1 {
			logScale += floats.Dot(w.logScales[:len(weights)], weights)
		}
	}
	w.FinishCounts()
	return likelihood.log() + logScale
}

// ExpectCounts is Expect for other weights by row, without the likelihood.
func (w *Work) ExpectCounts(weights []float64) {
	w.ClearCounts()
	for i := range w.Batches {
		b := &w.Batches[i]
		w.expect(b, weights[b.From:b.To])
	}
	w.FinishCounts()
}

func (w *Work) expect(b *Batch, weights []float64) {
	if w.Width == vec.Block && len(b.passes) == 1 {
		w.sums = w.sums[:len(weights)]
		vec.ExpectNarrow(w.counts, w.sums, weights, w.table, b.factors, b.count)
		return
	}
	w.Weigh(b)
	vec.Scatter(w.counts, w.rows(), w.sums, weights, b.factors, b.count, w.Width)
}

// ClearCounts starts a tally.
func (w *Work) ClearCounts() {
	if w.counts == nil {
		w.counts = make([]float64, w.scratchOffset())
	}
	clear(w.counts[:w.priorOffset()+w.Width]) // FinishCounts has cleared the nodes
}

// Count tallies one student of b's row r in a class.
func (w *Work) Count(b *Batch, r, class int) {
	counts := w.counts[class:]
	for _, f := range b.factors[r*b.count:][:b.count] {
		counts[f]++
	}
}

// FinishCounts carries the tally down to the leaves and the prior.
func (w *Work) FinishCounts() { vec.Spread(w.counts, w.nodes, w.Width) }

// LeafCounts returns, for each leaf, its students in each class, Width apart.
func (w *Work) LeafCounts() []float64 { return w.counts[:w.priorOffset()] }

// ClassCounts returns the students in each class.
func (w *Work) ClassCounts() []float64 { return w.counts[w.priorOffset():][:w.Classes] }
