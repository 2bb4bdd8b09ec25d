package kit

import (
	"image/color"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/dinalens/dinalens/app/internal/i18n"
)

// Colours beyond Fyne's own, for theme.Color. Blue against orange stays distinct
// in every common kind of colour blindness; a word or an icon always goes with it.
const (
	ColorSurface fyne.ThemeColorName = "surface" // cards, on the window's background
	ColorSidebar fyne.ThemeColorName = "sidebar"
	ColorMuted   fyne.ThemeColorName = "muted" // secondary text

	// Strong colours, for marks and text.
	ColorMastered fyne.ThemeColorName = "mastered"
	ColorNotYet   fyne.ThemeColorName = "notYet"
	ColorUnclear  fyne.ThemeColorName = "unclear"

	// Tints, on which ordinary text stays readable.
	ColorMasteredTint fyne.ThemeColorName = "masteredTint"
	ColorNotYetTint   fyne.ThemeColorName = "notYetTint"
	ColorUnclearTint  fyne.ThemeColorName = "unclearTint"
	ColorInfoTint     fyne.ThemeColorName = "infoTint"
	ColorGoodTint     fyne.ThemeColorName = "goodTint"
	ColorCautionTint  fyne.ThemeColorName = "cautionTint"
	ColorSeriousTint  fyne.ThemeColorName = "seriousTint"
)

// palette holds each colour as RGBA, light then dark.
var palette = map[fyne.ThemeColorName][2]uint32{
	theme.ColorNameBackground:          {0xf6f7f9ff, 0x16191eff},
	theme.ColorNameForeground:          {0x1c2430ff, 0xe7ebf0ff},
	theme.ColorNamePrimary:             {0x1a62b3ff, 0x7db4f5ff},
	theme.ColorNameHyperlink:           {0x1a62b3ff, 0x7db4f5ff},
	theme.ColorNameForegroundOnPrimary: {0xffffffff, 0x0d1a2bff},
	theme.ColorNameButton:              {0xe6eaf0ff, 0x323945ff},
	theme.ColorNameDisabledButton:      {0xeef0f3ff, 0x262b33ff},
	theme.ColorNameDisabled:            {0x8a93a0ff, 0x737d8bff},
	theme.ColorNamePlaceHolder:         {0x687282ff, 0x929caaff},
	theme.ColorNameHover:               {0x1c243012, 0xffffff14},
	theme.ColorNameFocus:               {0x1a62b338, 0x7db4f548},
	theme.ColorNameSelection:           {0x1a62b330, 0x7db4f540},
	theme.ColorNameInputBackground:     {0xf1f3f6ff, 0x292f38ff},
	theme.ColorNameInputBorder:         {0x8791a0ff, 0x748091ff},
	theme.ColorNameSeparator:           {0xdde1e8ff, 0x333a45ff},
	theme.ColorNameHeaderBackground:    {0xeef1f5ff, 0x282e37ff},
	theme.ColorNameMenuBackground:      {0xffffffff, 0x262b34ff},
	theme.ColorNameOverlayBackground:   {0xffffffff, 0x20252dff},
	theme.ColorNameShadow:              {0x1c243038, 0x00000070},
	theme.ColorNameScrollBar:           {0x1c243066, 0xffffff66},
	theme.ColorNameSuccess:             {0x0b7563ff, 0x5cccb4ff},
	theme.ColorNameWarning:             {0x8f5b00ff, 0xf0b94dff},
	theme.ColorNameError:               {0xb52d18ff, 0xff917dff},
	theme.ColorNameForegroundOnSuccess: {0xffffffff, 0x10151cff},
	theme.ColorNameForegroundOnWarning: {0xffffffff, 0x10151cff},
	theme.ColorNameForegroundOnError:   {0xffffffff, 0x10151cff},

	ColorSurface:      {0xffffffff, 0x20252dff},
	ColorSidebar:      {0xebeef3ff, 0x101317ff},
	ColorMuted:        {0x566171ff, 0xa5afbdff},
	ColorMastered:     {0x1a62b3ff, 0x7db4f5ff},
	ColorNotYet:       {0xb04e00ff, 0xf5a45cff},
	ColorUnclear:      {0x626c7aff, 0xa5afbdff},
	ColorMasteredTint: {0xc6def7ff, 0x234770ff},
	ColorNotYetTint:   {0xfcd9b4ff, 0x66401aff},
	ColorUnclearTint:  {0xeceef2ff, 0x313741ff},
	ColorInfoTint:     {0xe3eefbff, 0x1c2f47ff},
	ColorGoodTint:     {0xe0f3eeff, 0x16352fff},
	ColorCautionTint:  {0xfdf1d6ff, 0x3c3016ff},
	ColorSeriousTint:  {0xfce5e0ff, 0x46231eff},
}

// Appearance chooses between light and dark.
type Appearance string

// The appearances. The zero value follows the system.
const (
	SystemAppearance Appearance = ""
	Light            Appearance = "light"
	Dark             Appearance = "dark"
)

// Theme is the look of DinaLens.
type Theme struct {
	Appearance Appearance
	// TextScale multiplies the size of text and icons. Zero means 1.
	TextScale float32
	// Language chooses the font.
	Language i18n.Language
}

// Color implements fyne.Theme.
func (t Theme) Color(name fyne.ThemeColorName, variant fyne.ThemeVariant) color.Color {
	shade := 0
	if t.Appearance == Dark || t.Appearance == SystemAppearance && variant == theme.VariantDark {
		shade = 1
	}
	pair, ok := palette[name]
	if !ok {
		return theme.DefaultTheme().Color(name, [2]fyne.ThemeVariant{theme.VariantLight, theme.VariantDark}[shade])
	}
	c := pair[shade]
	plain := color.NRGBA{R: uint8(c >> 24), G: uint8(c >> 16), B: uint8(c >> 8), A: uint8(c)}
	if name == theme.ColorNameForeground {
		// Menus draw shortcuts with the low byte of 95% of this alpha, which for 0xffff is too faint to read.
		wide := color.RGBA64Model.Convert(plain).(color.RGBA64)
		wide.A = 0xff90
		return wide
	}
	return plain
}

// Font implements fyne.Theme.
func (t Theme) Font(style fyne.TextStyle) fyne.Resource {
	if fonts := systemFonts[t.Language]; fonts != nil && !style.Monospace && !style.Symbol {
		switch pair := fonts(); {
		case style.Bold && pair[1] != nil:
			return pair[1]
		case pair[0] != nil:
			return pair[0]
		}
	}
	return theme.DefaultTheme().Font(style)
}

// Icon implements fyne.Theme.
func (Theme) Icon(name fyne.ThemeIconName) fyne.Resource { return theme.DefaultTheme().Icon(name) }

// Size implements fyne.Theme.
func (t Theme) Size(name fyne.ThemeSizeName) float32 {
	var size float64
	switch name {
	case theme.SizeNameText:
		size = 14
	case theme.SizeNameCaptionText:
		size = 12
	case theme.SizeNameSubHeadingText:
		size = 16
	case theme.SizeNameHeadingText:
		size = 22
	case theme.SizeNameInlineIcon:
		size = 18
	case theme.SizeNameInputRadius, theme.SizeNameSelectionRadius:
		return 6
	case theme.SizeNameScrollBarSmall:
		return 5
	default:
		return theme.DefaultTheme().Size(name)
	}
	if t.TextScale > 0 {
		size *= float64(t.TextScale)
	}
	return float32(math.Round(size))
}

// IsDark reports whether the window is dark now.
func IsDark() bool {
	r, _, _, _ := theme.Color(theme.ColorNameBackground).RGBA()
	return r < 0x8000
}

// Scaled returns a length, given for the usual text size, at the present one.
func Scaled(length float32) float32 { return length * theme.TextSize() / 14 }
