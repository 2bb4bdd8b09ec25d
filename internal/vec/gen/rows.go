package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// strips covers a vector with strips of eight registers, and what is left with one
// of four and one of two. body gets a strip's first index and its registers.
func strips(width reg.Register, body func(i reg.Register, registers []reg.VecVirtual)) {
	i, left := build.GP64(), build.GP64()
	build.XORQ(i, i)
	build.MOVQ(width, left)
	done := newLabel()
	for _, n := range []int{8, 4, 2} {
		top, narrower := newLabel(), newLabel()
		build.Label(top)
		build.CMPQ(left, operand.U8(4*n))
		build.JL(operand.LabelRef(narrower))
		registers := make([]reg.VecVirtual, n)
		for h := range registers {
			registers[h] = build.YMM()
		}
		body(i, registers)
		build.ADDQ(operand.U8(4*n), i)
		build.SUBQ(operand.U8(4*n), left)
		build.JNZ(operand.LabelRef(top))
		build.JMP(operand.LabelRef(done))
		build.Label(narrower)
	}
	build.Label(done)
}

// factorLoop visits the factors from a given one on.
type factorLoop func(factors reg.Register, from int, visit func(factor reg.Register))

func anyCount(count reg.Register) factorLoop {
	return func(factors reg.Register, from int, visit func(reg.Register)) {
		loop(uint32(from), 1, count, func(f reg.Register) {
			visit(offset(operand.Mem{Base: factors, Index: f, Scale: 4}))
		})
	}
}

func weigh() {
	begin("weighAVX2", "func(out, sums, strided, table []float64, factors []uint32, count, width int)")
	out, sums, strided, table := pointer("out"), pointer("sums"), pointer("strided"), pointer("table")
	factors, count, width := pointer("factors"), integer("count"), integer("width")
	loop(0, 1, length("sums"), func(r reg.Register) {
		total := zeroBlock()
		strips(width, func(i reg.Register, product []reg.VecVirtual) {
			multiplyFactors(product, address(table, i), factors, anyCount(count))
			for h, v := range product {
				build.VMOVUPD(v, at(out, i, h))
				build.VADDPD(v, total[h%2], total[h%2])
			}
		})
		for h, v := range total {
			build.VMOVUPD(v, operand.Mem{Base: strided, Disp: 32 * h})
		}
		storeSum(total, element(sums, r))
		build.ADDQ(operand.U8(64), strided)
		advance(out, width, 8)
		advance(factors, count, 4)
	})
	end()
}

func scatter() {
	begin("scatterAVX2", "func(table, rows, sums, weights []float64, factors []uint32, count, width int)")
	table, row, sums, weights := pointer("table"), pointer("rows"), pointer("sums"), pointer("weights")
	factors, count, width := pointer("factors"), integer("count"), integer("width")
	loop(0, 1, length("sums"), func(r reg.Register) {
		ratio := build.XMM()
		build.VMOVSD(element(weights, r), ratio)
		build.VDIVSD(element(sums, r), ratio, ratio)
		scale := broadcast(ratio)
		strips(width, func(i reg.Register, share []reg.VecVirtual) {
			for h, v := range share {
				build.VMULPD(at(row, i, h), scale, v)
			}
			addToFactors(address(table, i), factors, share, anyCount(count))
		})
		advance(row, width, 8)
		advance(factors, count, 4)
	})
	end()
}

func multiplyFactors(product []reg.VecVirtual, column, factors reg.Register, each factorLoop) {
	first := offset(operand.Mem{Base: factors})
	for h, v := range product {
		build.VMOVUPD(at(column, first, h), v)
	}
	each(factors, 1, func(factor reg.Register) {
		for h, v := range product {
			build.VMULPD(at(column, factor, h), v, v)
		}
	})
}

func addToFactors(column, factors reg.Register, share []reg.VecVirtual, each factorLoop) {
	each(factors, 0, func(factor reg.Register) {
		for h, v := range share {
			addTo(at(column, factor, h), v)
		}
	})
}
