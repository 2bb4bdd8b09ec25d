package sampler

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// window estimates a metric from draws and their gradients.
//
// For a normal target, the covariance of the draws and the inverse covariance of
// the gradients both equal the target's, and their sampling errors cancel in the
// geometric mean of the two. That mean therefore needs far fewer draws than the
// covariance alone.
type window struct {
	draws, gradients moments
}

// moments accumulates sums of squares about a running mean.
type moments struct {
	count                    float64
	mean, squares, deviation []float64
	// products is nil for a diagonal metric.
	products *mat.SymDense
}

func newWindow(size int, dense bool) *window {
	newMoments := func() moments {
		m := moments{mean: make([]float64, size), squares: make([]float64, size), deviation: make([]float64, size)}
		if dense {
			m.products = mat.NewSymDense(size, nil)
		}
		return m
	}
	return &window{newMoments(), newMoments()}
}

func (w *window) add(x, grad []float64) {
	w.draws.add(x)
	w.gradients.add(grad)
}

func (w *window) reset() { *w = *newWindow(len(w.draws.mean), w.draws.products != nil) }

func (m *moments) add(x []float64) {
	m.count++
	weight := 1 - 1/m.count
	for i, d := range floats.SubTo(m.deviation, x[:len(m.mean)], m.mean) {
		m.mean[i] += d / m.count
		m.squares[i] += weight * d * d
	}
	if m.products != nil {
		m.products.SymRankOne(m.products, weight, mat.NewVecDense(len(m.mean), m.deviation))
	}
}

// estimate fails if the chain has not moved.
func (w *window) estimate(ctx context.Context, correlations bool) (*metric, bool) {
	m := unitMetric(len(w.draws.mean))
	for i := range m.size {
		scale := math.Sqrt(math.Sqrt(w.draws.squares[i] / w.gradients.squares[i]))
		if math.IsInf(scale, 0) { // a constant gradient
			scale = math.Sqrt(w.draws.squares[i] / w.draws.count)
		}
		if !(scale > 0) {
			return nil, false
		}
		m.scales[i] = scale
	}
	if !correlations || w.draws.products == nil {
		return m, true
	}
	draws := w.draws.shrunk(func(i int) float64 { return 1 / m.scales[i] })
	gradients := w.gradients.shrunk(func(i int) float64 { return m.scales[i] })
	if factor, ok := geometricMeanFactor(ctx, draws, gradients); ok {
		m.setFactor(factor)
	}
	return m, true
}

// shrunk returns the scaled sums of products plus those of a few imaginary
// uncorrelated draws, which settle the directions that the window has not seen.
func (m *moments) shrunk(scale func(int) float64) *mat.SymDense {
	size := len(m.mean)
	imaginary := 2 + float64(size)/8
	s := mat.NewSymDense(size, nil)
	for i := range size {
		for j := i; j < size; j++ {
			s.SetSym(i, j, m.products.At(i, j)*scale(i)*scale(j))
		}
		s.SetSym(i, i, s.At(i, i)+imaginary)
	}
	return s
}

// geometricMeanFactor returns the Cholesky factor of the M that solves M B M = A.
// With A = L L', that is L (L' B L)^(-1/2) L'.
func geometricMeanFactor(ctx context.Context, a, b *mat.SymDense) (*mat.TriDense, bool) {
	var cholesky mat.Cholesky
	if !cholesky.Factorize(a) {
		return nil, false
	}
	var lower mat.TriDense
	cholesky.LTo(&lower)
	var inner, vectors, root mat.Dense
	inner.Product(lower.T(), b, &lower)
	var eigen mat.EigenSym
	if ctx.Err() != nil || !eigen.Factorize(mat.NewSymDense(a.SymmetricDim(), inner.RawMatrix().Data), true) || ctx.Err() != nil {
		return nil, false
	}
	eigen.VectorsTo(&vectors)
	values := eigen.RawValues()
	for i := range values {
		values[i] = math.Pow(values[i], -0.25)
	}
	root.Product(&lower, &vectors, mat.NewDiagDense(len(values), values))
	var mean mat.SymDense
	mean.SymOuterK(1, &root)
	if floats.HasNaN(values) || !cholesky.Factorize(&mean) {
		return nil, false
	}
	cholesky.LTo(&lower)
	return &lower, true
}
