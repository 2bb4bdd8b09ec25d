package dina

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"github.com/dinalens/dinalens/models/internal/draw"
)

// free is the flat Dirichlet over patterns, which over groups is a Dirichlet with
// the groups' sizes.
//
// Shares are sizes divided by their total. The total is ours to choose, as nothing
// depends on it: with a Gamma(patterns + students) prior, the sizes' posterior is
// that of nearly independent Gamma variables.
type free struct {
	*groups
	students float64
	sizes    []float64
	total    float64
}

func newFree(rng *rand.Rand, g *groups, students int) *free {
	f := &free{groups: g, students: float64(students)}
	for _, members := range g.members {
		f.sizes = append(f.sizes, scatteredShare(rng)*(float64(len(members))+f.students/float64(len(g.members))))
	}
	f.total = floats.Sum(f.sizes)
	return f
}

func (f *free) shares(dst []float64) { floats.ScaleTo(dst, 1/f.total, f.sizes) }
func (f *free) record(dst []float64) { f.shares(dst) }

// split draws from Pólya's urn: within a group the data leave the Dirichlet as it was.
func (f *free) split(rng *rand.Rand, group, n int, dst []patternCount) []patternCount {
	members, first := f.members[group], len(dst)
	for drawn := range n {
		if ball := rng.IntN(len(members) + drawn); ball < len(members) {
			dst = append(dst, patternCount{members[ball], 1})
		} else {
			dst = append(dst, dst[first+ball-len(members)])
		}
	}
	return dst
}

func (f *free) update(rng *rand.Rand, groupCounts []float64, _ []patternCount) {
	for g, members := range f.members {
		f.sizes[g] = draw.MoveGamma(rng, f.sizes[g], float64(len(members))+groupCounts[g])
	}
	f.total = floats.Sum(f.sizes)
}

func (f *free) coordinates(x []float64) []float64 {
	for _, size := range f.sizes {
		x = append(x, math.Log(size))
	}
	return x
}

func (f *free) place(x, exp []float64) float64 {
	copy(f.sizes, exp)
	f.total = floats.Sum(f.sizes)
	logPrior := f.students*math.Log(f.total) - f.total
	for g, members := range f.members {
		logPrior += float64(len(members)) * x[g]
	}
	return logPrior
}

func (f *free) gradient(_, groupCounts, grad []float64) {
	for g, members := range f.members {
		grad[g] = float64(len(members)) + groupCounts[g] - f.sizes[g]
	}
}
