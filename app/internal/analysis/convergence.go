package analysis

import (
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/dinalens/dinalens/app/internal/i18n"
	"github.com/dinalens/dinalens/sampler/diagnostics"
)

// remedies says what to do about slow mixing, and about trouble in NUTS's steps.
type remedies struct{ mixing, steps i18n.Message }

func (m Model) remedies() remedies {
	if m == Blend {
		return remedies{i18n.M("engine.run_longer"), i18n.M("engine.run_longer_warmup")}
	}
	return remedies{i18n.M("engine.run_longer"), i18n.M("engine.run_longer_gibbs")}
}

// convergenceWarnings words the warnings, and flags the parameters that they name.
func convergenceWarnings(found []diagnostics.Warning, parameters []Parameter, remedy remedies) (warnings []Warning) {
	for _, w := range found {
		var labels []i18n.Message
		for _, q := range w.Quantities {
			parameters[q].Flagged = true
			if len(labels) < namesShown {
				labels = append(labels, parameters[q].Label)
			}
		}
		affected := i18n.Shortened(labels, len(w.Quantities))
		warning := Warning{Code: string(w.Kind), Severity: Caution, Convergence: true, RunLonger: true}
		if w.Serious {
			warning.Severity = Serious
		}
		switch w.Kind {
		case diagnostics.HighRHat:
			warning.Message = i18n.M("engine.rhat", affected, i18n.Float(w.Worst, 3), i18n.Float(w.Limit, 2), remedy.mixing)
		case diagnostics.LowESS:
			warning.Message = i18n.M("engine.ess", affected, i18n.Float(w.Worst, 0), i18n.Float(w.Limit, 0), remedy.mixing)
		case diagnostics.Stuck:
			warning.Message = i18n.M("engine.stuck", affected, remedy.mixing)
		case diagnostics.Divergence:
			warning.Message = i18n.M("engine.divergence", i18n.Int(int(w.Worst)), remedy.steps)
		case diagnostics.LowEBFMI:
			warning.Message = i18n.M("engine.ebfmi", i18n.Float(w.Worst, 2), i18n.Float(w.Limit, 1), remedy.steps)
		case diagnostics.TreeDepth:
			warning.Message = i18n.M("engine.tree_depth", i18n.Percent(w.Worst), remedy.steps)
		case diagnostics.SingleChain:
			warning.Message = i18n.M("engine.single_chain")
		}
		warnings = append(warnings, warning)
	}
	return warnings
}

// swapWarnings names the skills whose masters, in some chain, do worse than the
// rest. Only the tutorial models allow that.
func (r *Result) swapWarnings() []Warning {
	if !r.Used.Model.IsTutorial() {
		return nil
	}
	var swapped []string
	for k, skill := range r.Exam.Skills {
		advantage := make([]float64, len(r.Draws.Chains))
		for _, j := range r.purestItems(k) {
			for c := range advantage {
				advantage[c] += 1 - stat.Mean(r.Draws.Values[j][c], nil) - stat.Mean(r.Draws.Values[len(r.Exam.Items)+j][c], nil)
			}
		}
		if slices.Min(advantage) < 0 {
			swapped = append(swapped, skill)
		}
	}
	if swapped == nil {
		return nil
	}
	return []Warning{{Code: "label_swap", Severity: Serious, Convergence: true, Message: i18n.M("engine.label_swap", i18n.Names(swapped, namesShown))}}
}

// purestItems returns the items that need a skill with the fewest others.
func (r *Result) purestItems(skill int) (items []int) {
	fewest := len(r.Exam.Skills)
	for j, item := range r.Exam.Items {
		if count := item.Needs.Count(); item.Needs.Has(skill) && count <= fewest {
			if count < fewest {
				fewest, items = count, nil
			}
			items = append(items, j)
		}
	}
	return items
}

// Longer returns the settings for a run that is long enough to cure r's warnings.
func (r *Result) Longer() Settings {
	const shortRun, factor = 1000, 4
	s := r.Asked
	s.Chains = max(s.Chains, Defaults().Chains)
	if r.Used.Draws < shortRun {
		// A run that sets its own length will do better than any multiple of this one.
		s.Warmup, s.Draws = 0, 0
		return s
	}
	s.Warmup, s.Draws = min(max(factor*r.Used.Warmup, shortRun), MaxSteps), min(factor*r.Used.Draws, MaxSteps)
	troubledSteps := func(w Warning) bool {
		return slices.Contains([]diagnostics.Kind{diagnostics.Divergence, diagnostics.LowEBFMI, diagnostics.TreeDepth}, diagnostics.Kind(w.Code))
	}
	if !s.Model.IsTutorial() && slices.ContainsFunc(r.Warnings, troubledSteps) {
		s.Sampler, s.Draws = Gibbs, 0
	}
	return s
}
