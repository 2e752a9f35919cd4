// Package diagram unrolls a table or an automaton into a layered graph whose
// paths are exactly the value sequences that it allows. Propagation and
// encoding both work on that graph.
package diagram

import (
	"errors"
	"fmt"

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
func OfTable(table model.Table, domains []model.Domain) (*Diagram, error) {
	type branch struct{ node, value int }
	trie := map[branch]int{}
	for _, row := range table.Rows {
		node := 0
		for _, value := range row {
			if _, ok := trie[branch{node, value}]; !ok {
				trie[branch{node, value}] = len(trie) + 1
			}
			node = trie[branch{node, value}]
		}
	}
	return OfAutomaton(model.Automaton{
		Vars: table.Vars,
		Step: func(node, _, value int) (int, bool) {
			next, ok := trie[branch{node, value}]
			return next, ok
		},
		Accepts: func(int) bool { return len(table.Rows) > 0 },
	}, domains)
}

// OfAutomaton returns the diagram of the automaton's runs within the domains.
func OfAutomaton(a model.Automaton, domains []model.Domain) (*Diagram, error) {
	d := &Diagram{Vars: a.Vars, Layers: make([][]Edge, len(a.Vars)), Widths: make([]int, len(a.Vars)+1)}
	states, edges := []int{a.Start}, 0
	for i, v := range a.Vars {
		var reached []int
		nodeOf := map[int]int32{}
		for from, state := range states {
			for value := range domains[v].Values() {
				next, ok := a.Step(state, i, value)
				if !ok {
					continue
				}
				to, seen := nodeOf[next]
				if !seen {
					to = int32(len(reached))
					nodeOf[next], reached = to, append(reached, next)
				}
				if edges++; edges > maxEdges {
					return nil, ErrTooLarge
				}
				d.Layers[i] = append(d.Layers[i], Edge{int32(from), to, value})
			}
		}
		states = reached
	}
	final := make([]int32, len(states))
	for node, state := range states {
		if a.Accepts(state) {
			d.Widths[len(a.Vars)] = 1
		} else {
			final[node] = dead
		}
	}
	for i := len(d.Layers) - 1; i >= 0; i-- {
		final = d.reduce(i, final)
	}
	return d, nil
}
