package results

import (
	"image/color"
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/dinalens/dinalens/app/internal/analysis"
	"github.com/dinalens/dinalens/app/internal/i18n"
	"github.com/dinalens/dinalens/app/internal/ui/board"
	"github.com/dinalens/dinalens/app/internal/ui/grid"
	"github.com/dinalens/dinalens/app/internal/ui/kit"
	"github.com/dinalens/dinalens/models/dina"
)

// shade is a tint that deepens with a share, and stays pale enough to read on.
func shade(share float64) color.Color {
	if !(share >= 0.005) {
		return nil
	}
	tint := color.NRGBAModel.Convert(theme.Color(kit.ColorMastered)).(color.NRGBA)
	tint.A = uint8(110 * min(share, 1))
	return tint
}

// studentTable lays out a table of the students under what its numbers mean.
// A click on a name opens that student's page.
func (v *View) studentTable(students []int, fields []board.Field, about, footer fyne.CanvasObject, controls ...fyne.CanvasObject) fyne.CanvasObject {
	names := v.nameFields(students)
	table := grid.New(v.env.Lang, board.Content(len(students), len(names), append(names, fields...)...))
	table.OnTapped = func(row, column int) {
		if column == 0 {
			v.ShowStudent(students[row])
		}
	}
	v.search = board.Search(v.env, table, &v.studentText)
	top := kit.Stretch(kit.Gap, about, slices.Concat([]fyne.CanvasObject{about}, controls, v.classFilter(), []fyne.CanvasObject{kit.Wide(160, v.search)})...)
	return kit.Fill(kit.Gap, table, top, table, footer)
}

func (v *View) skillTable() fyne.CanvasObject {
	env, r, students := v.env, v.result, v.students()
	var fields []board.Field
	for skill := range r.Exam.Skills {
		fields = append(fields, v.masteryField(students, skill))
	}
	key := func(verdict analysis.Verdict, key string, args ...i18n.Message) fyne.CanvasObject {
		text := env.T(key, append([]i18n.Message{verdict.Label()}, args...)...)
		return kit.Tinted(lookOf(verdict).tint, kit.Pad(kit.Gap, kit.Tight, kit.Caption(text).Colored(theme.ColorNameForeground).OneLine()))
	}
	legend := container.NewHScroll(kit.Row(kit.Gap,
		key(analysis.Mastered, "results.key_from", i18n.Float(r.Criteria.Mastered, 2)), key(analysis.Unclear, "results.key_between"),
		key(analysis.NotYet, "results.key_up_to", i18n.Float(r.Criteria.NotYet, 2)), key(analysis.NotShown, "results.key_brackets")))
	return v.studentTable(students, fields, kit.Muted(env.Say(r.Meaning)),
		kit.Stretch(kit.Gap, legend, legend, v.thresholdsButton()), env.Help(kit.TermMastery, termVerdict))
}

// likeliestShown is how many patterns a row lists when there are too many for a column each.
const likeliestShown = 5

func (v *View) patternTable() fyne.CanvasObject {
	env, r, students := v.env, v.result, v.students()
	controls := []fyne.CanvasObject{env.Help(kit.TermPattern, termLookAlike)}
	if r.Used.Model == analysis.Weights {
		names := map[bool]string{false: env.T("results.how_often_drawn"), true: env.T("results.mean_weight")}
		controls = append(controls, kit.Choose([]bool{false, true}, func(on bool) string { return names[on] }, v.meanWeights, func(on bool) {
			v.meanWeights = on
			v.Show(PatternTable)
		}))
	}
	var fields []board.Field
	if r.Columns == nil {
		fields = v.likeliestFields(students)
	} else {
		fields = v.likeliestPair(students, 0)[:1]
		for _, pattern := range r.Columns {
			field := v.probabilities(v.patternDigits(pattern), func(row int) float64 { return v.weight(r.PatternProbability(students[row], pattern)) })
			fields = append(fields, field.Hinted(v.patternWords(pattern)))
		}
	}
	return v.studentTable(students, fields, kit.Muted(env.Say(r.Meaning)), v.digitsNote(), controls...)
}

// weight turns a pattern's probability into the figure that the teacher has chosen to see.
func (v *View) weight(probability float64) float64 {
	if v.meanWeights {
		return v.result.MeanWeight(probability)
	}
	return probability
}

func (v *View) digitsNote() fyne.CanvasObject {
	skills := v.result.Exam.Skills
	return kit.Caption(v.env.T("results.digits", i18n.Names(skills, 8)))
}

// probabilities is a shaded column of probabilities.
func (v *View) probabilities(title string, value func(row int) float64) board.Field {
	column := grid.Column{Title: title, Align: fyne.TextAlignCenter, Value: value, Stretch: true}
	return board.Field{Column: column, Cell: func(row int) grid.Cell {
		p := value(row)
		if math.IsNaN(p) {
			return grid.Cell{}
		}
		return grid.Cell{Text: v.env.Say(i18n.Float(p, 3)), Fill: shade(p), Muted: p < 0.005}
	}}
}

func (v *View) likeliestFields(students []int) (fields []board.Field) {
	for rank := range likeliestShown {
		fields = append(fields, v.likeliestPair(students, rank)...)
	}
	if v.meanWeights {
		return fields
	}
	left := v.probabilities(v.env.T("results.left_over"), func(row int) float64 { return v.result.LeftOver(students[row], likeliestShown) })
	return append(fields, left.Hinted(v.env.T("results.left_over_hint")))
}

// likeliestPair is two columns: each student's pattern of one rank, and its probability.
func (v *View) likeliestPair(students []int, rank int) []board.Field {
	at := func(row int) (p dina.PatternProbability, listed bool) {
		if patterns := v.result.Scores[students[row]].Patterns; rank < len(patterns) {
			return patterns[rank], true
		}
		return p, false
	}
	title := v.env.T("results.rank", i18n.Int(rank+1))
	if rank == 0 {
		title = v.env.T("results.likeliest")
	}
	pattern := board.Field{Column: grid.Column{Title: title, Literal: true}, Cell: func(row int) grid.Cell {
		if p, listed := at(row); listed {
			return grid.Cell{Text: v.patternDigits(p.Pattern), Hint: v.patternWords(p.Pattern), Bold: rank == 0}
		}
		return grid.Cell{}
	}}
	figure := "results.probability"
	if v.meanWeights || v.result.Used.Model == analysis.Blend {
		figure = "results.mean_weight"
	}
	return []board.Field{pattern, v.probabilities(v.env.T(figure), func(row int) float64 {
		if p, listed := at(row); listed {
			return v.weight(float64(p.Probability))
		}
		return math.NaN()
	})}
}
