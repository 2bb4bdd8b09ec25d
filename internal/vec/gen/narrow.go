package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// unrolled is the largest count of factors that gets a loop of its own.
const unrolled = 5

func expectNarrow() {
	begin("expectNarrowAVX2", "func(counts, sums, weights, table []float64, factors []uint32, count int)")
	counts, sums, weights, table := pointer("counts"), pointer("sums"), pointer("weights"), pointer("table")
	factors, count, rows := pointer("factors"), integer("count"), length("sums")
	// Four rows share one sum across lanes and one division.
	emit := func(each factorLoop) {
		loop(0, 4, rows, func(r reg.Register) {
			products, again := [4]block{}, build.GP64()
			build.MOVQ(factors, again)
			for n := range products {
				products[n] = newBlock()
				multiplyFactors(products[n][:], table, factors, each)
				advance(factors, count, 4)
			}
			sum, scales := sumEach(products), build.YMM()
			build.VMOVUPD(sum, element(sums, r))
			build.VMOVUPD(element(weights, r), scales)
			build.VDIVPD(sum, scales, scales)
			for n, product := range products {
				scale := build.YMM()
				build.VPERMPD(operand.U8(0b01010101*n), scales, scale)
				for _, v := range product {
					build.VMULPD(scale, v, v)
				}
				addToFactors(counts, again, product[:], each)
				advance(again, count, 4)
			}
		})
		end()
	}
	for n := 2; n <= unrolled; n++ {
		other := newLabel()
		build.CMPQ(count, operand.U8(n))
		build.JNE(operand.LabelRef(other))
		emit(func(factors reg.Register, from int, visit func(reg.Register)) {
			for f := from; f < n; f++ {
				visit(offset(operand.Mem{Base: factors, Disp: 4 * f}))
			}
		})
		build.Label(other)
	}
	emit(anyCount(count))
}

// sumEach returns the four blocks' sums in one register.
func sumEach(blocks [4]block) reg.VecVirtual {
	var folded [4]reg.VecVirtual
	for n, b := range blocks {
		folded[n] = build.YMM()
		build.VADDPD(b[0], b[1], folded[n])
	}
	build.VHADDPD(folded[1], folded[0], folded[0])
	build.VHADDPD(folded[3], folded[2], folded[2])
	build.VPERM2F128(operand.U8(0x21), folded[2], folded[0], folded[1])
	build.VBLENDPD(operand.U8(0b1100), folded[2], folded[0], folded[0])
	build.VADDPD(folded[1], folded[0], folded[0])
	return folded[0]
}
