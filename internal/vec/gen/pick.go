package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// pick works on four draws at a time, one in each lane.
func pick() {
	begin("pickAVX2", "func(places []int, rests, strided []float64, offsets []uint32, random []int32)")
	places, rests, strided, offsets, random := pointer("places"), pointer("rests"), pointer("strided"), pointer("offsets"), pointer("random")
	unit, middle := splat(math.Float64bits(0x1p-32)), splat(math.Float64bits(0.5+0x1p-33))
	loop(0, 4, length("places"), func(i reg.Register) {
		var own [4]reg.Register
		for n := range own {
			own[n] = offset(operand.Mem{Base: offsets, Index: i, Scale: 4, Disp: 4 * n})
		}
		var running [8]reg.VecVirtual
		for k := 0; k < len(running); k += 2 {
			pairs := newBlock()
			for n, v := range pairs {
				build.VBROADCASTF128(element(strided, own[n]).Offset(8*k), v)
				build.VINSERTF128(operand.U8(1), element(strided, own[n+2]).Offset(8*k), v, v)
			}
			running[k], running[k+1] = build.YMM(), build.YMM()
			build.VUNPCKLPD(pairs[1], pairs[0], running[k])
			build.VUNPCKHPD(pairs[1], pairs[0], running[k+1])
			if k > 0 {
				build.VADDPD(running[k-1], running[k], running[k])
			}
			build.VADDPD(running[k], running[k+1], running[k+1])
		}
		left, zeros := build.YMM(), zeroBlock()
		place, before := zeros[0], zeros[1]
		build.VCVTDQ2PD(operand.Mem{Base: random, Index: i, Scale: 4}, left)
		build.VFMADD213PD(middle, unit, left)
		build.VMULPD(running[7], left, left)
		for _, sum := range running[:7] {
			const lessOrEqual = 2
			passed := build.YMM()
			build.VCMPPD(operand.U8(lessOrEqual), left, sum, passed)
			build.VPSUBQ(passed, place, place)
			build.VBLENDVPD(passed, sum, before, before)
		}
		build.VSUBPD(before, left, left)
		build.VMOVUPD(place, element(places, i))
		build.VMOVUPD(left, element(rests, i))
	})
	end()
}
