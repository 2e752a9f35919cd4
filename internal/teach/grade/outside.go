package grade

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/solver"
)

// maxTried is how many solutions are tried one by one when nothing else decides.
// It covers the 288 grids of a 4x4 and the 724 boards of ten queens.
const maxTried = 1000

// errTooMany ends a search that has neither a counterexample nor a proof.
var errTooMany = fmt.Errorf("no counterexample in %d solutions", maxTried)

// A search looks for values of the atoms that one formula allows and another does
// not. Both "too weak" and "too strong" are this question.
type search struct {
	*Exercise
	// allowed holds the one formula, and known the clauses proved to follow from it.
	allowed solver.Session
	known   clauseSet
}

// outside returns values that allowed permits and other does not, or nil if it
// has proved that there are none.
func (e *Exercise) outside(ctx context.Context, allowed, other *cnf.Formula) (cnf.Assignment, error) {
	q := search{e, choose.Embedded().Load(allowed), clauseSet{}}
	consequences, _ := project(ctx, allowed, len(e.atoms))
	for _, clause := range consequences {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		q.known.add(clause)
	}
	claims, complete := project(ctx, other, len(e.atoms))
	values, err := q.refute(ctx, claims)
	if values == nil && err == nil && !complete {
		return q.tryEach(ctx, other)
	}
	return values, err
}

// refute looks for a solution that breaks one of the claims. Some claims are true
// but slow to prove, and they get quick once others are known, so each round has
// little patience, and the next has more.
func (q *search) refute(ctx context.Context, claims []cnf.Clause) (cnf.Assignment, error) {
	for patience := 5 * time.Millisecond; ; patience *= 2 {
		q.count(ctx)
		if claims = slices.DeleteFunc(claims, q.known.has); len(claims) == 0 {
			return nil, nil
		}
		for i := 0; i < len(claims); i++ {
			values, err := q.solveWithin(ctx, patience, negation(claims[i]))
			switch {
			case errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil:
				i += len(claims) / 16 // its neighbours are likely to be as slow
			case err != nil:
				return nil, err
			case values != nil:
				return q.tidier(ctx, values, claims[i]), nil
			default:
				q.learn(claims[i])
			}
		}
		rand.New(rand.NewPCG(uint64(patience), 0)).Shuffle(len(claims), func(i, j int) { claims[i], claims[j] = claims[j], claims[i] })
	}
}

func (q *search) solveWithin(ctx context.Context, patience time.Duration, assumptions []cnf.Lit) (cnf.Assignment, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	result, err := q.allowed.Solve(ctx, assumptions...)
	return result.Assignment, err
}

func (q *search) learn(clause cnf.Clause) bool {
	isNew := q.known.add(clause)
	if isNew {
		q.allowed.Add(clause...)
	}
	return isNew
}

// count learns all that the pigeonhole principle gives.
func (q *search) count(ctx context.Context) {
	for more := true; more; {
		more = false
		for _, p := range q.sameCount {
			if ctx.Err() != nil {
				return
			}
			for _, clause := range p.consequences(q.known) {
				more = q.learn(clause) || more
			}
		}
	}
}

// tidier prefers a counterexample with one value in each cell, as it is easier to
// read, if one is quickly found.
func (q *search) tidier(ctx context.Context, values cnf.Assignment, broken cnf.Clause) cnf.Assignment {
	for _, block := range q.blocks {
		var group cnf.Clause
		for value := range block.Values.Values() {
			group = append(group, block.Lit(value))
		}
		for _, clause := range append(atMostOne(group), group) {
			if key(clause) != key(broken) {
				q.learn(clause) // the search is over, so it need not be true
			}
		}
	}
	if tidy, _ := q.solveWithin(ctx, 100*time.Millisecond, negation(broken)); tidy != nil {
		return tidy
	}
	return values
}

// tryEach goes through the solutions, and asks of each whether some setting of
// the other formula's extra variables permits it.
func (q *search) tryEach(ctx context.Context, other *cnf.Formula) (cnf.Assignment, error) {
	permits := choose.Embedded().Load(other)
	random := rand.New(rand.NewPCG(1, 0))
	for range maxTried {
		// Left alone, the solver would offer one near copy after another.
		found, err := q.allowed.Solve(ctx, cnf.Lit(1+random.IntN(len(q.atoms))), cnf.Lit(1+random.IntN(len(q.atoms))))
		if found.Verdict == cnf.Unsatisfiable {
			found, err = q.allowed.Solve(ctx)
		}
		if found.Verdict != cnf.Satisfiable {
			return nil, err
		}
		literals := q.literals(found.Assignment)
		if result, err := permits.Solve(ctx, literals...); err != nil {
			return nil, err
		} else if result.Verdict == cnf.Unsatisfiable {
			return found.Assignment, nil
		}
		q.allowed.Add(negation(literals)...)
	}
	return nil, errTooMany
}

// literals lists each atom, negated where it is false.
func (e *Exercise) literals(values cnf.Assignment) []cnf.Lit {
	lits := make([]cnf.Lit, len(e.atoms))
	for i := range lits {
		if lits[i] = cnf.Lit(i + 1); !values.Holds(lits[i]) {
			lits[i] *= -1
		}
	}
	return lits
}
