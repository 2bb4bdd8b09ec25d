package draw

import (
	"math"
	"math/rand/v2"
)

// Gibbs creeps where the latent data say much more about a parameter than the
// observed ones do. Stepping to the far side of the conditional distribution
// (Adler, 1981) nearly doubles its pace. That needs a conditional close to normal,
// so small shapes get an ordinary draw.
const (
	// A stronger swing would slow down the spread of parameters that do not creep.
	swing       = -0.75
	normalShape = 20
)

// overrelax proposes from the normal approximation, and corrects by Metropolis.
func overrelax(rng *rand.Rand, x, mode, sd float64, logDensity func(float64) float64) float64 {
	from := (x - mode) / sd
	to := swing*from + math.Sqrt(1-swing*swing)*rng.NormFloat64()
	proposal := mode + sd*to
	if logDensity(proposal)-logDensity(x)+(to*to-from*from)/2 > -rng.ExpFloat64() {
		return proposal
	}
	return x
}

// plain reports whether to take an ordinary draw. Now and then even a large shape
// does, which frees a chain that starts where the approximation fails.
func plain(rng *rand.Rand, shape float64) bool { return shape < normalShape || rng.IntN(16) == 0 }

// MoveGamma moves x by a step that keeps a Gamma distribution with rate 1.
func MoveGamma(rng *rand.Rand, x, shape float64) float64 {
	if plain(rng, shape) {
		return Gamma(rng, shape)
	}
	return math.Exp(overrelax(rng, math.Log(x), math.Log(shape), 1/math.Sqrt(shape), func(u float64) float64 {
		return shape*u - math.Exp(u)
	}))
}

// MoveBeta moves x by a step that is reversible for a Beta distribution.
func MoveBeta(rng *rand.Rand, x, a, b float64) float64 {
	if plain(rng, min(a, b)) {
		return Beta(rng, a, b)
	}
	logOdds := overrelax(rng, math.Log(x/(1-x)), math.Log(a/b), math.Sqrt(1/a+1/b), func(u float64) float64 {
		return a*u - (a+b)*math.Log1p(math.Exp(u))
	})
	return 1 / (1 + math.Exp(-logOdds))
}
