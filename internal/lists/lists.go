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
