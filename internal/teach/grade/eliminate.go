package grade

import (
	"context"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
)

// eliminate removes the extra variables of the clauses by resolution (Davis and Putnam,
// 1960). The budget is of literals in resolvents, and it reports false if that runs out.
func eliminate(ctx context.Context, part []cnf.Clause, atoms cnf.Var, budget *int) (clauses []cnf.Clause, complete bool) {
	e := eliminator{atoms: atoms, seen: newClauseSet(), with: map[cnf.Lit][]*cnf.Clause{}}
	for _, clause := range part {
		e.add(clause)
	}
	var left []cnf.Lit
	for lit := range e.with {
		left = append(left, lit.Var().Lit())
	}
	left = normal(left)
	// The variables with the fewest resolvents go first, which keeps the formula small.
	for cheap := 1; cheap <= 1<<14 && len(left) > 0 && ctx.Err() == nil; cheap *= 2 {
		left = slices.DeleteFunc(left, func(v cnf.Lit) bool {
			positive, negative := e.live(v), e.live(-v)
			if len(positive)*len(negative) > cheap || ctx.Err() != nil {
				return false
			}
			cost := len(negative)*otherLiterals(positive) + len(positive)*otherLiterals(negative)
			if cost > *budget {
				return false
			}
			*budget -= cost
			e.eliminate(v)
			return true
		})
	}
	return e.overAtoms, len(left) == 0
}

// otherLiterals counts the literals that the clauses hand on to a resolvent each.
func otherLiterals(clauses []*cnf.Clause) (count int) {
	for _, clause := range clauses {
		count += len(*clause) - 1
	}
	return count
}

type eliminator struct {
	atoms     cnf.Var
	seen      clauseSet
	overAtoms []cnf.Clause
	// with lists the clauses that hold an extra literal. A removed one is set to nil.
	with map[cnf.Lit][]*cnf.Clause
}

func (e *eliminator) add(clause cnf.Clause) {
	if clause = normal(clause); alwaysTrue(clause) || !e.seen.add(clause) {
		return
	}
	hasExtra := false
	for _, lit := range clause {
		if lit.Var() > e.atoms {
			e.with[lit], hasExtra = append(e.with[lit], &clause), true
		}
	}
	if !hasExtra {
		e.overAtoms = append(e.overAtoms, clause)
	}
}

func (e *eliminator) live(lit cnf.Lit) []*cnf.Clause {
	if len(e.with[lit]) > 0 {
		e.with[lit] = slices.DeleteFunc(e.with[lit], func(clause *cnf.Clause) bool { return *clause == nil })
	}
	return e.with[lit]
}

func (e *eliminator) eliminate(v cnf.Lit) {
	positive, negative := e.live(v), e.live(-v)
	for _, a := range positive {
		for _, b := range negative {
			e.add(slices.DeleteFunc(slices.Concat(*a, *b), func(lit cnf.Lit) bool { return lit == v || lit == -v }))
		}
	}
	for _, clause := range slices.Concat(positive, negative) {
		*clause = nil
	}
}
