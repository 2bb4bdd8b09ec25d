package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// Term is a statistical term with an explanation in plain words.
type Term struct{ name, meaning string }

// The terms that the screens share.
var (
	TermMastery        = Term{"term.mastery", "term.mastery_help"}
	TermMasteryRate    = Term{"term.rate", "term.rate_help"}
	TermPattern        = Term{"term.pattern", "term.pattern_help"}
	TermSlip           = Term{"term.slip", "term.slip_help"}
	TermGuess          = Term{"term.guess", "term.guess_help"}
	TermDiscrimination = Term{"term.discrimination", "term.discrimination_help"}
	TermQMatrix        = Term{"term.q", "term.q_help"}
	TermInterval       = Term{"term.interval", "term.interval_help"}
	TermPrior          = Term{"term.prior", "term.prior_help"}
	TermPosterior      = Term{"term.posterior", "term.posterior_help"}
	TermChain          = Term{"term.chain", "term.chain_help"}
	TermWarmup         = Term{"term.warmup", "term.warmup_help"}
	TermDraws          = Term{"term.draws", "term.draws_help"}
	TermConvergence    = Term{"term.convergence", "term.convergence_help"}
	TermRHat           = Term{"term.rhat", "term.rhat_help"}
	TermESS            = Term{"term.ess", "term.ess_help"}
	TermMCSE           = Term{"term.mcse", "term.mcse_help"}
	TermSeed           = Term{"term.seed", "term.seed_help"}
)

// NewTerm returns a screen's own term from the catalogue keys of its name and meaning.
func NewTerm(nameKey, meaningKey string) Term { return Term{nameKey, meaningKey} }

// Terms lists the shared terms, everyday ones first.
func Terms() []Term {
	return []Term{
		TermMastery, TermMasteryRate, TermPattern, TermSlip, TermGuess, TermDiscrimination, TermQMatrix, TermInterval,
		TermPrior, TermPosterior, TermChain, TermWarmup, TermDraws, TermConvergence, TermRHat, TermESS, TermMCSE, TermSeed,
	}
}

// Help returns a small button that explains one or more terms.
func (e *Env) Help(terms ...Term) *Button {
	return e.Quiet("", theme.NewColoredResource(theme.HelpIcon(), ColorMuted), func() { e.Explain(terms...) })
}

// WithHelp sets a label on one line with a Help button after it.
func (e *Env) WithHelp(label *Label, terms ...Term) *fyne.Container {
	return Row(0, label.OneLine(), e.Help(terms...))
}

// Explain shows what terms mean.
func (e *Env) Explain(terms ...Term) {
	if len(terms) == 1 {
		e.Inform(e.T(terms[0].name), e.T(terms[0].meaning))
		return
	}
	list := Column(Loose)
	for _, t := range terms {
		list.Add(Column(Tight, Strong(e.T(t.name)), Text(e.T(t.meaning))))
	}
	d := e.NewDialog(e.T("term.title"), Pad(Gap, 0, list))
	d.Width = 640
	d.AddClose()
	d.Show()
}

// TermName returns what a term is called.
func (e *Env) TermName(t Term) string { return e.T(t.name) }
