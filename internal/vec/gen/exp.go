package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// exp writes x as n ln 2 + r, sums the Taylor series of r and adds n to the
// exponent. With |r| at most ln 2 / 2, the terms past degree 13 are below rounding.
func exp() {
	const degree = 13
	const ln2High = 0x1.62e42feep-1 // few enough bits for n * ln2High to be exact
	data, used := build.GLOBL("expConstants", build.RODATA|build.NOPTR), 0
	constant := func(value float64) operand.Mem {
		for range 4 {
			build.DATA(used, operand.U64(math.Float64bits(value)))
			used += 8
		}
		return data.Offset(used - 32)
	}
	log2e := constant(math.Log2E)
	// Adding this rounds to a whole number, which lands in the low bits.
	rounder := constant(0x1.8p52)
	high, low := constant(ln2High), constant(math.Ln2-ln2High)
	var series [degree + 1]operand.Mem
	for k := range series {
		series[k] = constant(1 / math.Gamma(float64(k+1)))
	}

	begin("expAVX2", "func(out, x []float64, limit float64)")
	out, x := pointer("out"), pointer("x")
	lowest, highest := zeroBlock()[0], broadcast(build.Load(build.Param("limit"), build.XMM()))
	build.VSUBPD(highest, lowest, lowest)
	loop(0, 8, length("out"), func(i reg.Register) {
		for h, r := range newBlock() {
			bits, n, sum := build.YMM(), build.YMM(), build.YMM()
			build.VMOVUPD(at(x, i, h), r)
			build.VMAXPD(lowest, r, r)
			build.VMINPD(highest, r, r)
			build.VMOVUPD(rounder, bits)
			build.VFMADD231PD(log2e, r, bits)
			build.VSUBPD(rounder, bits, n)
			build.VFNMADD231PD(high, n, r)
			build.VFNMADD231PD(low, n, r)
			build.VMOVUPD(series[degree], sum)
			for k := degree - 1; k >= 0; k-- {
				build.VFMADD213PD(series[k], r, sum)
			}
			build.VPSLLQ(operand.U8(52), bits, bits)
			build.VPADDQ(bits, sum, sum)
			build.VMOVUPD(sum, at(out, i, h))
		}
	})
	end()
}
