package logic

import (
	"context"
	"fmt"
	"math/big"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/engine/certify"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/internal/sat/count"
	"github.com/clausal-sat/clausal/solver"
)

// These bound the cubes that a count lists. Each takes longer to find than the last.
const (
	// fewCubes settles a formula that is hard but has few models, such as a puzzle's.
	fewCubes = 16
	// manyCubes is worth trying when a limit may end the count, or a proof needs the list.
	manyCubes = 30_000
)

var errTooManyCubes = fmt.Errorf("not certified: the models do not fit in %d groups, which is the most that a proof rules out; ask without --certify", manyCubes)

// Count returns the number of models over the shown variables, those in no clause
// included. It may stop once there are at least limit, if that is positive.
func Count(ctx context.Context, t *theory.Theory, s solver.Solver, limit int) (*big.Int, error) {
	if _, certified := s.(certify.Solver); certified {
		return countWithProofs(ctx, t, s, limit)
	}
	most := fewCubes
	if limit <= manyCubes {
		most = max(most, limit)
	}
	if models, done, err := countCubes(ctx, t.Formula, t.Shown, s, limit, most, func(cube) {}); done || err != nil {
		return models, err
	}
	session := checkedSession{s.Load(t.Formula), t.Formula}
	return count.Models(ctx, t.Formula, t.Shown, func(ctx context.Context, assumptions []cnf.Lit) (cnf.Assignment, error) {
		result, err := session.Solve(ctx, assumptions...)
		return result.Assignment, err
	})
}

// countCubes adds up the models of so many cubes at most, and visits each. It is done if
// there are no more, or if it has reached a positive limit.
func countCubes(ctx context.Context, f *cnf.Formula, shown []cnf.Var, s solver.Solver, limit, most int, visit func(cube)) (models *big.Int, done bool, err error) {
	models = new(big.Int)
	for c, err := range cubes(ctx, f, shown, s) {
		if err != nil || most == 0 {
			return models, false, err
		}
		most--
		visit(c)
		models.Add(models, new(big.Int).Lsh(big.NewInt(1), uint(len(c.free))))
		if reaches(models, limit) {
			break
		}
	}
	return models, true, nil
}

func reaches(models *big.Int, limit int) bool {
	return limit > 0 && models.Cmp(big.NewInt(int64(limit))) >= 0
}

// countWithProofs lists the cubes of each independent part, since a proof can show only
// that a list is complete.
func countWithProofs(ctx context.Context, t *theory.Theory, s solver.Solver, limit int) (*big.Int, error) {
	if model, err := Solve(ctx, t, s); model == nil { // one part with no model makes the count 0, however many the others have
		return new(big.Int), err
	}
	total, hidden, free := big.NewInt(1), hiddenVars(t.Formula, t.Shown), t.Formula.NumVars()
	if t.Shown != nil {
		free = len(t.Shown)
	}
	for _, part := range count.Parts(t.Formula) {
		shown := []cnf.Var{}
		for i, v := range part.Vars {
			if !hidden[v] {
				shown = append(shown, cnf.Var(i+1))
			}
		}
		models, done, err := countCubes(ctx, part.Formula, shown, s, limit, manyCubes, func(cube) {})
		if err != nil {
			return nil, err
		} else if !done {
			return nil, errTooManyCubes
		}
		if free -= len(shown); reaches(total.Mul(total, models), limit) {
			break
		}
	}
	if reaches(total, limit) {
		return total, nil
	}
	return total.Lsh(total, uint(free)), nil
}
