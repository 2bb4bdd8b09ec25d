// Package version names this release of DinaLens.
package version

// Number is the release's version. The packages take it from here.
const Number = "1.0.0"
