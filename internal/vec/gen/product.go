package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// product keeps a product of mantissas and a sum of exponents in each lane.
func product() {
	begin("productAVX2", "func(mantissas *[4]float64, exponents *[4]int64, values []float64)")
	values, one, fraction := pointer("values"), splat(math.Float64bits(1)), splat(1<<52-1)
	least, most := splat(math.Float64bits(0x1p-1022)), splat(math.Float64bits(math.MaxFloat64))
	mantissa, zeros := splat(math.Float64bits(1)), zeroBlock()
	exponent, invalid := zeros[0], zeros[1]
	loop(0, 4, length("values"), func(i reg.Register) {
		const notAtLeast, notAtMost = 0x19, 0x16
		v, part := build.YMM(), build.YMM()
		build.VMOVUPD(element(values, i), v)
		build.VCMPPD(operand.U8(notAtLeast), least, v, part)
		build.VORPD(part, invalid, invalid)
		build.VCMPPD(operand.U8(notAtMost), most, v, part)
		build.VORPD(part, invalid, invalid)
		build.VPSRLQ(operand.U8(52), v, part)
		build.VPADDQ(part, exponent, exponent)
		build.VANDPD(fraction, v, v)
		build.VORPD(one, v, v)
		build.VMULPD(v, mantissa, mantissa)
	})
	// All ones is a NaN.
	build.VORPD(invalid, mantissa, mantissa)
	build.VMOVUPD(mantissa, operand.Mem{Base: integer("mantissas")})
	build.VMOVUPD(exponent, operand.Mem{Base: integer("exponents")})
	end()
}
