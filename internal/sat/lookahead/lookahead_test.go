package lookahead_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/sat/lookahead"
)

func TestEachAssignmentIsInOneCube(t *testing.T) {
	random, full := rand.New(rand.NewPCG(1, 2)), 0
	for range 300 {
		vars, f := 4+random.IntN(6), new(cnf.Formula)
		for range random.IntN(5 * vars) {
			clause := make([]cnf.Lit, min(random.IntN(100), 2+random.IntN(4)))
			for i := range clause {
				clause[i] = cnf.Lit((1 + random.IntN(vars)) * (1 - 2*random.IntN(2)))
			}
			f.Add(clause...)
		}
		n := 1 + random.IntN(12)
		cubes, err := lookahead.Split(t.Context(), f, n)
		if err != nil || len(cubes) > n {
			t.Fatalf("%d cubes for %d, and %v, of\n%v", len(cubes), n, err, f)
		}
		if len(cubes) == n && n > 4 {
			full++
		}
		for bits := range 1 << vars {
			values, inside := make(cnf.Assignment, vars+1), 0
			for v := range vars {
				values[v+1] = bits>>v&1 == 1
			}
			for _, cube := range cubes {
				if !slices.ContainsFunc(cube, func(lit cnf.Lit) bool { return !values.Holds(lit) }) {
					inside++
				}
			}
			if inside != 1 {
				t.Fatalf("%v is in %d of the cubes %v of\n%v", values, inside, cubes, f)
			}
		}
	}
	if full < 10 {
		t.Errorf("only %d formulas got all the cubes that were asked for", full)
	}
}

func TestAFailedLiteralIsNoBranch(t *testing.T) {
	f := new(cnf.Formula)
	for _, clause := range []cnf.Clause{{1, 2}, {1, -2}, {-1, 3, 4, 5}, {-1, -3, -4, -5}} {
		f.Add(clause...)
	}
	if cubes, err := lookahead.Split(t.Context(), f, 2); err != nil || len(cubes) != 2 || cubes[0][0].Var() < 3 {
		t.Errorf("got %v and %v, want a branch on 3, 4 or 5", cubes, err)
	}
}
