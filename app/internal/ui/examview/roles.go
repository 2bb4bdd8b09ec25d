package examview

import (
	"image/color"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/dinalens/dinalens/app/internal/exam"
	"github.com/dinalens/dinalens/app/internal/i18n"
	"github.com/dinalens/dinalens/app/internal/table"
	"github.com/dinalens/dinalens/app/internal/ui/kit"
)

var roleKeys = map[exam.Role]string{
	exam.RoleID: "exam.role_id", exam.RoleName: "exam.role_name", exam.RoleClass: "exam.role_class",
	exam.RoleQuestion: "exam.role_question", exam.RoleChoice: "exam.role_choice", exam.RolePoints: "exam.role_points",
	exam.RoleVersion: "exam.role_version", exam.RoleSkill: "exam.role_skill", exam.RoleHeader: "exam.role_header",
	exam.RoleStudent: "exam.role_student", exam.RoleAbsent: "exam.role_absent", exam.RoleKey: "exam.role_key",
	exam.RoleMaximum: "exam.role_maximum", exam.RoleAside: "exam.role_aside",
}

func (v *View) roleName(role exam.Role) string {
	if role == "" {
		return ""
	}
	return v.env.T(roleKeys[role])
}

func isUnused(role exam.Role) bool { return role == exam.RoleAside || role == exam.RoleAbsent }

func roleFill(role exam.Role) color.Color {
	switch role {
	case "", exam.RoleStudent:
		return nil
	case exam.RoleAside:
		return theme.Color(kit.ColorUnclearTint)
	case exam.RoleAbsent:
		return theme.Color(kit.ColorCautionTint)
	case exam.RoleQuestion, exam.RolePoints, exam.RoleChoice, exam.RoleSkill:
		return theme.Color(kit.ColorInfoTint)
	}
	return theme.Color(kit.ColorGoodTint)
}

// rolesFor lists what a line can be. ofRecord says that it holds one student, or
// one question of a Q-matrix.
func rolesFor(sheet *exam.Sheet, ofRecord bool) []exam.Role {
	switch {
	case sheet.Source == exam.QSource && ofRecord:
		return []exam.Role{exam.RoleQuestion, exam.RoleHeader, exam.RoleAside}
	case sheet.Source == exam.QSource:
		return []exam.Role{exam.RoleQuestion, exam.RoleSkill, exam.RoleAside}
	case sheet.Layout == exam.Long && ofRecord:
		return []exam.Role{exam.RoleStudent, exam.RoleHeader, exam.RoleAside}
	case sheet.Layout == exam.Long:
		return []exam.Role{exam.RoleID, exam.RoleName, exam.RoleClass, exam.RoleQuestion, exam.RolePoints, exam.RoleChoice, exam.RoleKey, exam.RoleMaximum, exam.RoleAside}
	case ofRecord:
		return []exam.Role{exam.RoleStudent, exam.RoleAbsent, exam.RoleHeader, exam.RoleKey, exam.RoleMaximum, exam.RoleSkill, exam.RoleAside}
	}
	return []exam.Role{exam.RoleQuestion, exam.RoleID, exam.RoleName, exam.RoleClass, exam.RoleVersion, exam.RoleAside}
}

func (v *View) askRowRole(sheet *exam.Sheet, row int) {
	v.askRole(sheet, v.env.T("exam.row", i18n.Int(row+1)), rolesFor(sheet, sheet.Layout != exam.InColumns), sheet.Rows[row], row,
		func(i int) string { return sheet.Table.Text(row, i) },
		func(s *exam.Source, role exam.Role) { put(&s.Rows, row+1, role) })
}

func (v *View) askColumnRole(sheet *exam.Sheet, column int) {
	name := table.ColumnName(column)
	v.askRole(sheet, v.env.T("exam.column", i18n.Text(name)), rolesFor(sheet, sheet.Layout == exam.InColumns), sheet.Columns[column], column,
		func(i int) string { return sheet.Table.Text(i, column) },
		func(s *exam.Source, role exam.Role) { put(&s.Columns, name, role) })
}

func (v *View) askRole(sheet *exam.Sheet, name string, roles []exam.Role, current exam.Role, line int, cell func(int) string, set func(*exam.Source, exam.Role)) {
	e := v.env
	var sample []string
	for i := 0; i < 50 && len(sample) < 6; i++ {
		if text := cell(i); text != "" {
			sample = append(sample, strings.Join(strings.Fields(text), " "))
		}
	}
	buttons := container.NewGridWithColumns(3)
	d := e.NewDialog(e.T("exam.role_title", i18n.Text(name)), kit.Column(kit.Loose, kit.Muted(strings.Join(sample, "  ·  ")).Truncated(), buttons))
	choose := func(role exam.Role) {
		d.Close()
		v.chooseFor(sheet, func(s *exam.Source) {
			if s.Layout = sheet.Layout; role == exam.RoleHeader {
				s.Header, role = line+1, ""
			}
			set(s, role)
		})
	}
	for _, role := range roles {
		button := e.Button(v.roleName(role), nil, func() { choose(role) })
		if role == current {
			button.Icon, button.Importance, d.First = theme.ConfirmIcon(), widget.HighImportance, button
		}
		buttons.Add(button)
	}
	d.Add(e.T("exam.role_automatic"), func() { choose("") })
	d.AddCancel()
	d.Show()
}

// askCell corrects a cell. For one that could not be read, it also offers to say
// what its text means everywhere.
func (v *View) askCell(sheet *exam.Sheet, row, column int) {
	e, address, text := v.env, table.Address(row, column), sheet.Table.Text(row, column)
	entry := e.Entry(strings.ReplaceAll(text, "\n", " "))
	body := kit.Column(kit.Gap+kit.Tight, entry, kit.Caption(e.T("exam.cell_help")))
	d := e.NewDialog(e.T("exam.cell_title", i18n.Text(address)), body)
	for _, p := range sheet.Queries {
		if p.Cell != address || text == table.Uncomputed {
			continue
		}
		means := func(name string, mark exam.Mark) fyne.CanvasObject {
			return e.Button(name, nil, func() {
				d.Close()
				v.chooseFor(sheet, func(s *exam.Source) { put(&s.Marks, text, mark) })
			})
		}
		body.Add(kit.Text(e.T("exam.everywhere", i18n.Text(text))))
		body.Add(container.NewGridWithColumns(2, means(e.T("exam.means_right"), exam.MarkRight), means(e.T("exam.means_wrong"), exam.MarkWrong),
			means(e.T("exam.means_partly"), exam.MarkPartly), means(e.T("exam.means_blank"), exam.MarkBlank)))
	}
	if _, corrected := v.sourceOf(sheet).Cells[address]; corrected {
		d.Add(e.T("exam.as_in_file"), func() { v.chooseFor(sheet, func(s *exam.Source) { delete(s.Cells, address) }) })
	}
	d.AddCancel()
	ok := d.AddPrimary(e.T("kit.ok"), func() {
		if entry.Text == strings.ReplaceAll(text, "\n", " ") {
			return
		}
		v.chooseFor(sheet, func(s *exam.Source) {
			put(&s.Cells, address, " ") // makes the map: a correction may be blank
			s.Cells[address] = entry.Text
		})
	})
	entry.OnSubmitted, d.First = func(string) { ok.OnTapped() }, entry
	d.Show()
	entry.TypedShortcut(&fyne.ShortcutSelectAll{})
}
