package encode

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sort"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/model"
)

// This file bounds a sum with a reduced decision diagram (Abío and Stuckey, 2014). A node
// says that the operands from some place on add up to at most some limit. Limits that
// allow the same values share a node, so each node records the interval of its limits.

type decision struct {
	low, high int
	lit       cnf.Lit
}

type decisionDiagram struct {
	e        *encoder
	operands []ladder // the largest first, which keeps the nodes few
	// rest[i] is the most that the operands from i on can add, and layers[i] has
	// their nodes in rising order.
	rest   []int
	layers [][]decision
	nodes  int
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

// decide says that the operands add up to at most the limit. The cost is the estimate
// by which the diagram was chosen.
func (e *encoder) decide(operands []ladder, limit int, cost float64) {
	slices.SortStableFunc(operands, func(a, b ladder) int { return cmp.Compare(b.most(), a.most()) })
	d := decisionDiagram{e, operands, make([]int, len(operands)+1), make([][]decision, len(operands)), 0, cost > maxClauses}
	for i, operand := range slices.Backward(operands) {
		d.rest[i] = d.rest[i+1] + operand.most()
	}
	e.clause(d.node(0, limit).lit)
}

func (d *decisionDiagram) node(i, limit int) decision {
	switch {
	case limit < 0:
		return decision{-2 * model.MaxValue, -1, never}
	case limit >= d.rest[i]:
		return decision{d.rest[i], 2 * model.MaxValue, always}
	}
	at := sort.Search(len(d.layers[i]), func(k int) bool { return d.layers[i][k].high >= limit })
	if at < len(d.layers[i]) && d.layers[i][at].low <= limit {
		return d.layers[i][at]
	}
	operand := d.operands[i]
	first := d.node(i+1, limit)
	n, before := first, first.lit
	for k, value := range operand.values[1:] {
		child := d.node(i+1, limit-value)
		n.low, n.high = max(n.low, child.low+value), min(n.high, child.high+value)
		if child.lit == before {
			continue
		}
		if n.lit == first.lit { // the operand matters, so the node needs a variable
			n.lit = d.e.fresh(nil)
			d.e.define(-n.lit, first.lit)
		}
		d.e.define(-n.lit, -operand.rungs[k+1], child.lit)
		before = child.lit
	}
	d.layers[i] = slices.Insert(d.layers[i], at, n)
	if d.nodes++; d.mayBeHuge && (len(d.layers[i]) > widestLayer || d.nodes > mostNodes) {
		must(errLargeDiagram)
	}
	return n
}

// diagramCost bounds the clauses of the diagram. A layer has no more nodes than there
// are sums before it, or sums after it.
func diagramCost(operands []shape, limit int) (clauses float64) {
	operands = slices.SortedStableFunc(slices.Values(operands), func(a, b shape) int { return cmp.Compare(b.most, a.most) })
	total, after := totalOf(operands), make([]shape, len(operands)+1)
	after[len(operands)].size = 1
	for i, operand := range slices.Backward(operands) {
		after[i] = after[i+1].plus(operand, total, limit)
	}
	before := shape{size: 1}
	for i, operand := range operands {
		clauses += min(before.size, after[i].size) * operand.size
		before = before.plus(operand, total, limit)
	}
	return clauses
}
