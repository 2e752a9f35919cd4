package lower

import "github.com/clausal-sat/clausal/model"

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
