// Package builtin registers the kinds of puzzle of this module, and gives each its
// abilities. They stand here, and not on the puzzles' own types, so that they stay
// out of the public API. Import it for that effect.
package builtin
