package encoder

import (
	"fmt"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/emit"
	"github.com/clausal-sat/clausal/internal/compile/sum"
	"github.com/clausal-sat/clausal/model"
)

// This file leaves connectivity to the search, and adds what follows from it together with
// other rules.

// A piece is some vertices that must hang together.
type piece struct {
	rule   model.Connected
	chosen []cnf.Lit
	width  int // of the grid that the graph lies in, or 0
	unless []cnf.Lit
}

// A count is a rule that at most so many of some literals hold.
type count struct {
	most   int
	unless []cnf.Lit
}

// pieces is what the encoder knows of them.
type pieces struct {
	all []piece
	// counts, by keyOf their literals, is nil unless the model has a piece.
	counts map[string]count
}

// deferConnected leaves the rule to the search.
func (e *Encoder) deferConnected(c model.Connected) {
	p := piece{rule: model.Connected{Edges: c.Edges}, width: gridWidth(c.Edges), unless: slices.Clone(e.w.Condition())}
	for _, vertex := range c.Chosen {
		lit := e.literal(vertex, emit.Exact)
		p.chosen, p.rule.Chosen = append(p.chosen, lit), append(p.rule.Chosen, e.views.HoldLit(lit))
	}
	e.deferRule(p.rule)
	if p.width > 1 {
		e.forbidCrossings(p)
	}
	e.pieces.all = append(e.pieces.all, p)
}

func keyOf(lits []cnf.Lit) string { return fmt.Sprint(slices.Sorted(slices.Values(lits))) }

// noteCount remembers a comparison of a form with 0, if it bounds how many literals hold.
func (e *Encoder) noteCount(f sum.Form, op model.Op) {
	if e.pieces.counts == nil || op != model.Equal && op != model.AtMost && op != model.Less {
		return
	}
	c, lits := count{-f.Constant, slices.Clone(e.w.Condition())}, make([]cnf.Lit, len(f.Terms))
	for i, t := range f.Terms {
		if t.X != nil || t.Weight != 1 && t.Weight != -1 {
			return
		}
		if lits[i] = t.Lit; t.Weight < 0 { // -a is (not a) - 1
			lits[i], c.most = -t.Lit, c.most+1
		}
	}
	if op == model.Less {
		c.most--
	}
	e.pieces.counts[keyOf(lits)] = c
}

// limitReaches defers, for each piece whose size has a bound, the two rules together. Apart,
// a solver could only find out path by path that a vertex is too far away.
func (e *Encoder) limitReaches() {
	for _, p := range e.pieces.all {
		open := slices.DeleteFunc(slices.Clone(p.chosen), func(lit cnf.Lit) bool { return lit.Var() == emit.True.Var() })
		c, ok := e.pieces.counts[keyOf(open)]
		if !ok || 2*c.most > len(open) { // a piece that fills much of the graph reaches everywhere
			continue
		}
		size := model.Linear{Op: model.AtMost, Total: c.most}
		for i, vertex := range p.rule.Chosen {
			if size.Terms = append(size.Terms, vertex.(model.Var).Times(1)); p.chosen[i] == emit.True {
				size.Total++
			}
		}
		e.w.Unless(slices.Concat(p.unless, c.unless), func() { e.deferRule(model.And{p.rule, size}) })
	}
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
	for _, other := range e.pieces.all {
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
