package dina

import "math/bits"

// MaxSkills is the most skills that an exam can have.
const MaxSkills = 32

// Pattern is a set of skills: bit k stands for skill k. It says which skills a
// student has mastered, or which skills an item needs.
type Pattern uint32

// Has reports whether skill is in p.
func (p Pattern) Has(skill int) bool { return p>>skill&1 == 1 }

// Count returns the number of skills in p.
func (p Pattern) Count() int { return bits.OnesCount32(uint32(p)) }

// Format writes p as ones and zeros, first skill first.
func (p Pattern) Format(skills int) string {
	digits := make([]byte, skills)
	for k := range digits {
		digits[k] = '0' + byte(p>>k&1)
	}
	return string(digits)
}

// Answer is one student's result on one item.
type Answer uint8

// The possible answers. A missing one is no evidence either way.
const (
	Missing Answer = iota
	Wrong
	Right
)

// Exam is the data of a diagnosis. The package never changes it.
type Exam struct {
	// Skills is the number of skills, from 1 to MaxSkills.
	Skills int
	// Needs is the Q-matrix: the skills that each item needs. Every student is
	// ready for an item that needs none.
	Needs []Pattern
	// Answers has a row per student and, in it, an answer per item.
	Answers [][]Answer
}
