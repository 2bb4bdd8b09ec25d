package dina

// Kind is a family of sampled quantities.
type Kind int

// The kinds of quantity, with what a Quantity's Index counts.
const (
	// Slip and Guess are per item.
	Slip Kind = iota
	Guess
	// Rate is, per skill, the share of the exam's own students who master it.
	Rate
	// Share is, under Free, the population's share of each of Posterior.LookAlikes.
	Share
	// Level and Slope are per skill, under Linked. A level is close to the log
	// odds of mastery in the population, and a slope ties the skill to ability.
	Level
	Slope
	// CommonSlope is the one value around which the slopes are pooled.
	CommonSlope
)

// Quantity names one sampled quantity.
type Quantity struct {
	Kind  Kind
	Index int
}

// columns lays out a recorded draw: slips, guesses, rates, then the structure's own.
type columns struct{ items, skills int }

func (c columns) split(draw []float64) (slip, guess, rates, structure []float64) {
	return draw[:c.items], draw[c.items : 2*c.items], draw[2*c.items : c.structureStart()], draw[c.structureStart():]
}

func (c columns) structureStart() int { return 2*c.items + c.skills }

func (c columns) list(structure Structure, groups int) (all []Quantity) {
	add := func(kind Kind, n int) {
		for i := range n {
			all = append(all, Quantity{kind, i})
		}
	}
	add(Slip, c.items)
	add(Guess, c.items)
	add(Rate, c.skills)
	if structure == Free {
		add(Share, groups)
	}
	if structure == Linked {
		add(Level, c.skills)
		add(Slope, c.skills)
		add(CommonSlope, 1)
	}
	return all
}

func (c columns) count(structure Structure, groups int) int { return len(c.list(structure, groups)) }
