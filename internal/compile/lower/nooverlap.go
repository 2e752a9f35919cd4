package lower

import (
	"slices"

	"github.com/clausal-sat/clausal/model"
)

type noOverlap model.NoOverlap

// lower has a clause for each pair, of the ways in which the two can be apart.
func (c noOverlap) lower(l *lowering) {
	type side struct{ start, length model.Var }
	boxes := make([][]side, len(c.X))
	for _, axis := range [][]model.Interval{c.X, c.Y} {
		for k, i := range axis {
			boxes[k] = append(boxes[k], side{l.variable(i.Start), l.variable(i.Length)})
		}
	}
	for k, box := range boxes {
		for _, other := range boxes[:k] {
			var ways model.Or
			for axis := range box {
				for _, pair := range [][2]side{{other[axis], box[axis]}, {box[axis], other[axis]}} {
					first, second := pair[0], pair[1]
					ways = append(ways, model.Le(model.Sum{first.start, first.length}, second.start))
					if !c.Strict && l.domain(first.length).Has(0) {
						ways = append(ways, first.length.Is(0))
					}
				}
			}
			l.require(ways)
		}
	}
}

// lowerNot asks for a pair that overlaps along every axis, or for a number that has no value.
func (c noOverlap) lowerNot(l *lowering) {
	var faults model.Or
	for _, i := range slices.Concat(c.X, c.Y) {
		faults = append(faults, model.Not{Of: model.And{hasValue(i.Start), hasValue(i.Length)}})
	}
	for k := 1; k < len(c.X); k++ {
		overlaps := make(model.Or, k)
		for i := range overlaps {
			if overlaps[i] = c.overlap(c.X[i], c.X[k]); len(c.Y) > 0 {
				overlaps[i] = model.And{overlaps[i], c.overlap(c.Y[i], c.Y[k])}
			}
		}
		some := l.newBool("what starts at %s overlaps something that is listed before it", l.m.Describe(c.X[k].Start))
		l.require(model.If{When: some, Then: overlaps})
		faults = append(faults, some)
	}
	l.require(faults)
}

func (c noOverlap) overlap(a, b model.Interval) model.And {
	parts := model.And{model.Lt(a.Start, model.Sum{b.Start, b.Length}), model.Lt(b.Start, model.Sum{a.Start, a.Length})}
	if !c.Strict {
		parts = append(parts, model.Ne(a.Length, model.Const(0)), model.Ne(b.Length, model.Const(0)))
	}
	return parts
}
