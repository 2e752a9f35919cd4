package solver

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"testing"

	"github.com/clausal-sat/clausal/cnf"
)

var embedded = map[string]Solver{"gini": Gini{}, "cdcl": own{}}

func TestMemoryFollowsTheVariablesInUse(t *testing.T) {
	const last = 1 << 22
	for name, s := range embedded {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		session := s.Load(formula(cnf.Clause{-7, -last}, cnf.Clause{7, 9}))
		session.Add(-9, -(last - 5))
		result, err := session.Solve(t.Context(), last)
		if err != nil || !slices.Equal([]bool{false, true, false, true},
			[]bool{result.Assignment[7], result.Assignment[9], result.Assignment[last-5], result.Assignment[last]}) {
			t.Fatalf("%s: %v, %v", name, result.Verdict, err)
		}
		result, err = session.Solve(t.Context(), 3, last, last-5)
		if slices.Sort(result.Core); err != nil || !slices.Equal(result.Core, []cnf.Lit{last - 5, last}) {
			t.Errorf("%s: the core is %v, %v", name, result.Core, err)
		}
		runtime.ReadMemStats(&after)
		if spent := (after.TotalAlloc - before.TotalAlloc) / last; spent > 16 {
			t.Errorf("%s spent %d bytes for each variable declared", name, spent)
		}
	}
}

// An expiring context ends after it has been looked at so many times.
type expiring struct {
	context.Context
	looks *int
}

func (c expiring) Err() error {
	if *c.looks--; *c.looks < 0 {
		return context.Canceled
	}
	return nil
}

func TestLoadingStopsWithTheContextAndGoesOnLater(t *testing.T) {
	f := formula(cnf.Clause{-1})
	for range 140_000 {
		f.Add(2, 3)
	}
	f.Add(1)
	for name, s := range embedded {
		session := s.Load(f)
		if _, err := session.Solve(expiring{t.Context(), new(2)}); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", name, err)
		}
		if result, err := session.Solve(t.Context()); err != nil || result.Verdict != cnf.Unsatisfiable {
			t.Errorf("%s: then %v, %v", name, result.Verdict, err)
		}
	}
}
