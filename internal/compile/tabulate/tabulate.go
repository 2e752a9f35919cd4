// Package tabulate restates a formula over few variables as a table of the values
// that meet it. Taken part by part, a formula rules out little until most of its
// variables are known; a table rules out every value that is in none of its rows.
//
// The table is kept as a decision diagram, in which rows share their beginnings and
// ends. So a rule about a whole line can be small too, if it has little to remember.
package tabulate

import (
	"slices"

	"github.com/clausal-sat/clausal/model"
)

const (
	// maxVars spares the attempt on a formula about much of a board.
	maxVars = 20
	// maxWork bounds one attempt, to some tens of milliseconds. Any formula over five
	// cells of a 9x9 grid with a handful of operations is within it.
	maxWork = 1_000_000
	// minWork is what an attempt still gets after many have failed.
	minWork = 50_000
	// maxEdges keeps the result quick to propagate, and its clauses few.
	maxEdges = 20_000
)

// A Tabulator restates the formulas of one model.
type Tabulator struct {
	Model *model.Model
	// Work is what all further attempts may spend together, in edges of diagrams.
	Work int
	// failures counts the attempts that have run out of work.
	failures int
}

// allowance returns the work for one attempt. Where some large formulas have proved too
// hard, the others are mostly like them, so each failure leaves the next one less.
func (t *Tabulator) allowance(c model.Constraint) int {
	if IsTiny(c) {
		return min(t.Work, maxWork)
	}
	return min(t.Work, max(maxWork/2>>t.failures, minWork))
}

// Table returns an In, a Relation or an Automaton that holds just when c does, or else
// an AnyOf that never holds, or an empty And. It reports false if that would be too large.
func (t *Tabulator) Table(c model.Constraint) (model.Constraint, bool) {
	allowed := t.allowance(c)
	f := &forest{levels: map[model.Var]int{}, leaves: map[int]function{}, branches: map[uint64][]function{}, work: allowed}
	widest := 1
	for _, v := range c.Scope() {
		if _, known := f.levels[v]; !known {
			domain := t.Model.Domains()[v]
			if len(f.vars) == maxVars || domain.IsWide() || domain.Len() == 0 {
				return nil, false
			}
			f.levels[v], f.vars, f.domains = len(f.vars), append(f.vars, v), append(f.domains, domain)
			widest = max(widest, domain.Len())
		}
	}
	root := f.constraint(c)
	t.Work -= allowed - max(f.work, 0)
	if f.work < 0 {
		t.failures++
		return nil, false
	}
	if root = f.prune(root); len(f.nodes)*widest > maxEdges {
		return nil, false
	}
	return f.asConstraint(root), true
}

// asConstraint leaves out the variables that make no difference.
func (f *forest) asConstraint(root function) model.Constraint {
	var vars []model.Var
	var levels []int
	for level, v := range f.vars {
		if slices.ContainsFunc(f.nodes, func(n node) bool { return n.level == level }) {
			vars, levels = append(vars, v), append(levels, level)
		}
	}
	step := func(state, index, value int) (int, bool) {
		domain := f.domains[levels[index]]
		if !domain.Has(value) {
			return int(never), false
		}
		next := f.child(function(state), levels[index], domain.Index(value))
		return int(next), next != never
	}
	allows := func(values ...int) bool {
		state := int(root)
		for i, value := range values {
			state, _ = step(state, i, value)
		}
		return state != int(never)
	}
	switch {
	case root == never:
		return model.AnyOf{}
	case len(vars) == 0:
		return model.And{}
	case len(vars) == 1:
		return model.In{Var: vars[0], Values: f.domains[levels[0]].Filter(func(value int) bool { return allows(value) })}
	case len(vars) == 2:
		return model.Relation{A: vars[0], B: vars[1], Allows: func(a, b int) bool { return allows(a, b) }}
	}
	return model.Automaton{Vars: vars, Start: int(root), Step: step, Accepts: func(state int) bool { return state != int(never) }}
}
