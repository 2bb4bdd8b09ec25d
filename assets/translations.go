// Package assets holds the files that are built into DinaLens. It serves the
// app alone and is no part of the library.
package assets

import "embed"

// Translations holds translations/AREA.LANGUAGE.json.
//
//go:embed translations/*.json
var Translations embed.FS
