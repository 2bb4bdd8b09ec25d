package blend

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/dinalens/dinalens/models/dina"
	"github.com/dinalens/dinalens/sampler"
)

// chain is NUTS with a record of its own, which sums the weights as it goes.
type chain struct {
	*sampler.NUTS
	density         *density
	x, weightTotals []float64
}

func (m *model) newChain(c sampler.Chain) *chain {
	x := make([]float64, 2*m.items+m.patterns*m.students)
	for i := range x {
		if i < 2*m.items {
			x[i] = -0.2 - 3*c.Rand.Float64()
		} else {
			x[i] = math.Log(c.Rand.ExpFloat64())
		}
	}
	d := m.newDensity()
	return &chain{sampler.NewNUTS(c, d.logPosterior, x, sampler.NUTSSettings{}), d, x, make([]float64, len(d.sizes))}
}

// Record implements sampler.Kernel.
func (c *chain) Record(dst []float64) {
	d := c.density
	c.NUTS.Record(c.x)
	for j, logOdds := range c.x[:2*d.items] {
		dst[j] = logistic(logOdds)
	}
	d.setSizes(c.x[2*d.items:])
	rates := dst[2*d.items:]
	clear(rates)
	for p := range d.patterns {
		weights := d.vector(d.sizes, p)
		floats.Mul(weights, d.inverses)
		floats.Add(d.vector(c.weightTotals, p), weights)
		mean := floats.Sum(weights[:d.students]) / float64(d.students)
		for k := range rates {
			if dina.Pattern(p).Has(k) {
				rates[k] += mean
			}
		}
	}
}
