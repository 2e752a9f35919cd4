package grade

import (
	"context"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/language/ground"
	"github.com/clausal-sat/clausal/internal/read/modelfile"
	"github.com/clausal-sat/clausal/model"
)

// This file is for a side whose extra variables cannot be removed, as with the sums and
// comparisons of a job shop. If that side is a model with no helpers, they need not be:
// the encoder can state the negation of each rule itself.

// statedRules are the rules of a model that speak of the exercise's atoms alone.
type statedRules struct {
	problem *ground.Problem
	model   *model.Model
	// atomOf has the exercise's atom for each of the model's, from 1.
	atomOf []cnf.Var
	// cells has the exercise's atoms for each of the model's vars.
	cells []cnf.Clause
}

// stateRules returns nil if a rule has a helper, or the model an atom of its own. A file
// need only allow some value of these, so no one rule can be denied by itself.
func stateRules(p *ground.Problem, m *model.Model, atoms int, r *reading) *statedRules {
	for _, rule := range m.Rules() {
		if slices.ContainsFunc(rule.Constraint.Scope(), m.IsHelper) {
			return nil
		}
	}
	s := &statedRules{p, m, make([]cnf.Var, atoms+1), cellsOf(m)}
	for v := cnf.Var(1); int(v) <= atoms; v++ {
		if s.atomOf[v] = r.atomOf[v]; s.atomOf[v] == 0 {
			return nil
		}
	}
	for _, cell := range s.cells {
		for i, lit := range cell {
			cell[i] = s.atomOf[lit].Lit()
		}
	}
	return s
}

// oneValueEach claims that each cell has exactly one true atom. It leaves out those that
// are vars of the search's own model, since a wide one would take thousands of clauses.
func (q *search) oneValueEach(cells []cnf.Clause) (claims []cnf.Clause) {
	declared := newClauseSet()
	if own := q.allowed.stated; own != nil {
		for _, cell := range own.cells {
			declared.add(cell)
		}
	}
	for _, cell := range cells {
		if !declared.has(cell) {
			claims = append(append(claims, cell), atMostOne(cell)...)
		}
	}
	return claims
}

// breakOne looks for a solution that breaks one of the rules.
func (q *search) breakOne(ctx context.Context, s *statedRules) (cnf.Assignment, cnf.Clause, error) {
	// The denials give each var one value, so that must be known before they are added.
	if values, broken, err := q.refute(ctx, q.oneValueEach(s.cells)); values != nil || err != nil {
		return values, broken, err
	}
	denials, switches, err := modelfile.Denials(ctx, s.problem, s.model)
	if err != nil {
		return nil, nil, err
	}
	last := cnf.Var(q.last)
	q.last += cnf.Lit(denials.NumVars())
	renamed := func(lit cnf.Lit) cnf.Lit {
		if v := lit.Var(); int(v) < len(s.atomOf) {
			return withSign(s.atomOf[v], lit)
		}
		return withSign(last+lit.Var(), lit)
	}
	for _, clause := range denials.Clauses() {
		clause = slices.Clone(clause)
		for i, lit := range clause {
			clause[i] = renamed(lit)
		}
		q.session.Add(clause...)
	}
	claims := make([]cnf.Clause, len(switches))
	for i, on := range switches {
		claims[i] = cnf.Clause{-renamed(on)}
	}
	return q.refute(ctx, claims)
}
