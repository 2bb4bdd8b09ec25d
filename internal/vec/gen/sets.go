package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The kernels take a set a byte at a time, which is a block's worth.

func addWhere() {
	// Shifting a byte by these brings each element's bit to its lane's sign.
	toSign := build.GLOBL("bitsToSigns", build.RODATA|build.NOPTR)
	for i := range 8 {
		build.DATA(8*i, operand.U64(63-i))
	}
	begin("addWhereAVX2", "func(sums []float64, where, second []uint64, gains *[2]float64)")
	sums, where, second, gains := pointer("sums"), pointer("where"), pointer("second"), operand.Mem{Base: integer("gains")}
	firstGain, secondGain, zero, shifts := broadcast(gains), broadcast(gains.Offset(8)), zeroBlock()[0], newBlock()
	for h, shift := range shifts {
		build.VMOVDQU(toSign.Offset(32*h), shift)
	}
	loop(0, 8, length("sums"), func(i reg.Register) {
		wheres, seconds := nextByte(where), nextByte(second)
		for h, gain := range newBlock() {
			signs := build.YMM()
			build.VPSLLVQ(shifts[h], seconds, signs)
			build.VBLENDVPD(signs, secondGain, firstGain, gain)
			build.VPSLLVQ(shifts[h], wheres, signs)
			build.VBLENDVPD(signs, gain, zero, gain)
			build.VADDPD(at(sums, i, h), gain, gain)
			build.VMOVUPD(gain, at(sums, i, h))
		}
	})
	end()
}

// nextByte fills a register with the byte at p, and moves p on.
func nextByte(p reg.Register) reg.VecVirtual {
	r := build.YMM()
	build.VPBROADCASTB(operand.Mem{Base: p}, r)
	build.INCQ(p)
	return r
}

func toss() {
	begin("tossAVX2", "func(values []float64, lines [][2]float64, lineOf []uint8, random []int32, yes []uint64, flags []uint32, bit uint32)")
	values, lines, lineOf, random := pointer("values"), pointer("lines"), pointer("lineOf"), pointer("random")
	yes, flags, bit, uniform := pointer("yes"), pointer("flags"), build.YMM(), newUniform()
	build.VMOVD(build.Load(build.Param("bit"), build.GP32()), bit.AsX())
	build.VPBROADCASTD(bit.AsX(), bit)
	loop(0, 8, length("values"), func(i reg.Register) {
		outcomes := newBlock()
		for h, outcome := range outcomes {
			without, with := transposed(func(n int) operand.Mem {
				return line(lines, operand.Mem{Base: lineOf, Index: i, Scale: 1, Disp: 4*h + n})
			})
			build.VMULPD(at(values, i, h), with, with)
			build.VADDPD(with, without, without)
			build.VDIVPD(without, with, with)
			build.VMOVUPD(with, at(values, i, h))
			build.VCMPPD(operand.U8(lessOrEqual), with, uniform(operand.Mem{Base: random, Index: i, Scale: 4, Disp: 16 * h}), outcome)
		}
		// Narrow the eight outcomes to 32 bits each, and put them back in order.
		const evenHalves, middleSwapped = 0x88, 0xd8
		narrow, packed, own := outcomes[0], build.GP32(), operand.Mem{Base: flags, Index: i, Scale: 4}
		build.VSHUFPS(operand.U8(evenHalves), outcomes[1], narrow, narrow)
		build.VPERMPD(operand.U8(middleSwapped), narrow, narrow)
		build.VMOVMSKPS(narrow, packed)
		build.MOVB(packed.As8(), operand.Mem{Base: yes})
		build.INCQ(yes)
		build.VPAND(bit, narrow, narrow)
		build.VPANDN(own, bit, outcomes[1])
		build.VPOR(outcomes[1], narrow, narrow)
		build.VMOVDQU(narrow, own)
	})
	end()
}
