// Package lists has what package slices lacks.
package lists

// Map returns what f makes of each item. The result is never nil, so JSON has [] and not null.
func Map[From, To any](items []From, f func(From) To) []To {
	results := make([]To, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}

// Slot is the place of a literal in a list that has an entry for each: 2v for v, and 2v+1 for -v.
func Slot[Lit ~int32](lit Lit) int { return 2*int(max(lit, -lit)) + int(uint32(lit)>>31) }
