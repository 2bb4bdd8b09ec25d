package analysis

import (
	"slices"

	"github.com/dinalens/dinalens/app/internal/i18n"
	"github.com/dinalens/dinalens/models/dina"
)

// Model names a model as the command line does.
type Model string

// The models.
const (
	DINA    Model = "dina"
	DINO    Model = "dino"
	Weights Model = "weights"
	Blend   Model = "blend"
)

// Models lists the models, the default first.
func Models() []Model { return []Model{DINA, DINO, Weights, Blend} }

// IsTutorial reports whether m gives each student weights over the patterns.
// Such a model fixes its own structure and sampler.
func (m Model) IsTutorial() bool { return m == Weights || m == Blend }

// Rule returns the item rule of m.
func (m Model) Rule() dina.Rule {
	if m == DINO {
		return dina.DINO
	}
	return dina.DINA
}

// Structure names a skill structure as the command line does.
type Structure string

// The structures.
const (
	AutoStructure Structure = "auto"
	Linked        Structure = "linked"
	Free          Structure = "free"
	Equal         Structure = "equal"
)

// Structures lists the structures, the default first.
func Structures() []Structure { return []Structure{AutoStructure, Linked, Free, Equal} }

// Sampler names a sampling method as the command line does.
type Sampler string

// The samplers.
const (
	AutoSampler Sampler = "auto"
	NUTS        Sampler = "nuts"
	Gibbs       Sampler = "gibbs"
)

// Samplers lists the samplers, the default first.
func Samplers() []Sampler { return []Sampler{AutoSampler, NUTS, Gibbs} }

// Settings say how to analyse an exam. Start from Defaults.
type Settings struct {
	Model     Model
	Structure Structure
	Sampler   Sampler
	// SlipPrior and GuessPrior, when zero, are the model's DefaultPrior.
	SlipPrior, GuessPrior Prior
	Chains                int
	// Warmup is per chain. Zero lets the model choose.
	Warmup int
	// Draws is per chain. Zero runs until the checks pass or the cap is met.
	Draws int
	Seed  uint64
}

// Defaults returns the settings for a classroom.
func Defaults() Settings {
	return Settings{Model: DINA, Structure: AutoStructure, Sampler: AutoSampler, Chains: 4, Seed: 1}
}

// DefaultPrior returns m's prior for slip and guess.
func (m Model) DefaultPrior() Prior {
	if m.IsTutorial() {
		return Prior{1, 1}
	}
	return Prior{2, 6}
}

// The bounds of the settings.
const (
	MaxChains     = 64
	MaxSteps      = 100_000_000
	MinDraws      = 4
	MinPriorShape = 0.01
	MaxPriorShape = 1e6
)

// Validate returns a message that names the first setting that is out of bounds.
func (s Settings) Validate() error {
	switch {
	case !slices.Contains(Models(), s.Model):
		return i18n.M("engine.unknown_choice", i18n.Text(string(s.Model)))
	case !slices.Contains(Structures(), s.Structure):
		return i18n.M("engine.unknown_choice", i18n.Text(string(s.Structure)))
	case !slices.Contains(Samplers(), s.Sampler):
		return i18n.M("engine.unknown_choice", i18n.Text(string(s.Sampler)))
	case s.SlipPrior != Prior{} && !s.SlipPrior.valid(), s.GuessPrior != Prior{} && !s.GuessPrior.valid():
		return errPrior
	case s.Chains < 1 || s.Chains > MaxChains:
		return outOfRange("engine.chains", 1, MaxChains)
	case s.Warmup < 0 || s.Warmup > MaxSteps:
		return outOfRange("engine.warmup", 0, MaxSteps)
	case s.Draws != 0 && (s.Draws < MinDraws || s.Draws > MaxSteps):
		return outOfRange("engine.draws", MinDraws, MaxSteps)
	}
	return nil
}

func outOfRange(settingKey string, lowest, highest int) error {
	return i18n.M("engine.out_of_range", i18n.M(settingKey), i18n.Int(lowest), i18n.Int(highest))
}
