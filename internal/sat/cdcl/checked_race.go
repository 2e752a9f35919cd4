//go:build race

package cdcl

// checked says whether at checks its index.
const checked = true
