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
