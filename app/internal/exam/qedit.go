package exam

import (
	"slices"
	"strings"

	"github.com/dinalens/dinalens/app/internal/i18n"
)

// QEditor changes a Q-matrix and can take the changes back.
type QEditor struct {
	q            QMatrix
	done, undone []QMatrix
}

// maxUndo is how many changes can be taken back.
const maxUndo = 200

// NewQEditor starts from q, which it does not change.
func NewQEditor(q QMatrix) *QEditor { return &QEditor{q: q} }

// Matrix returns the present state. Later changes leave it as it is.
func (e *QEditor) Matrix() QMatrix { return e.q }

func (e *QEditor) change() {
	e.done, e.undone = append(e.done[max(0, len(e.done)-maxUndo+1):], e.q), nil
	e.q = e.q.clone()
}

// Toggle ticks or unticks a skill for a question.
func (e *QEditor) Toggle(item, skill int) {
	e.change()
	needs := &e.q.Items[item].Needs
	if at, found := slices.BinarySearch(*needs, skill); found {
		*needs = slices.Delete(*needs, at, at+1)
	} else {
		*needs = slices.Insert(*needs, at, skill)
	}
}

// Add appends the skills that text names, separated by semicolons or line ends.
func (e *QEditor) Add(text string) error {
	skills := slices.Clone(e.q.Skills)
	for name := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(";；\n\t", r) }) {
		if name = oneLine(name); name == "" {
			continue
		}
		if err := checkSkillName(skills, name, none); err != nil {
			return err
		}
		skills = append(skills, name)
	}
	if len(skills) == len(e.q.Skills) {
		return i18n.M("import.skill_needs_name")
	}
	e.change()
	e.q.Skills = skills
	return nil
}

// Rename gives a skill a name that no other has.
func (e *QEditor) Rename(skill int, name string) error {
	name = oneLine(name)
	if err := checkSkillName(e.q.Skills, name, skill); err != nil || name == e.q.Skills[skill] {
		return err
	}
	e.change()
	e.q.Skills[skill] = name
	return nil
}

func checkSkillName(skills []string, name string, own int) error {
	if name == "" {
		return i18n.M("import.skill_needs_name")
	}
	if k := slices.IndexFunc(skills, func(other string) bool { return fold(other) == fold(name) }); k >= 0 && k != own {
		return i18n.M("import.skill_exists", i18n.Text(skills[k]))
	}
	return nil
}

// Merge gives a skill's questions to another skill, and deletes it.
func (e *QEditor) Merge(skill, into int) {
	if skill != into {
		e.replace(skill, into)
	}
}

// Delete removes a skill.
func (e *QEditor) Delete(skill int) { e.replace(skill, none) }

func (e *QEditor) replace(skill, with int) {
	e.change()
	e.q.Skills = slices.Delete(e.q.Skills, skill, skill+1)
	for j, item := range e.q.Items {
		var needs []int
		for _, k := range item.Needs {
			if k == skill {
				k = with
			}
			if k > skill {
				k--
			}
			if k != none {
				needs = append(needs, k)
			}
		}
		slices.Sort(needs)
		e.q.Items[j].Needs = slices.Compact(needs)
	}
}

// Replace puts another Q-matrix in place, as a change that can be taken back if
// it has the same questions.
func (e *QEditor) Replace(q QMatrix) {
	switch {
	case !slices.EqualFunc(e.q.Items, q.Items, func(a, b QItem) bool { return a.Name == b.Name }):
		e.done, e.undone = nil, nil
	case !slices.Equal(e.q.Skills, q.Skills) || !slices.EqualFunc(e.q.Items, q.Items, func(a, b QItem) bool { return slices.Equal(a.Needs, b.Needs) }):
		e.change()
	}
	e.q = q
}

// CanUndo reports whether there is a change to take back.
func (e *QEditor) CanUndo() bool { return len(e.done) > 0 }

// CanRedo reports whether a change has just been taken back.
func (e *QEditor) CanRedo() bool { return len(e.undone) > 0 }

// Undo takes back the last change, if there is one.
func (e *QEditor) Undo() { e.move(&e.done, &e.undone) }

// Redo makes the last undone change again, if there is one.
func (e *QEditor) Redo() { e.move(&e.undone, &e.done) }

func (e *QEditor) move(from, to *[]QMatrix) {
	if last := len(*from) - 1; last >= 0 {
		*to = append(*to, e.q)
		e.q, *from = (*from)[last], (*from)[:last]
	}
}
