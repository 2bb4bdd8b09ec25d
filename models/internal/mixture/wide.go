package mixture

import "math"

// wide is a positive number with an exponent of its own, so that a whole exam's
// likelihood can be multiplied up and needs a single logarithm. A factor that is
// zero, negative or not finite makes it NaN.
type wide struct {
	mantissa float64
	exponent int64
}

// run is a stretch of rows with one weight.
type run struct{ rows, weight int }

const mantissaBits, bias = 52, 1023

// times leaves the mantissa below twice what it was.
func (w wide) times(x float64) wide {
	bits := math.Float64bits(x)
	exponent := int64(bits >> mantissaBits)
	if uint64(exponent-1) >= 2*bias {
		w.mantissa = math.NaN()
	}
	return wide{w.mantissa * math.Float64frombits(bits&(1<<mantissaBits-1)|bias<<mantissaBits), w.exponent + exponent - bias}
}

func (w wide) normalised() wide { return wide{1, w.exponent}.times(w.mantissa) }

// timesRuns multiplies w by each value to the power of its run's weight.
func (w wide) timesRuns(values []float64, runs []run) wide {
	for _, r := range runs {
		product := wide{mantissa: 1}
		for _, v := range values[:r.rows] {
			product = product.times(v)
		}
		values = values[r.rows:]
		for power := r.weight; power > 0; power >>= 1 {
			if product = product.normalised(); power&1 == 1 {
				w = wide{w.mantissa * product.mantissa, w.exponent + product.exponent}
			}
			product = wide{product.mantissa * product.mantissa, 2 * product.exponent}
		}
		w = w.normalised()
	}
	return w
}

func (w wide) log() float64 { return math.Log(w.mantissa) + float64(w.exponent)*math.Ln2 }
