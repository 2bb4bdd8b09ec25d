// Package examview is the window's first step: opening an exam, reviewing how it
// was read, and saying which skills its questions need.
package examview

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/dinalens/dinalens/app/internal/analysis"
	"github.com/dinalens/dinalens/app/internal/exam"
	"github.com/dinalens/dinalens/app/internal/i18n"
)

// State is the exam that is open.
type State struct {
	Inputs exam.Inputs
	// Exam has no Skills until there is a Q-matrix.
	Exam *exam.Exam
	// Truth is set for the example and for simulated exams.
	Truth *analysis.Truth
}

// View is the step. Its methods are for the UI goroutine.
type View struct {
	// OnChange is called whenever the teacher's files or choices give another exam.
	// It is not called for what cannot be read: the exam already open stays.
	OnChange func(State)

	content *fyne.Container
}

// New returns the step with no exam open.
func New(window fyne.Window, language i18n.Language) *View {
	return &View{content: container.NewStack()}
}

// Content returns what the step shows.
func (v *View) Content() fyne.CanvasObject { return v.content }

// Choose asks for a file and opens it.
func (v *View) Choose() {}

// Open reads files that were chosen, dropped or named as arguments, in the
// background. It works out which hold responses and which the Q-matrix.
func (v *View) Open(paths ...string) {}

// Paste reads the cells on the clipboard.
func (v *View) Paste() {}

// TryExample opens the example class.
func (v *View) TryExample() {}

// Restore shows an exam from elsewhere (a project, the simulator, a changed
// Q-matrix, the view in another language) without calling OnChange. The zero
// State empties the step.
func (v *View) Restore(s State) {}

// Undo takes back the last change to the skills.
func (v *View) Undo() {}
