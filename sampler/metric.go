package sampler

import (
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/dinalens/dinalens/internal/vec"
)

// metric maps whitened coordinates z to the model's x = S R z, where S is diagonal
// and R, if there is one, is a Cholesky factor of the correlations.
// Vectors are padded with zeros to a multiple of vec.Block.
type metric struct {
	size   int
	scales []float64
	factor *mat.TriDense
	// columns and rows hold S R both ways round, padded.
	columns, rows []float64
}

func unitMetric(size int) *metric {
	m := &metric{size: size, scales: make([]float64, vec.Pad(size))}
	floats.AddConst(1, m.scales)
	return m
}

func (m *metric) setFactor(factor *mat.TriDense) {
	width := len(m.scales)
	m.factor, m.columns, m.rows = factor, make([]float64, m.size*width), make([]float64, m.size*width)
	for i := range m.size {
		for j := range i + 1 {
			v := m.scales[i] * factor.At(i, j)
			m.rows[i*width+j], m.columns[j*width+i] = v, v
		}
	}
}

// Both products go block by block, to skip the triangle's zeros.

func (m *metric) toModel(x, z []float64) {
	if m.factor == nil {
		floats.MulTo(x, m.scales, z)
		return
	}
	for i := 0; i < m.size; i += vec.Block {
		vec.Combine(x[i:i+vec.Block], m.columns[i:], z[:min(i+vec.Block, m.size)], len(x))
	}
}

// pullBack turns a gradient by x into one by z.
func (m *metric) pullBack(whitened, grad []float64) {
	if m.factor == nil {
		floats.MulTo(whitened, m.scales, grad)
		return
	}
	for i := 0; i < m.size; i += vec.Block {
		vec.Combine(whitened[i:i+vec.Block], m.rows[i*len(grad)+i:], grad[i:m.size], len(grad))
	}
}

func (m *metric) toWhitened(z, x []float64) {
	floats.DivTo(z, x, m.scales)
	if m.factor == nil {
		return
	}
	v := mat.NewVecDense(m.size, z[:m.size])
	// The only error is a remark on the condition number.
	_ = v.SolveVec(m.factor, v)
}
