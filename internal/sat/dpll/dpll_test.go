package dpll

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/clausal-sat/clausal/cnf"
)

func formula(clauses ...cnf.Clause) *cnf.Formula {
	f := new(cnf.Formula)
	for _, clause := range clauses {
		f.Add(clause...)
	}
	return f
}

func randomFormula(random *rand.Rand) *cnf.Formula {
	f := new(cnf.Formula)
	for range random.IntN(45) {
		clause := make(cnf.Clause, []int{1, 2, 2, 3, 3, 3, 3, 3, 3, 4}[random.IntN(10)])
		for i := range clause {
			clause[i] = cnf.Lit((1 + random.IntN(8)) * (1 - 2*random.IntN(2)))
		}
		f.Add(clause...)
	}
	return f
}

func bruteForce(f *cnf.Formula) (solutions []cnf.Assignment) {
	for bits := range 1 << f.NumVars() {
		a := make(cnf.Assignment, f.NumVars()+1)
		for v := range f.NumVars() {
			a[v+1] = bits>>v&1 == 1
		}
		if f.Falsified(a) < 0 {
			solutions = append(solutions, a)
		}
	}
	return solutions
}

// replay checks that each event is justified by those before it, and returns
// the literals that stand at the end.
func replay(t *testing.T, f *cnf.Formula, events []Event) []cnf.Lit {
	t.Helper()
	levels := [][]cnf.Lit{nil}
	for i, e := range events {
		standing := slices.Concat(levels...)
		notFalse := func(lit cnf.Lit) bool { return lit != e.Lit && !slices.Contains(standing, -lit) }
		justified := !slices.Contains(standing, e.Lit) && !slices.Contains(standing, -e.Lit)
		switch e.Kind {
		case Propagation:
			justified = justified && slices.Contains(f.Clause(e.Clause), e.Lit) && !slices.ContainsFunc(f.Clause(e.Clause), notFalse)
		case Conflict:
			justified = !slices.ContainsFunc(f.Clause(e.Clause), notFalse)
		case Guess:
			levels = append(levels, nil)
		case Backtrack:
			justified = events[i-1].Kind == Conflict && levels[len(levels)-1][0] == -e.Lit
			levels = levels[:len(levels)-1]
		}
		if !justified || e.Depth != len(levels)-1 {
			t.Fatalf("event %d of %v does not follow in\n%v", i, events, f)
		}
		if e.Kind != Conflict {
			levels[e.Depth] = append(levels[e.Depth], e.Lit)
		}
	}
	return slices.Concat(levels...)
}

func TestTraceAgreesWithBruteForce(t *testing.T) {
	random, backtracked := rand.New(rand.NewPCG(1, 2)), 0
	for range 3000 {
		f := randomFormula(random)
		result, err := Trace(t.Context(), f, 1<<20)
		want := cnf.Unsatisfiable
		if bruteForce(f) != nil {
			want = cnf.Satisfiable
		}
		if err != nil || result.Verdict != want || !slices.Equal(replay(t, f, result.Events), result.True) {
			t.Fatalf("got %v, %v, want %v for\n%v", result, err, want, f)
		}
		for _, clause := range f.Clauses() {
			if want == cnf.Satisfiable && !slices.ContainsFunc(clause, func(l cnf.Lit) bool { return slices.Contains(result.True, l) }) {
				t.Fatalf("%v does not satisfy %v", result.True, clause)
			}
		}
		if slices.ContainsFunc(result.Events, func(e Event) bool { return e.Kind == Backtrack }) {
			backtracked++
		}
	}
	if backtracked < 50 {
		t.Errorf("only %d formulas needed backtracking", backtracked)
	}
}

func TestPropagateFindsOnlyWhatAllSolutionsShare(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 1000 {
		f := randomFormula(random)
		result := Propagate(f)
		replay(t, f, result.Events)
		for _, solution := range bruteForce(f) {
			if result.Verdict == cnf.Unsatisfiable || slices.ContainsFunc(result.True, func(l cnf.Lit) bool { return !solution.Holds(l) }) {
				t.Fatalf("%v loses the solution %v of\n%v", result, solution, f)
			}
		}
	}
}

func TestPropagate(t *testing.T) {
	for _, test := range []struct {
		f       *cnf.Formula
		verdict cnf.Verdict
		lits    []cnf.Lit
	}{
		{formula(), cnf.Satisfiable, nil},
		{formula(cnf.Clause{}), cnf.Unsatisfiable, nil},
		{formula(cnf.Clause{-2, -3}, cnf.Clause{-1, 2, 2}, cnf.Clause{1, 1}), cnf.Satisfiable, []cnf.Lit{1, 2, -3}},
		{formula(cnf.Clause{1}, cnf.Clause{-1, 2, 3}), cnf.Unknown, []cnf.Lit{1}},
	} {
		if got := Propagate(test.f); got.Verdict != test.verdict || !slices.Equal(got.True, test.lits) {
			t.Errorf("got %v, want %v %v for\n%v", got, test.verdict, test.lits, test.f)
		}
	}
}

func TestTraceStops(t *testing.T) {
	f := formula(cnf.Clause{1, 2}, cnf.Clause{3, 4}, cnf.Clause{5, 6})
	if got, _ := Trace(t.Context(), f, 1); got.Verdict != cnf.Unknown || len(got.Events) != 2 {
		t.Errorf("at the limit: got %v", got)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Trace(ctx, f, 100); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: got %v", err)
	}
}
