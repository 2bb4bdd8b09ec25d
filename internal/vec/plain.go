package vec

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/dinalens/dinalens/internal/stream"
)

func multiplyGo(table []float64, nodes []Node, width int) {
	for _, n := range nodes {
		floats.MulTo(table[n[0]:][:width], table[n[1]:][:width], table[n[2]:][:width])
	}
}

func spreadGo(table []float64, nodes []Node, width int) {
	for i := len(nodes) - 1; i >= 0; i-- {
		n := nodes[i]
		floats.Add(table[n[1]:][:width], table[n[0]:][:width])
		floats.Add(table[n[2]:][:width], table[n[0]:][:width])
		clear(table[n[0]:][:width])
	}
}

func weighGo(out, sums, strided, table []float64, factors []uint32, count, width int) {
	for r := range sums {
		row, own := out[r*width:][:width], factors[r*count:][:count]
		copy(row, table[own[0]:])
		for _, f := range own[1:] {
			floats.Mul(row, table[f:][:width])
		}
		partial := strided[r*Block:][:Block]
		clear(partial)
		for i, v := range row {
			partial[i%Block] += v
		}
		sums[r] = floats.Sum(partial)
	}
}

func scatterGo(table, rows, sums, weights []float64, factors []uint32, count, width int) {
	for r, sum := range sums {
		for _, f := range factors[r*count:][:count] {
			floats.AddScaled(table[f:][:width], weights[r]/sum, rows[r*width:][:width])
		}
	}
}

func expectNarrowGo(counts, sums, weights, table []float64, factors []uint32, count int) {
	for r := range sums {
		own, row := factors[r*count:][:count], [Block]float64{1, 1, 1, 1, 1, 1, 1, 1}
		for _, f := range own {
			for i, v := range (*[Block]float64)(table[f:]) {
				row[i] *= v
			}
		}
		// Handing row to gonum would move it to the heap.
		sums[r] = 0
		for _, v := range row {
			sums[r] += v
		}
		scale := weights[r] / sums[r]
		for _, f := range own {
			total := (*[Block]float64)(counts[f:])
			for i, v := range row {
				total[i] += scale * v
			}
		}
	}
}

func pickGo(places []int, rests, strided []float64, offsets []uint32, random []int32) {
	for i := range places {
		var before [Block + 1]float64
		for k, v := range (*[Block]float64)(strided[offsets[i]:]) {
			before[k+1] = before[k] + v
		}
		left := stream.Uniform(random[i]) * before[Block]
		// Counting the sums passed has no branch to mispredict, as stopping would.
		place := 4 * Passed(before[4], left)
		place += 2 * Passed(before[place+2], left)
		place += Passed(before[place+1], left)
		places[i], rests[i] = place, left-before[place]
	}
}

// Passed returns 1 if sum is at most limit and otherwise 0, without a branch.
func Passed(sum, limit float64) int {
	if sum <= limit {
		return 1
	}
	return 0
}

func chooseGo(out, masks, on, off []float64, width int) {
	for r := range on {
		row := out[r*width:][:width]
		for i, m := range masks[r*width:][:width] {
			row[i] = on[r]*m + off[r]*(1-m)
		}
	}
}

func dotsGo(out, a, b []float64, width int) {
	for r := range out {
		out[r] = floats.Dot(a[r*width:][:width], b[r*width:][:width])
	}
}

func combineGo(out, table, coefficients []float64, width int) {
	clear(out)
	for r, c := range coefficients {
		floats.AddScaled(out, c, table[r*width:][:len(out)])
	}
}

func expGo(out, x []float64, limit float64) {
	for i := range out {
		out[i] = math.Exp(max(-limit, min(limit, x[i])))
	}
}
