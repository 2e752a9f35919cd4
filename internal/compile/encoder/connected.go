package encoder

import (
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/emit"
	"github.com/clausal-sat/clausal/model"
)

// This file leaves connectivity to the search, and adds what follows from two pieces that
// share a grid.

// A piece is some vertices that must hang together.
type piece struct {
	chosen []cnf.Lit
	width  int // of the grid that the graph lies in, or 0
	unless []cnf.Lit
}

// deferConnected leaves the rule to the search.
func (e *Encoder) deferConnected(c model.Connected) {
	rule := model.Connected{Edges: c.Edges}
	p := piece{width: gridWidth(c.Edges), unless: slices.Clone(e.w.Condition())}
	for _, vertex := range c.Chosen {
		lit := e.literal(vertex, emit.Exact)
		p.chosen, rule.Chosen = append(p.chosen, lit), append(rule.Chosen, e.views.HoldLit(lit))
	}
	e.deferRule(rule)
	if p.width > 1 {
		e.forbidCrossings(p)
	}
	e.pieces = append(e.pieces, p)
}

// gridWidth returns the width of a grid, numbered row by row, that has all the edges, or 0.
func gridWidth(edges [][2]int) (width int) {
	for _, edge := range edges {
		width = max(width, edge[0]-edge[1], edge[1]-edge[0])
	}
	for _, edge := range edges {
		low, high := min(edge[0], edge[1]), max(edge[0], edge[1])
		if high-low != width && (high-low != 1 || high%width == 0) {
			return 0
		}
	}
	return width
}

// forbidCrossings looks for an earlier piece that has just the other cells, as the outside of
// a loop has those that the inside lacks. The two then cannot meet as on a chessboard: a path
// that joined one diagonal would fence the other's ends apart. A solver could only find that
// out path by path.
func (e *Encoder) forbidCrossings(p piece) {
	for _, other := range e.pieces {
		if other.width != p.width || !slices.EqualFunc(p.chosen, other.chosen, func(a, b cnf.Lit) bool { return a == -b }) {
			continue
		}
		e.w.Unless(slices.Concat(p.unless, other.unless), func() {
			for i := 0; i+p.width+1 < len(p.chosen); i++ {
				if top, bottom := p.chosen[i:], p.chosen[i+p.width:]; (i+1)%p.width != 0 {
					e.w.Clause(top[0], -top[1], -bottom[0], bottom[1])
					e.w.Clause(-top[0], top[1], bottom[0], -bottom[1])
				}
			}
		})
	}
}
