package conquer_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/internal/engine/conquer"
)

func TestSharesAndCoversAgainstBruteForce(t *testing.T) {
	const vars, shares = 5, 3
	random := rand.New(rand.NewPCG(3, 4))
	someLits := func(n int) (lits []cnf.Lit) {
		for range n {
			lits = append(lits, cnf.Lit((1+random.IntN(vars))*(1-2*random.IntN(2))))
		}
		return lits
	}
	for round := range 80 {
		f := new(cnf.Formula)
		f.NewVars(vars)
		for range random.IntN(25) {
			f.Add(someLits(3)...)
		}
		var cubes [][]cnf.Lit
		for range 1 + random.IntN(9) {
			cubes = append(cubes, someLits(1+random.IntN(3)))
		}
		choice, err := choose.Decide(choose.Request{Certify: round%2 == 0})
		if err != nil {
			t.Fatal(err)
		}
		var models []cnf.Assignment
		for bits := range 1 << vars {
			values := make(cnf.Assignment, vars+1)
			for v := range vars {
				values[v+1] = bits>>v&1 == 1
			}
			if f.Falsified(values) < 0 {
				models = append(models, values)
			}
		}
		dealt := 0
		for k := 1; k <= shares; k++ {
			share := conquer.Share(cubes, k, shares)
			dealt += len(share)
			got, err := conquer.Job{Formula: f, Cubes: share, Workers: k}.Solve(t.Context(), choice)
			hasModel := slices.ContainsFunc(models, func(values cnf.Assignment) bool { return isInside(values, share) })
			if err != nil || hasModel != (got.Verdict == cnf.Satisfiable) || hasModel && (f.Falsified(got.Assignment) >= 0 || !isInside(got.Assignment, share)) {
				t.Fatalf("got %v and %v for the cubes %v of\n%v", got, err, share, f)
			}
		}
		if dealt != len(cubes) {
			t.Fatalf("the shares have %d of %d cubes", dealt, len(cubes))
		}
		if choice.Certifies() {
			covered := !slices.ContainsFunc(models, func(values cnf.Assignment) bool { return !isInside(values, cubes) })
			if err := conquer.ProveCover(t.Context(), choice, f, cubes, nil); covered != (err == nil) {
				t.Fatalf("got %v for the cover %v of\n%v", err, cubes, f)
			}
		}
	}
}

func isInside(values cnf.Assignment, cubes [][]cnf.Lit) bool {
	return slices.ContainsFunc(cubes, func(cube []cnf.Lit) bool {
		return !slices.ContainsFunc(cube, func(lit cnf.Lit) bool { return !values.Holds(lit) })
	})
}
