package dina

import (
	"context"

	"github.com/dinalens/dinalens/internal/vec"
	"github.com/dinalens/dinalens/models/internal/mixture"
)

// tally counts each leaf's ready students from their groups. Unlike the mixture's
// counts, it needs no second table to share the cache with the first.
type tally struct {
	// Each word of a set of leaves has a slice: in given with an entry per student, in
	// the order in which they are drawn, and in ready with one per group.
	given, ready [][]uint64
}

func (m *model) newTally(ctx context.Context) (*tally, error) {
	t := new(tally)
	for range vec.NewSet(2 * m.items) {
		t.given, t.ready = append(t.given, make([]uint64, len(m.exam.Answers))), append(t.ready, make([]uint64, len(m.groups.members)))
	}
	add := func(words [][]uint64, owner, leaf int, member bool) {
		words[leaf/vec.WordBits][owner] |= uint64(oneIf(member)) << (leaf % vec.WordBits)
	}
	for leaf := range 2 * m.items {
		for g := range m.groups.members {
			add(t.ready, g, leaf, m.masks[leaf*m.layout.Width+g] == 1)
		}
	}
	next := make([]int, len(m.layout.Weights)+1)
	for row, weight := range m.layout.Weights {
		next[row+1] = next[row] + int(weight)
	}
	for i := 0; i < len(m.exam.Answers) && ctx.Err() == nil; i++ {
		row := m.layout.RowOf[i]
		for j, a := range m.exam.Answers[i] {
			add(t.given, next[row], mixture.Leaf(j, max(a, Wrong)), a != Missing)
		}
		next[row]++
	}
	return t, ctx.Err()
}

// count sets dst to the ready students of each leaf.
func (t *tally) count(ctx context.Context, dst []float64, groupOf []uint16) {
	const most = 255 // what a byte of sumBits can count
	clear(dst)
	for w := 0; w < len(t.given) && ctx.Err() == nil; w++ {
		own := dst[w*vec.WordBits : min(len(dst), (w+1)*vec.WordBits)]
		for from := 0; from < len(groupOf); from += most {
			sums := sumBits(t.given[w][from:], t.ready[w], groupOf[from:min(len(groupOf), from+most)])
			for bit := range own {
				own[bit] += float64(uint8(sums[bit%8] >> (bit &^ 7)))
			}
		}
	}
}

// sumBits counts in bytes: byte b of sum n is for bit 8b + n.
func sumBits(given, ready []uint64, groupOf []uint16) [8]uint64 {
	const lowest = 0x0101010101010101
	var a, b, c, d, e, f, g, h uint64
	for i, word := range given[:len(groupOf)] {
		word &= ready[groupOf[i]]
		a, b, c, d = a+word&lowest, b+word>>1&lowest, c+word>>2&lowest, d+word>>3&lowest
		e, f, g, h = e+word>>4&lowest, f+word>>5&lowest, g+word>>6&lowest, h+word>>7&lowest
	}
	return [...]uint64{a, b, c, d, e, f, g, h}
}
