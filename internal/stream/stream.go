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
