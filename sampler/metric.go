package sampler

import (
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/dinalens/dinalens/internal/vec"
)

// metric maps whitened coordinates z to u = S R z, where S is diagonal and R, if
// there is one, is a Cholesky factor of the correlations. It then bends each u
// into the model's x. Vectors are padded with zeros to a multiple of vec.Block.
type metric struct {
	size   int
	scales []float64
	factor *mat.TriDense
	// columns and rows hold S R both ways round, padded.
	columns, rows []float64
	// bends is nil until warm-up has estimated a metric.
	bends []bend
	// slopes and curvatures are the bends' at the last call of toModel.
	slopes, curvatures []float64
}

func unitMetric(size int) *metric {
	m := &metric{size: size, scales: make([]float64, vec.Pad(size)), slopes: make([]float64, size), curvatures: make([]float64, size)}
	floats.AddConst(1, m.scales)
	return m
}

func (m *metric) estimated() bool { return m.bends != nil }

// setCovariance takes that of u over the scales.
func (m *metric) setCovariance(scaled *mat.SymDense) bool {
	var cholesky mat.Cholesky
	if !cholesky.Factorize(scaled) {
		return false
	}
	factor := new(mat.TriDense)
	cholesky.LTo(factor)
	width := len(m.scales)
	m.factor, m.columns, m.rows = factor, make([]float64, m.size*width), make([]float64, m.size*width)
	for i := range m.size {
		for j := range i + 1 {
			v := m.scales[i] * factor.At(i, j)
			m.rows[i*width+j], m.columns[j*width+i] = v, v
		}
	}
	return true
}

// Both products go block by block, to skip the triangle's zeros.

// toModel returns the logarithm of its Jacobian, up to a constant.
func (m *metric) toModel(x, z []float64) (logJacobian float64) {
	if m.factor == nil {
		vec.Mul(x, m.scales, z)
	}
	for i := 0; m.factor != nil && i < m.size; i += vec.Block {
		vec.Combine(x[i:i+vec.Block], m.columns[i:], z[:min(i+vec.Block, m.size)], len(x))
	}
	vec.Bend(x, m.slopes, m.curvatures, m.bends, kneeWidth)
	return vec.LogProduct(m.slopes[:len(m.bends)])
}

// pullBack turns a gradient by x, which it overwrites, into one by z.
func (m *metric) pullBack(whitened, grad []float64) {
	vec.MulAdd(grad[:len(m.bends)], grad, m.slopes, m.curvatures)
	if m.factor == nil {
		vec.Mul(whitened, m.scales, grad)
		return
	}
	for i := 0; i < m.size; i += vec.Block {
		vec.Combine(whitened[i:i+vec.Block], m.rows[i*len(grad)+i:], grad[i:m.size], len(grad))
	}
}

func (m *metric) toWhitened(z, x []float64) {
	for i, b := range m.bends {
		z[i] = unbend(b, x[i]) / m.scales[i]
	}
	if m.factor == nil {
		return
	}
	v := mat.NewVecDense(m.size, z[:m.size])
	// The only error is a remark on the condition number.
	_ = v.SolveVec(m.factor, v)
}
