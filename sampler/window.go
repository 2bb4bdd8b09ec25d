package sampler

import "gonum.org/v1/gonum/mat"

// cloud holds draws and their gradients, with a row per coordinate.
type cloud struct{ draws, gradients *mat.Dense }

func newCloud(size, count int) cloud {
	return cloud{mat.NewDense(size, count, nil), mat.NewDense(size, count, nil)}
}

func (c cloud) series(i int) series { return series{c.draws.RawRowView(i), c.gradients.RawRowView(i)} }

// window keeps the latest warm-up draws, each in place of the oldest.
type window struct {
	cloud
	added int
}

// newWindow has room for the wanted draws, or fewer for a large model.
func newWindow(size, wanted int) *window {
	const cells, fewest = 1 << 19, 32
	return &window{cloud: newCloud(size, min(wanted, max(fewest, cells/size)))}
}

func (w *window) add(x, grad []float64) {
	size, room := w.draws.Dims()
	w.draws.SetCol(w.added%room, x[:size])
	w.gradients.SetCol(w.added%room, grad[:size])
	w.added++
}

// latest returns the last count draws, or as many as there is room for, in any order.
func (w *window) latest(count int) cloud {
	size, room := w.draws.Dims()
	if count >= room {
		return w.cloud
	}
	c := newCloud(size, count)
	for n := range count {
		at := (w.added - 1 - n) % room
		for i := range size {
			c.draws.Set(i, n, w.draws.At(i, at))
			c.gradients.Set(i, n, w.gradients.At(i, at))
		}
	}
	return c
}
