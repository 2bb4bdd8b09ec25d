package analysis

import "github.com/dinalens/dinalens/models/dina"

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

// Prior is a Beta distribution.
type Prior struct{ A, B float64 }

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
