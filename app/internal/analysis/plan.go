package analysis

import (
	"cmp"
	"errors"
	"slices"

	"github.com/dinalens/dinalens/app/internal/exam"
	"github.com/dinalens/dinalens/app/internal/i18n"
	"github.com/dinalens/dinalens/models/blend"
	"github.com/dinalens/dinalens/models/dina"
	"github.com/dinalens/dinalens/models/weights"
	"github.com/dinalens/dinalens/sampler"
)

// Plan says what Run would do: Result.Method before the run, or the reason for refusing.
func Plan(e *exam.Exam, s Settings) (i18n.Message, error) {
	used, err := resolve(e, s)
	if err != nil {
		return i18n.Message{}, err
	}
	return method(e, s, used), nil
}

// The library's structures and methods, in the order of Structures and Samplers.
var (
	dinaStructures = []dina.Structure{dina.AutoStructure, dina.Linked, dina.Free, dina.Equal}
	dinaMethods    = []dina.Method{dina.AutoMethod, dina.NUTS, dina.Gibbs}
)

func (s Settings) forSampler() sampler.Settings {
	return sampler.Settings{Chains: s.Chains, Warmup: s.Warmup, Draws: s.Draws, Seed: s.Seed}
}

func (s Settings) forBlend() blend.Settings {
	return blend.Settings{SlipPrior: dina.Beta(s.SlipPrior), GuessPrior: dina.Beta(s.GuessPrior), Sampler: s.forSampler()}
}

// forDINA serves every model but Blend.
func (s Settings) forDINA() dina.Settings {
	if s.Model == Weights {
		return weights.Settings(s.forBlend()).DINA()
	}
	return dina.Settings{
		Rule:      s.Model.Rule(),
		Structure: dinaStructures[slices.Index(Structures(), s.Structure)], Method: dinaMethods[slices.Index(Samplers(), s.Sampler)],
		SlipPrior: dina.Beta(s.SlipPrior), GuessPrior: dina.Beta(s.GuessPrior), Sampler: s.forSampler(),
	}
}

// resolve fills in every choice but the number of draws.
func resolve(e *exam.Exam, s Settings) (Settings, error) {
	if err := s.Validate(); err != nil {
		return s, err
	}
	switch {
	case len(e.Students) == 0 || len(e.Items) == 0:
		return s, i18n.M("engine.no_answers")
	case len(e.Skills) == 0:
		return s, i18n.M("engine.no_skills")
	case len(e.Skills) > dina.MaxSkills:
		return s, outOfRange("engine.skills", 1, dina.MaxSkills)
	}
	s.SlipPrior, s.GuessPrior = cmp.Or(s.SlipPrior, s.Model.DefaultPrior()), cmp.Or(s.GuessPrior, s.Model.DefaultPrior())
	if s.Model == Blend {
		resolved, err := s.forBlend().Resolve(e.Data())
		s.Structure, s.Sampler, s.Warmup = Equal, NUTS, resolved.Sampler.Warmup
		return s, explain(err)
	}
	resolved, err := s.forDINA().Resolve(e.Data())
	s.Structure = Structures()[slices.Index(dinaStructures, resolved.Structure)]
	s.Sampler, s.Warmup = Samplers()[slices.Index(dinaMethods, resolved.Method)], resolved.Sampler.Warmup
	return s, explain(err)
}

// explain puts the library's refusals in the user's language.
func explain(err error) error {
	switch {
	case errors.Is(err, sampler.ErrTooLarge):
		return i18n.M("engine.too_many_draws")
	case errors.Is(err, dina.ErrTooManySkills):
		return i18n.M("engine.too_many_skills")
	case errors.Is(err, blend.ErrTooLarge):
		return i18n.M("engine.blend_too_large", i18n.Int(blend.MaxWeights))
	}
	return err
}

func method(e *exam.Exam, asked, used Settings) i18n.Message {
	model := i18n.Text("DINA")
	switch used.Model {
	case Weights:
		return i18n.M("engine.method_weights")
	case Blend:
		return i18n.M("engine.method_blend")
	case DINO:
		model = i18n.Text("DINO")
	}
	structure := i18n.M("engine.structure_equal")
	switch used.Structure {
	case Linked:
		structure = i18n.M("engine.structure_linked")
	case Free:
		structure = i18n.M("engine.structure_free")
	}
	how := i18n.M("engine.sampler_gibbs")
	if used.Sampler == NUTS {
		how = i18n.M("engine.sampler_nuts")
	}
	sentence := i18n.M("engine.method", model, structure, how)
	size := []i18n.Message{sentence, i18n.M("common.questions", i18n.Int(len(e.Items))), i18n.M("common.skills", i18n.Int(len(e.Skills))),
		i18n.M("common.students", i18n.Int(len(e.Students)))}
	switch structure, sampler := asked.Structure == AutoStructure, asked.Sampler == AutoSampler; {
	case structure && sampler:
		return i18n.M("engine.picked_both", size...)
	case structure:
		return i18n.M("engine.picked_structure", size...)
	case sampler:
		return i18n.M("engine.picked_sampler", size...)
	}
	return sentence
}

func meaning(m Model) i18n.Message {
	switch m {
	case Weights:
		return i18n.M("engine.meaning_weights")
	case Blend:
		return i18n.M("engine.meaning_blend")
	}
	return i18n.M("engine.meaning")
}
