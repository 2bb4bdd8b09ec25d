package assets

import _ "embed"

// Icon is the app's icon as a PNG. Its drawing is packaging/icon.svg.
//
//go:embed icon.png
var Icon []byte

// Licences holds the licences of DinaLens and of all that is built into it.
// `make licences` writes it.
//
//go:embed licences.txt
var Licences string
