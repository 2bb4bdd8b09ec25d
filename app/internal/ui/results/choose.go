package results

import (
	"fyne.io/fyne/v2"

	"github.com/dinalens/dinalens/app/internal/ui/kit"
)

type listID int

const (
	classList listID = iota
	groupsList
	weightsList
	patternsList
)

// choose is a drop-down list whose change builds the page anew. It hands the
// keyboard on to the list that takes its place.
func choose[T comparable](v *View, id listID, values []T, name func(T) string, current T, changed func(T)) fyne.CanvasObject {
	list := kit.Choose(values, name, current, func(value T) {
		changed(value)
		v.env.Focus(v.lists[id])
	})
	v.lists[id] = list
	return list
}
