package grade

import (
	"context"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
)

// maxResolvents bounds the work of an elimination. It admits the usual
// at-most-one encodings of a 16x16 grid.
const maxResolvents = 1_000_000

// project says what a formula says about its first variables, the atoms, without
// its extra ones. It removes each by resolution (Davis and Putnam, 1960). Where
// that would take too many clauses, the result is not complete: its clauses
// follow from the formula, but say less.
func project(ctx context.Context, f *cnf.Formula, atoms int) (clauses []cnf.Clause, complete bool) {
	e := eliminator{atoms: cnf.Var(atoms), seen: clauseSet{}, with: map[cnf.Lit][]*cnf.Clause{}}
	for _, clause := range f.Clauses() {
		if ctx.Err() != nil {
			return nil, false
		}
		e.add(clause)
	}
	budget := maxResolvents
	// The cheapest go first, which keeps the others from growing.
	for cheap := 1; cheap <= 1<<14; cheap *= 2 {
		for v := e.atoms.Lit() + 1; int(v) <= f.NumVars() && ctx.Err() == nil; v++ {
			if cost := len(e.live(v)) * len(e.live(-v)); cost <= min(cheap, budget) {
				budget -= cost
				e.eliminate(v)
			}
		}
	}
	complete = true
	for lit := range e.with {
		complete = complete && len(e.live(lit)) == 0
	}
	return e.overAtoms, complete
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
