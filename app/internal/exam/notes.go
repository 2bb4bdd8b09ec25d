package exam

import (
	"cmp"
	"slices"

	"github.com/dinalens/dinalens/app/internal/i18n"
	"github.com/dinalens/dinalens/models/dina"
)

// Summary says in a line what was read: "32 students, 20 questions; 1 absent; set aside: Total".
func (e *Exam) Summary() i18n.Message {
	line := i18n.List(i18n.M("common.students", i18n.Int(len(e.Students))), i18n.M("common.questions", i18n.Int(len(e.Items))))
	if len(e.Skills) > 0 {
		line.Args = append(line.Args, i18n.M("common.skills", i18n.Int(len(e.Skills))))
	}
	if len(e.Absent) > 0 {
		line = i18n.M("import.summary_absent", line, i18n.Int(len(e.Absent)))
	}
	if len(e.SetAside) > 0 {
		line = i18n.M("import.summary_aside", line, i18n.Names(e.SetAside, 6))
	}
	return line
}

func (e *Exam) note(code string, m i18n.Message) { e.Notes = append(e.Notes, Note{code, m}) }

// noteNames adds a note that lists names, if there are any.
func (e *Exam) noteNames(code, key string, names []string) {
	if len(names) > 0 {
		e.note(code, i18n.M(key, i18n.Names(names, listed)))
	}
}

// describe notes what was assumed.
func (e *Exam) describe(classes []*class, ownMaxima bool) {
	absent := make([]string, len(e.Absent))
	for i, s := range e.Absent {
		absent[i] = s.Label()
	}
	e.noteNames("absent", "import.note_absent", absent)
	e.noteNames("set_aside", "import.note_aside", e.SetAside)
	var inferred []string
	for _, c := range classes {
		for j, s := range c.scored {
			if ownMaxima && s.maximum == 0 && !s.judged && !slices.Contains(inferred, shorten(e.Items[c.items[j]].Name)) {
				inferred = append(inferred, shorten(e.Items[c.items[j]].Name))
			}
		}
		var lacking []string
		for j, item := range e.Items {
			if !slices.Contains(c.items, j) {
				lacking = append(lacking, shorten(item.Name))
			}
		}
		if len(lacking) > 0 {
			c.note("missing_questions", i18n.M("import.note_missing_questions", i18n.Names(lacking, listed)))
		}
		if len(c.keyRows) > 0 && slices.Min(c.keyRows) != slices.Max(c.keyRows) {
			c.note("key_versions", i18n.M("import.note_versions"))
		}
		if len(c.source.Cells) > 0 {
			c.note("corrected", i18n.M("import.note_corrected", i18n.Int(len(c.source.Cells))))
		}
		for _, n := range c.notes {
			if len(classes) > 1 {
				n.Message = i18n.M("import.at", c.sheet.place(), n.Message)
			}
			e.Notes = append(e.Notes, n)
		}
	}
	if slices.ContainsFunc(e.Items, func(item Item) bool { return item.Points != nil }) {
		e.note("credit", i18n.M("import.note_credit", i18n.Percent(cmp.Or(e.Scoring.Credit, DefaultCredit))))
	}
	e.noteNames("maximum_from_best", "import.note_best_score", inferred)
	missing := 0
	for _, answers := range e.Answers {
		missing += count(answers, func(a dina.Answer) bool { return a == dina.Missing })
	}
	if e.Scoring.BlankIsWrong {
		e.note("blank_is_wrong", i18n.M("import.note_blank_wrong"))
	}
	if missing > 0 {
		e.note("blank_is_missing", i18n.M("import.note_blank_missing", i18n.Int(missing)))
	}
	if len(classes) > 1 {
		e.noteShared()
	}
}

// noteShared names the students who are in more than one file.
func (e *Exam) noteShared() {
	classes := map[Student]string{}
	var twice []string
	for _, s := range e.Students {
		who := Student{ID: s.ID, Name: s.Name}
		if class, seen := classes[who]; seen && class != s.Class && s.Name != "" {
			twice = append(twice, s.Label())
		}
		classes[who] = s.Class
	}
	e.noteNames("repeats", "import.note_kept_all", twice)
}
