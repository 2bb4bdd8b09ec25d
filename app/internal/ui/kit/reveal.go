package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
)

// reveal scrolls target into view. Fyne does not, so Tab would otherwise move
// the focus out of sight.
func (e *Env) reveal(target fyne.CanvasObject) {
	root := e.Window.Canvas().Overlays().Top()
	if root == nil {
		root = e.Window.Content()
	} else if len(e.dialogs) > 0 {
		root = e.dialogs[len(e.dialogs)-1].popUp.Content
	}
	revealIn(root, target)
}

// revealIn returns how far target lies below the top of root's parent, if it is inside root.
func revealIn(root, target fyne.CanvasObject) (top float32, found bool) {
	if root == target {
		return root.Position().Y, true
	}
	switch root := root.(type) {
	case *fyne.Container:
		for _, child := range root.Objects {
			if top, found := revealIn(child, target); found {
				return root.Position().Y + top, true
			}
		}
	case *container.Scroll:
		if top, found := revealIn(root.Content, target); found {
			below := top + target.Size().Height + Margin - root.Size().Height
			shift := min(top-Margin, max(below, 0))
			if shift != 0 {
				root.ScrollToOffset(root.Offset.AddXY(0, shift))
			}
			return root.Position().Y + top - shift, true
		}
	}
	return 0, false
}
