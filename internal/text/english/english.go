// Package english has the bits of grammar that messages need.
package english

import "strconv"

// Count says "1 step" or "3 steps".
func Count(n int, noun string) string {
	switch {
	case n == 1:
	case noun == "index":
		noun = "indices"
	default:
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
