// Package stream makes the seeded random streams that all sampling uses.
package stream

import (
	"encoding/binary"
	"math/rand/v2"
)

// New returns stream number index of a seed.
func New(seed, index uint64) *rand.Rand {
	// PCG is the faster generator, but needs well-mixed seeds, which ChaCha8 gives.
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], seed)
	binary.LittleEndian.PutUint64(key[8:], index)
	mixer := rand.NewChaCha8(key)
	// The padding keeps streams that different cores use off one cache line.
	source := new(struct {
		_ [64]byte
		rand.PCG
		_ [64]byte
	})
	source.Seed(mixer.Uint64(), mixer.Uint64())
	return rand.New(&source.PCG)
}

// Fill sets dst to random bits, several times faster than rng would give them. They
// are a run of SplitMix64 (Steele, Lea and Flood, 2014), from a start that rng picks.
func Fill(dst []int32, rng *rand.Rand) {
	state := rng.Uint64()
	next := func() uint64 {
		state += 0x9e3779b97f4a7c15
		z := (state ^ state>>30) * 0xbf58476d1ce4e5b9
		z = (z ^ z>>27) * 0x94d049bb133111eb
		return z ^ z>>31
	}
	for i := 1; i < len(dst); i += 2 {
		word := next()
		dst[i-1], dst[i] = int32(word), int32(word>>32)
	}
	if len(dst)%2 == 1 {
		dst[len(dst)-1] = int32(next())
	}
}

// Uniform turns bits from Fill into a number strictly between 0 and 1.
func Uniform(bits int32) float64 { return float64(bits)*0x1p-32 + (0.5 + 0x1p-33) }
