package sampler

import (
	"cmp"
	"errors"
	"fmt"
)

// DefaultChains is the number of chains when Settings name none.
const DefaultChains = 4

// MaxBytes is the most memory that Run takes for draws.
const MaxBytes = 4 << 30

// ErrTooLarge reports settings that would need more than MaxBytes.
var ErrTooLarge = errors.New("sampler: the run would need more than 4 GB")

// Settings control a run. The zero value gives the defaults.
type Settings struct {
	// Chains is the number of chains. The default is DefaultChains.
	Chains int
	// Warmup is the number of steps that each chain discards. The default is
	// 1,000 unless a model has its own. A negative value means none.
	Warmup int
	// Draws is the number that each chain keeps. When zero, the run starts with
	// 1,000 and grows by half until R-hat and ESS pass their checks or MaxDraws is met.
	Draws int
	// MaxDraws caps a run that extends itself. The default is 16,000 unless a
	// model has its own, and less if MaxBytes would be passed.
	MaxDraws int
	Seed     uint64
	// Progress, if not nil, is called about 20 times a second and at each change
	// of phase, one call at a time. Chains go on while it runs.
	Progress func(Progress)
}

const (
	defaultWarmup               = 1000
	firstDraws, defaultMaxDraws = 1000, 16000
	// workingCopies is the room that diagnostics need, in copies of a quantity.
	workingCopies = 12
)

// Check reports whether Run would accept s for a model with so many quantities.
func (s Settings) Check(quantities int) error {
	_, err := s.resolve(quantities)
	return err
}

// resolve fills in the defaults. Draws becomes the length of the first round.
func (s Settings) resolve(quantities int) (Settings, error) {
	if quantities < 1 || s.Chains < 0 || s.Draws < 0 || s.MaxDraws < 0 {
		return s, fmt.Errorf("sampler: cannot run %d chains of %d draws (at most %d) of %d quantities",
			s.Chains, s.Draws, s.MaxDraws, quantities)
	}
	s.Chains = cmp.Or(s.Chains, DefaultChains)
	s.Warmup = max(0, cmp.Or(s.Warmup, defaultWarmup))
	room := int(int64(MaxBytes) / 8 / int64(s.Chains) / int64(quantities+workingCopies))
	s.MaxDraws = cmp.Or(s.Draws, s.MaxDraws, defaultMaxDraws)
	s.Draws = cmp.Or(s.Draws, min(firstDraws, s.MaxDraws))
	if s.Draws > room {
		return s, ErrTooLarge
	}
	s.MaxDraws = min(s.MaxDraws, room)
	return s, nil
}

// Phase is a part of a run.
type Phase int

// The phases. A run that extends itself goes back from Checking to Sampling.
const (
	WarmingUp Phase = iota
	Sampling
	Checking
)

// Progress is a snapshot of a run. Its receiver may keep it.
type Progress struct {
	Phase Phase
	// Steps holds the steps that each chain has taken of those now Planned,
	// warm-up included.
	Steps   []int
	Planned int
	// Extended reports that the run has lengthened itself.
	Extended bool
	// First holds each chain's draws so far of quantity 0. Do not change them.
	First [][]float64
}
