// Package diagram unrolls a table or an automaton into a layered graph whose
// paths are exactly the value sequences that it allows. Propagation and
// encoding both work on that graph.
package diagram

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/model"
)

// maxEdges keeps one diagram, and the clauses made from it, to a few hundred
// megabytes.
const maxEdges = 4 << 20

// ErrTooLarge reports a rule with too many states to unroll.
var ErrTooLarge = fmt.Errorf("it has more than %d transitions: %w", maxEdges, errors.ErrUnsupported)

// An Edge joins a node before a variable to a node after it.
type Edge struct {
	From, To int32
	Value    int
}

// A Diagram has a layer of edges for each variable. Nodes are numbered from 0
// within each level, and the first and last level have one node each. Every
// edge lies on a path between those two, and a layer's edges are ordered by
// From, then by Value.
type Diagram struct {
	Vars   []model.Var
	Layers [][]Edge
	// Widths[i] is the number of nodes before variable i. All are 0 if the rule
	// allows nothing.
	Widths []int
}

// Empty reports whether the rule allows no values at all.
func (d *Diagram) Empty() bool { return d.Widths[0] == 0 }

// OfTable returns the diagram of the rows that fit the domains.
func OfTable(ctx context.Context, table model.Table, domains []model.Domain) (*Diagram, error) {
	// Once the rows are sorted, those that agree so far lie together. A state is the first of them.
	rows := slices.SortedFunc(slices.Values(table.Rows), slices.Compare)
	agreed := make([]int, len(rows)) // on how many values each row agrees with the one before
	for r := 1; r < len(rows); r++ {
		for agreed[r] < len(table.Vars) && rows[r][agreed[r]] == rows[r-1][agreed[r]] {
			agreed[r]++
		}
	}
	moves := func(first, i int, move func(value, next int)) {
		for r := first; r < len(rows) && (r == first || agreed[r] >= i); r++ {
			if (r == first || agreed[r] == i) && domains[table.Vars[i]].Has(rows[r][i]) {
				move(rows[r][i], r)
			}
		}
	}
	return unroll(ctx, table.Vars, 0, moves, func(int) bool { return len(rows) > 0 })
}

// OfAutomaton returns the diagram of the automaton's runs within the domains.
func OfAutomaton(ctx context.Context, a model.Automaton, domains []model.Domain) (*Diagram, error) {
	moves := func(state, i int, move func(value, next int)) {
		for value := range domains[a.Vars[i]].Values() {
			if next, ok := a.Step(state, i, value); ok {
				move(value, next)
			}
		}
	}
	return unroll(ctx, a.Vars, a.Start, moves, a.Accepts)
}

// unroll follows the moves of each state, which come in rising order of their values.
func unroll(ctx context.Context, vars []model.Var, start int, moves func(state, i int, move func(value, next int)), accepts func(int) bool) (*Diagram, error) {
	d := &Diagram{Vars: vars, Layers: make([][]Edge, len(vars)), Widths: make([]int, len(vars)+1)}
	states, edges, nodes := []int{start}, 0, 0
	for i := range vars {
		var reached []int
		var from int32
		nodeOf := map[int]int32{}
		move := func(value, next int) {
			to, seen := nodeOf[next]
			if !seen {
				to = int32(len(reached))
				nodeOf[next], reached = to, append(reached, next)
			}
			d.Layers[i] = append(d.Layers[i], Edge{from, to, value})
		}
		for ; int(from) < len(states); from++ {
			if moves(states[from], i, move); edges+len(d.Layers[i]) > maxEdges {
				return nil, ErrTooLarge
			}
			if err := limit.Step(ctx, nodes); err != nil {
				return nil, err
			}
			nodes++
		}
		states, edges = reached, edges+len(d.Layers[i])
	}
	final := make([]int32, len(states))
	for node, state := range states {
		if accepts(state) {
			d.Widths[len(vars)] = 1
		} else {
			final[node] = dead
		}
	}
	for i := len(d.Layers) - 1; i >= 0; i-- {
		final = d.reduce(i, final)
	}
	return d, nil
}
