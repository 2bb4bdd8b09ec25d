package dina

import (
	"errors"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
)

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

func anyPattern(rng *rand.Rand, skills int) Pattern {
	return Pattern(rng.Uint32() >> (MaxSkills - skills))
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

// maxItems keeps the likelihood's tables within 32-bit offsets.
const maxItems = 1<<15 - 1

// Validate reports the first way in which e is not a whole exam.
func (e Exam) Validate() error {
	switch {
	case e.Skills < 1 || e.Skills > MaxSkills:
		return fmt.Errorf("dina: %d skills, want 1 to %d", e.Skills, MaxSkills)
	case len(e.Needs) < 1 || len(e.Needs) > maxItems:
		return fmt.Errorf("dina: %d items, want 1 to %d", len(e.Needs), maxItems)
	case len(e.Answers) == 0:
		return errors.New("dina: no students")
	}
	for j, needs := range e.Needs {
		if uint64(needs)>>e.Skills != 0 {
			return fmt.Errorf("dina: item %d needs a skill beyond the exam's %d", j, e.Skills)
		}
	}
	for i, row := range e.Answers {
		if len(row) != len(e.Needs) {
			return fmt.Errorf("dina: student %d has %d answers to %d items", i, len(row), len(e.Needs))
		}
		if slices.Max(row) > Right {
			return fmt.Errorf("dina: student %d has an answer that is not Missing, Wrong or Right", i)
		}
	}
	return nil
}
