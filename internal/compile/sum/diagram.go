package sum

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sort"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/abort"
	"github.com/clausal-sat/clausal/internal/compile/emit"
	"github.com/clausal-sat/clausal/model"
)

// This file bounds a sum with a reduced decision diagram (Abío and Stuckey, 2014). A node
// says that the operands from some place on add up to at most some limit. Limits that
// allow the same values share a node, so each node records the interval of its limits.

type node struct {
	low, high int
	lit       cnf.Lit
}

type decisionDiagram struct {
	e        *Encoder
	terms    []Term // the widest first, which keeps the nodes few
	operands []operand
	// The operands from i on can add most[i], their terms are at least least[i], and
	// layers[i] has their nodes in rising order.
	most, least []int
	layers      [][]node
	nodes       int
	// mayBeHuge is set if the estimate is past the limit on clauses.
	mayBeHuge bool
}

// diagramCost can be far too high, as when the weights are powers of two. So a diagram
// that may be huge is begun, and is given up once it has this many nodes, in one layer
// or in all.
const (
	widestLayer = 1 << 12
	mostNodes   = 1 << 19
)

var errLargeDiagram = fmt.Errorf(
	"the decision diagram of a sum grows too large; with no choice of method, a smaller encoding is used: %w", errors.ErrUnsupported)

// decide says that the form is at most 0, or is 0.
func (e *Encoder) decide(f Form, equal bool) {
	n := len(f.Terms)
	d := decisionDiagram{
		e: e, most: make([]int, n+1), least: make([]int, n+1), layers: make([][]node, n),
		terms:     slices.SortedStableFunc(slices.Values(f.Terms), func(a, b Term) int { return byWidth(b, a) }),
		mayBeHuge: diagramCost(f)*directions(equal) > emit.MaxClauses,
	}
	d.operands = e.operands(Form{Terms: d.terms})
	for i, o := range slices.Backward(d.operands) {
		d.most[i], d.least[i] = d.most[i+1]+o.Max(), d.least[i+1]+o.least
	}
	e.w.Clause(d.node(0, -f.Constant-d.least[0]).lit)
	if equal {
		e.decide(f.Times(-1, 0), false)
	}
}

func (d *decisionDiagram) node(i, limit int) node {
	switch {
	case limit < 0:
		return node{-2 * model.MaxValue, -1, emit.False}
	case limit >= d.most[i]:
		return node{d.most[i], 2 * model.MaxValue, emit.True}
	}
	at := sort.Search(len(d.layers[i]), func(k int) bool { return d.layers[i][k].high >= limit })
	if at < len(d.layers[i]) && d.layers[i][at].low <= limit {
		return d.layers[i][at]
	}
	w, o := d.e.w, d.operands[i]
	first := d.node(i+1, limit)
	n, before := first, first.lit
	for k, value := range o.Values[1:] {
		child := d.node(i+1, limit-value)
		n.low, n.high = max(n.low, child.low+value), min(n.high, child.high+value)
		if child.lit == before {
			continue
		}
		if n.lit == first.lit { // the operand matters, so the node needs a variable
			n.lit = w.NewLit(func() string { return d.e.says(d.terms[i:], "<=", limit+d.least[i]) })
			w.Define(-n.lit, first.lit)
		}
		w.Define(-n.lit, -o.Rungs[k+1], child.lit)
		before = child.lit
	}
	d.layers[i] = slices.Insert(d.layers[i], at, n)
	if d.nodes++; d.mayBeHuge && (len(d.layers[i]) > widestLayer || d.nodes > mostNodes) {
		abort.On(errLargeDiagram)
	}
	return n
}

// diagramCost bounds the clauses of the diagram. A layer has no more nodes than there
// are sums before it, or sums after it.
func diagramCost(f Form) (clauses float64) {
	shapes, total, limit := shapesOf(f)
	slices.SortStableFunc(shapes, func(a, b shape) int { return cmp.Compare(b.most, a.most) })
	after := make([]shape, len(shapes)+1)
	after[len(shapes)].size = 1
	for i, s := range slices.Backward(shapes) {
		after[i] = after[i+1].plus(s, total, limit)
	}
	before := shape{size: 1}
	for i, s := range shapes {
		clauses += min(before.size, after[i].size) * s.size
		before = before.plus(s, total, limit)
	}
	return clauses
}
