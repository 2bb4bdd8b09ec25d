package dina

// Rule says which students are ready for an item. A ready student is right
// with probability 1 - slip, any other with probability guess.
type Rule int

// The item rules.
const (
	// DINA asks for all of an item's skills.
	DINA Rule = iota
	// DINO asks for any one of them.
	DINO
)

// Ready reports whether a student with the mastered skills is ready for an item.
func (r Rule) Ready(mastered, needs Pattern) bool {
	if r == DINO && needs != 0 {
		return mastered&needs != 0
	}
	return mastered&needs == needs
}
