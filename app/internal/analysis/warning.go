package analysis

import "github.com/dinalens/dinalens/app/internal/i18n"

// Severity says how much a warning matters.
type Severity string

// The severities.
const (
	Info    Severity = "info"
	Caution Severity = "warning"
	Serious Severity = "serious"
)

// Warning names what is affected and what to do about it.
type Warning struct {
	Code     string
	Severity Severity
	Message  i18n.Message
	// Convergence marks a warning about the sampling, not about the exam.
	Convergence bool
	// RunLonger reports that Result.Longer may cure it.
	RunLonger bool
	// Items holds the indices of the items concerned, if it is about items.
	Items []int
}

// Trust says in a teacher's words whether the sampling can be relied on.
// Info means that it can.
type Trust struct {
	Severity Severity
	Message  i18n.Message
}

func (s Severity) rank() int {
	switch s {
	case Serious:
		return 2
	case Caution:
		return 1
	}
	return 0
}

// trust sums up the convergence warnings.
func trust(warnings []Warning) Trust {
	t := Trust{Info, i18n.M("engine.trust_good")}
	for _, w := range warnings {
		if w.Severity == Serious {
			return Trust{Serious, i18n.M("engine.trust_bad")}
		}
		t = Trust{Caution, i18n.M("engine.trust_fair")}
	}
	return t
}

// namesShown is how many names a warning lists before it counts the rest.
const namesShown = 4
