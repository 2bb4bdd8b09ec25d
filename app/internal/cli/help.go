package cli

import (
	"strings"

	"github.com/dinalens/dinalens/app/internal/i18n"
)

func overview(l i18n.Language) string {
	var rows [][]string
	for _, c := range commands {
		rows = append(rows, []string{c.name, l.T(c.aboutKey)})
	}
	return l.T("cli.about") + "\n\n" + l.T("cli.usage", i18n.Text("dinalens-cli COMMAND [FILE...] [FLAGS]")) + "\n\n" + aligned(rows) + "\n" +
		l.T("cli.example", i18n.Text("dinalens-cli "+commands[0].name+" "+commands[0].example)) + "\n\n" + l.T("cli.overview_end") + "\n"
}

func (f *flags) help(c command, l i18n.Language) string {
	const indent = 26
	var out strings.Builder
	call := "dinalens-cli " + c.name + " "
	out.WriteString(l.T(c.aboutKey) + "\n\n" + l.T("cli.usage", i18n.Text(call+c.arguments+" [FLAGS]")) + "\n")
	out.WriteString(l.T("cli.example", i18n.Text(call+c.example)) + "\n")
	for _, section := range f.sections {
		out.WriteString("\n" + l.T(section.titleKey) + "\n")
		for _, flag := range section.flags {
			line := "  --" + flag.name + " " + flag.placeholder
			if len(line) > indent-2 {
				out.WriteString(line + "\n")
				line = ""
			}
			out.WriteString(line + strings.Repeat(" ", indent-len(line)) + l.Say(flag.usage) + "\n")
		}
	}
	return out.String()
}
