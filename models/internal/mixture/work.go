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
	clear(w.logScales)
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
func (w *Work) LogProbability(r int) float64 { return w.logScales[r] + math.Log(w.sums[r]) }

// Draw draws a class for the batch's row r: first its place within a block, then
// the block.
func (w *Work) Draw(rng *rand.Rand, r int) int {
	left := rng.Float64() * w.sums[r]
	strided := (*[vec.Block]float64)(w.strided[r*vec.Block:])
	// Counting the sums passed has no branch to mispredict, as stopping would.
	var before [vec.Block]float64
	class, sum := 0, 0.0
	for i := 1; i < vec.Block; i++ {
		sum += strided[i-1]
		before[i] = sum
		class += passed(sum, left)
	}
	left -= before[class]
	row, blocks := w.rows()[r*w.Width:][:w.Width], 0
	sum = 0
	for i := class; i+vec.Block < len(row); i += vec.Block {
		sum += row[i]
		blocks += passed(sum, left)
	}
	// Only rounding can reach the padding.
	return min(class+blocks*vec.Block, w.Classes-1)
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
	total := 0.0
	for i := 0; i < len(w.Batches) && ctx.Err() == nil; i++ {
		b := &w.Batches[i]
		weights := w.Weights[b.From:b.To]
		w.expect(b, weights)
		total += weightedLogs(w.sums, weights)
		if len(b.passes) > 1 {
			total += floats.Dot(w.logScales[:len(weights)], weights)
		}
	}
	w.FinishCounts()
	return total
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
	w.Weigh(b)
	vec.Scatter(w.counts, w.rows(), w.sums, weights, b.factors, b.count, w.Width)
}

// weightedLogs splits each value into exponent and mantissa, so that a run of
// equal weights needs one logarithm and cannot underflow.
func weightedLogs(values, weights []float64) float64 {
	const mantissaBits, bias = 52, 1023
	total := 0.0
	for i := 0; i < len(values); {
		weight, product, exponents := weights[i], 1.0, 0
		for {
			bits := math.Float64bits(values[i])
			exponent := int(bits >> mantissaBits)
			if uint(exponent-1) >= 2*bias { // zero, negative or not finite
				return math.Inf(-1)
			}
			exponents += exponent - bias
			product *= math.Float64frombits(bits&(1<<mantissaBits-1) | bias<<mantissaBits)
			if i++; i == len(values) || weights[i] != weight {
				break
			}
		}
		total += weight * (math.Log(product) + float64(exponents)*math.Ln2)
	}
	return total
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
