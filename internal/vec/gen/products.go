package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	nodeSignature = "func(table []float64, nodes [][3]uint32, width int)"
	nodeBytes     = 12
)

func nodeVectors(table, node reg.Register) (dst, a, b reg.Register) {
	field := func(i int) reg.Register {
		return address(table, offset(operand.Mem{Base: node, Disp: 4 * i}))
	}
	return field(0), field(1), field(2)
}

func multiply() {
	begin("multiplyAVX2", nodeSignature)
	table, node, width := pointer("table"), pointer("nodes"), integer("width")
	loop(0, 1, length("nodes"), func(reg.Register) {
		dst, a, b := nodeVectors(table, node)
		loop(0, 8, width, func(i reg.Register) {
			for h, v := range newBlock() {
				build.VMOVUPD(at(a, i, h), v)
				build.VMULPD(at(b, i, h), v, v)
				build.VMOVUPD(v, at(dst, i, h))
			}
		})
		build.ADDQ(operand.U8(nodeBytes), node)
	})
	end()
}

func addTo(to operand.Mem, v reg.VecVirtual) {
	sum := build.YMM()
	build.VADDPD(to, v, sum)
	build.VMOVUPD(sum, to)
}

func spread() {
	begin("spreadAVX2", nodeSignature)
	table, node, width, count := pointer("table"), pointer("nodes"), integer("width"), length("nodes")
	advance(node, count, 8)
	advance(node, count, nodeBytes-8)
	zero := zeroBlock()
	loop(0, 1, count, func(reg.Register) {
		build.SUBQ(operand.U8(nodeBytes), node)
		dst, a, b := nodeVectors(table, node)
		loop(0, 8, width, func(i reg.Register) {
			for h, v := range newBlock() {
				build.VMOVUPD(at(dst, i, h), v)
				build.VMOVUPD(zero[0], at(dst, i, h))
				addTo(at(a, i, h), v)
				addTo(at(b, i, h), v)
			}
		})
	})
	end()
}

// unrolled is the largest count of factors that gets a loop of its own.
const unrolled = 5

// byCount emits rows once for each small count of factors and once for any.
// rows calls each to visit the factors from a given one on.
func byCount(factors, count reg.Register, rows func(each func(from int, visit func(factor reg.Register)))) {
	for n := 1; n <= unrolled; n++ {
		other := newLabel()
		build.CMPQ(count, operand.U8(n))
		build.JNE(operand.LabelRef(other))
		rows(func(from int, visit func(reg.Register)) {
			for f := from; f < n; f++ {
				visit(offset(operand.Mem{Base: factors, Disp: 4 * f}))
			}
		})
		end()
		build.Label(other)
	}
	rows(func(from int, visit func(reg.Register)) {
		loop(uint32(from), 1, count, func(f reg.Register) {
			visit(offset(operand.Mem{Base: factors, Index: f, Scale: 4}))
		})
	})
	end()
}

func weigh() {
	begin("weighAVX2", "func(out, sums, strided, table []float64, factors []uint32, count, width int)")
	out, sums, strided, table := pointer("out"), pointer("sums"), pointer("strided"), pointer("table")
	factors, count, width, rows := pointer("factors"), integer("count"), integer("width"), length("sums")
	byCount(factors, count, func(each func(int, func(reg.Register))) {
		loop(0, 1, rows, func(reg.Register) {
			total := zeroBlock()
			loop(0, 8, width, func(i reg.Register) {
				product := multiplyFactors(address(table, i), factors, each)
				for h, v := range product {
					build.VMOVUPD(v, at(out, i, h))
					build.VADDPD(v, total[h], total[h])
				}
			})
			for h, v := range total {
				build.VMOVUPD(v, operand.Mem{Base: strided, Disp: 32 * h})
			}
			storeSum(total, operand.Mem{Base: sums})
			build.ADDQ(operand.U8(8), sums)
			build.ADDQ(operand.U8(64), strided)
			advance(out, width, 8)
			advance(factors, count, 4)
		})
	})
}

func scatter() {
	begin("scatterAVX2", "func(table, rows, sums, weights []float64, factors []uint32, count, width int)")
	table, row, sums, weights := pointer("table"), pointer("rows"), pointer("sums"), pointer("weights")
	factors, count, width, rows := pointer("factors"), integer("count"), integer("width"), length("sums")
	byCount(factors, count, func(each func(int, func(reg.Register))) {
		loop(0, 1, rows, func(r reg.Register) {
			ratio := build.XMM()
			build.VMOVSD(element(weights, r), ratio)
			build.VDIVSD(element(sums, r), ratio, ratio)
			scale := broadcast(ratio)
			loop(0, 8, width, func(i reg.Register) {
				share, column := newBlock(), address(table, i)
				for h, v := range share {
					build.VMULPD(at(row, i, h), scale, v)
				}
				addToFactors(column, share, each)
			})
			advance(row, width, 8)
			advance(factors, count, 4)
		})
	})
}

func expectNarrow() {
	begin("expectNarrowAVX2", "func(counts, sums, weights, table []float64, factors []uint32, count int)")
	counts, sums, weights, table := pointer("counts"), pointer("sums"), pointer("weights"), pointer("table")
	factors, count, rows := pointer("factors"), integer("count"), length("sums")
	byCount(factors, count, func(each func(int, func(reg.Register))) {
		loop(0, 1, rows, func(r reg.Register) {
			product := multiplyFactors(table, factors, each)
			sum, swapped := build.YMM(), build.YMM()
			build.VADDPD(product[0], product[1], sum)
			build.VPERM2F128(operand.U8(1), sum, sum, swapped)
			build.VADDPD(swapped, sum, sum)
			build.VPERMILPD(operand.U8(5), sum, swapped)
			build.VADDPD(swapped, sum, sum)
			build.VMOVSD(sum.AsX(), element(sums, r))
			scale := broadcast(element(weights, r))
			build.VDIVPD(sum, scale, scale)
			for _, v := range product {
				build.VMULPD(scale, v, v)
			}
			addToFactors(counts, product, each)
			advance(factors, count, 4)
		})
	})
}

func multiplyFactors(column, factors reg.Register, each func(int, func(reg.Register))) block {
	product, first := newBlock(), offset(operand.Mem{Base: factors})
	for h, v := range product {
		build.VMOVUPD(at(column, first, h), v)
	}
	each(1, func(factor reg.Register) {
		for h, v := range product {
			build.VMULPD(at(column, factor, h), v, v)
		}
	})
	return product
}

func addToFactors(column reg.Register, share block, each func(int, func(reg.Register))) {
	each(0, func(factor reg.Register) {
		for h, v := range share {
			addTo(at(column, factor, h), v)
		}
	})
}
