package exam

import (
	"context"
	"errors"

	"github.com/dinalens/dinalens/app/internal/i18n"
)

var errPending = errors.New("exam: not built yet")

// Reading is what was understood of the inputs.
type Reading struct {
	// Exam is nil unless the responses could be read. It has no Skills if there is no Q-matrix.
	Exam *Exam
}

// Read reads an exam. The Reading is never nil: beside an error, which is a
// *Problem or the context's, it holds as much as was understood.
func Read(ctx context.Context, in Inputs) (*Reading, error) { return &Reading{}, errPending }

// ReadLate reads more students for base. Its Exam has base's items, in their
// order, with their skills, maxima, key and scoring.
func ReadLate(ctx context.Context, base *Exam, sources ...Source) (*Reading, error) {
	return &Reading{}, errPending
}

// InputsOf returns inputs that read as e's students, answers and skills.
func InputsOf(e *Exam) Inputs { return Inputs{} }

// Summary says in a line what was read: "32 students, 20 questions; 1 absent; set aside: Total".
func (e *Exam) Summary() i18n.Message { return i18n.Message{} }

// Flips counts the heads and tails in one column or line of coin flips. For typed
// text, give the source a table.Pasted file.
func Flips(ctx context.Context, s Source) (heads, tails int, err error) { return 0, 0, errPending }

// Advice says what would let the exam tell its skills apart better. It never blocks a run.
func (q QMatrix) Advice() []Note { return nil }
