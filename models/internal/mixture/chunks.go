package mixture

import (
	"context"
	"math"

	"github.com/dinalens/dinalens/internal/vec"
)

const (
	maxChunk = 14
	// none stands for a product without factors.
	none = math.MaxUint32
)

// tabulate makes the nodes and gives each row its factors.
func tabulate[A Answer](ctx context.Context, l *Layout, answers [][]A, rows []row) error {
	items := l.leaves / 2
	chunks := chooseChunks(answers, items, l.Width)
	storage := make([]uint32, len(rows)*chunks)
	for c := range chunks {
		from, to := c*items/chunks, (c+1)*items/chunks
		b := newNodeBuilder[A](l)
		for r, own := range answers {
			if err := ctx.Err(); err != nil {
				return err
			}
			factor, answered := b.factor(own, from, to)
			if c == 0 {
				rows[r].factors = storage[r*chunks : r*chunks]
			}
			if factor != none {
				rows[r].factors = append(rows[r].factors, factor)
				rows[r].answered += answered
			}
		}
	}
	return nil
}

// nodeBuilder makes the nodes of one chunk.
type nodeBuilder[A Answer] struct {
	layout   *Layout
	products map[[2]uint32]uint32
	byValue  map[uint32]uint32
}

func newNodeBuilder[A Answer](l *Layout) nodeBuilder[A] {
	return nodeBuilder[A]{l, map[[2]uint32]uint32{}, map[uint32]uint32{}}
}

// factor returns a row's product over the chunk, and the number of answers in it.
func (b nodeBuilder[A]) factor(answers []A, from, to int) (offset uint32, answered int) {
	var value uint32
	for _, a := range answers[from:to] {
		value = value<<2 | uint32(a)
		answered += int(a+1) / 2
	}
	offset, ok := b.byValue[value]
	if !ok {
		offset = b.product(answers, from, to)
		b.byValue[value] = offset
	}
	return offset, answered
}

// product returns the offset of the product of some items' leaves. The prior
// rides along with the first item, so every row has it at no cost.
func (b nodeBuilder[A]) product(answers []A, from, to int) uint32 {
	if to-from > 1 {
		middle := (from + to) / 2
		return b.times(b.product(answers, from, middle), b.product(answers, middle, to))
	}
	leaf := uint32(none)
	if answers[from] != 0 {
		leaf = uint32(Leaf(from, answers[from]) * b.layout.Width)
	}
	if from == 0 {
		return b.times(uint32(b.layout.priorOffset()), leaf)
	}
	return leaf
}

func (b nodeBuilder[A]) times(x, y uint32) uint32 {
	if x == none || y == none {
		return min(x, y)
	}
	node, ok := b.products[[2]uint32{x, y}]
	if !ok {
		node = uint32(b.layout.scratchOffset())
		b.products[[2]uint32{x, y}] = node
		b.layout.nodes = append(b.layout.nodes, vec.Node{node, x, y})
	}
	return node
}

// chooseChunks weighs fewer factors per row against larger tables, by building
// one chunk for a sample of the rows.
func chooseChunks[A Answer](answers [][]A, items, width int) int {
	// A node is written, spread and cleared, where a factor is read and added to.
	const sampleRows, nodeCost, maxTableBytes = 8192, 2.5, 32 << 20
	stride := len(answers)/sampleRows + 1
	best, bestCost := items, math.Inf(1)
	for size := 1; size <= min(maxChunk, items); size++ {
		chunks := (items + size - 1) / size
		if (items+chunks-1)/chunks < size {
			continue // as many chunks as a smaller size gave
		}
		trial, factors := newNodeBuilder[A](&Layout{Width: 1, leaves: 2 * items}), 0
		for r := 0; r < len(answers); r += stride {
			if factor, _ := trial.factor(answers[r], (items-size+1)/2, (items+size+1)/2); factor != none {
				factors += stride
			}
		}
		nodes := len(trial.products)
		tableBytes := (chunks*nodes + 2*items) * width * 8
		sampleTooSmall := stride > 1 && nodes > sampleRows/2
		cost := float64(chunks) * (float64(factors) + nodeCost*float64(nodes)) * cacheSlowdown(tableBytes)
		if size > 1 && (tableBytes > maxTableBytes || sampleTooSmall || cost > 2*bestCost) {
			break
		}
		if cost < bestCost {
			best, bestCost = chunks, cost
		}
	}
	return best
}

// cacheSlowdown is the rough cost of a load from a table of that size, beside its twin
// of counts, as it outgrows a core's own cache and then the one that chains share.
func cacheSlowdown(tableBytes int) float64 {
	const own, shared = 256 << 10, 16 << 20
	size := float64(tableBytes)
	return (1 + 0.35*math.Log2(1+size/own)) * (1 + size/shared)
}
