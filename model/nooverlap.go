package model

import (
	"fmt"
	"slices"
)

// NoOverlap holds when, of any two of the intervals X, one ends before the other
// starts, or just as it does. With Y, which must then be as long as X, the two lists are
// the sides of rectangles, and any two of those are apart along one axis at least.
type NoOverlap struct {
	X, Y []Interval
	// Strict keeps even what has a length of 0 from lying inside something else.
	Strict bool
}

// Holds implements Constraint.
func (c NoOverlap) Holds(values Assignment) bool {
	xs, okX := stretches(c.X, values)
	ys, okY := stretches(c.Y, values)
	apart := func(a, b stretch) bool {
		return a.end <= b.start || b.end <= a.start || !c.Strict && (a.start == a.end || b.start == b.end)
	}
	for i := range xs {
		for j := range i {
			if !apart(xs[i], xs[j]) && (len(ys) == 0 || !apart(ys[i], ys[j])) {
				return false
			}
		}
	}
	return okX && okY
}

// Scope implements Constraint.
func (c NoOverlap) Scope() []Var { return scopeOfIntervals(slices.Concat(c.X, c.Y)) }

func (c NoOverlap) normal(m *Model) Constraint {
	if len(c.Y) != 0 && len(c.Y) != len(c.X) {
		panic(fmt.Sprintf("model: a NoOverlap has %d intervals in X and %d in Y", len(c.X), len(c.Y)))
	}
	return NoOverlap{m.normalIntervals(c.X), m.normalIntervals(c.Y), c.Strict}
}

func (c NoOverlap) describe(m *Model) string {
	text := "no overlap of " + joined(m, c.X, ", ", "nothing")
	if len(c.Y) > 0 {
		text += " by " + joined(m, c.Y, ", ", "")
	}
	return text
}
