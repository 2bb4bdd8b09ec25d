package vec

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

// sameAfter runs a kernel and its twin on copies of out and compares them.
func sameAfter(t *testing.T, name string, out []float64, kernel, twin func(out []float64)) {
	t.Helper()
	got, want := slices.Clone(out), slices.Clone(out)
	kernel(got)
	twin(want)
	if !floats.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) <= 1e-14*math.Abs(b) }) {
		t.Fatalf("%s: kernel gives %v, twin %v", name, got, want)
	}
}

func TestKernelsMatchTheirTwins(t *testing.T) {
	if !useAVX2 {
		t.Skip("no AVX2")
	}
	rng := rand.New(rand.NewPCG(1, 2))
	fill := func(n int, next func() float64) []float64 {
		v := make([]float64, n)
		for i := range v {
			v[i] = next()
		}
		return v
	}
	random := func(n int) []float64 { return fill(n, rng.Float64) }
	for range 300 {
		width, rows, count := Block*(1+rng.IntN(4)), rng.IntN(7), 1+rng.IntN(8)
		const leaves = 4
		table, vectors := random((leaves+rows)*width), random(rows*width)
		a, b := random(rows), random(rows)
		nodes, factors := make([]Node, rows), make([]uint32, rows*count)
		for i := range nodes {
			nodes[i] = Node{uint32((leaves + i) * width), uint32(rng.IntN(leaves+i) * width), uint32(rng.IntN(leaves+i) * width)}
		}
		for i := range factors {
			factors[i] = uint32(rng.IntN(leaves+rows) * width)
		}
		masks := fill(rows*width, func() float64 { return float64(rng.IntN(2)) })
		coefficients := random(1 + rng.IntN(leaves+rows))
		arguments := fill(width, func() float64 { return rng.NormFloat64() * float64(1+500*rng.IntN(2)) })

		sameAfter(t, "Multiply", table,
			func(o []float64) { Multiply(o, nodes, width) }, func(o []float64) { multiplyGo(o, nodes, width) })
		sameAfter(t, "Spread", table,
			func(o []float64) { Spread(o, nodes, width) }, func(o []float64) { spreadGo(o, nodes, width) })
		sameAfter(t, "Weigh", random(rows*(1+Block+width)),
			func(o []float64) { Weigh(o[rows*(1+Block):], o[:rows], o[rows:], table, factors, count, width) },
			func(o []float64) { weighGo(o[rows*(1+Block):], o[:rows], o[rows:], table, factors, count, width) })
		sameAfter(t, "Scatter", table,
			func(o []float64) { Scatter(o, vectors, a, b, factors, count, width) },
			func(o []float64) { scatterGo(o, vectors, a, b, factors, count, width) })
		sameAfter(t, "ExpectNarrow", random(rows+len(table)),
			func(o []float64) { ExpectNarrow(o[rows:], o[:rows], a, table, factors, count) },
			func(o []float64) { expectNarrowGo(o[rows:], o[:rows], a, table, factors, count) })
		sameAfter(t, "Choose", vectors,
			func(o []float64) { Choose(o, masks, a, b, width) }, func(o []float64) { chooseGo(o, masks, a, b, width) })
		sameAfter(t, "Dots", a,
			func(o []float64) { Dots(o, table, vectors, width) }, func(o []float64) { dotsGo(o, table, vectors, width) })
		sameAfter(t, "Combine", random(Block*(1+rng.IntN(width/Block))),
			func(o []float64) { Combine(o, table, coefficients, width) }, func(o []float64) { combineGo(o, table, coefficients, width) })
		sameAfter(t, "Exp", random(width),
			func(o []float64) { Exp(o, arguments) }, func(o []float64) { expGo(o, arguments) })
	}
}
