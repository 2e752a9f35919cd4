package presolve_test

import (
	"slices"
	"testing"

	"github.com/clausal-sat/clausal/internal/modeltest"
	"github.com/clausal-sat/clausal/internal/presolve"
	"github.com/clausal-sat/clausal/model"
)

func run(t testing.TB, m *model.Model) *model.Model {
	t.Helper()
	narrowed, err := presolve.Run(t.Context(), m)
	if err != nil {
		t.Fatal(err)
	}
	return narrowed
}

func TestRunKeepsEverySolution(t *testing.T) {
	for seed := range uint64(20000) {
		m := modeltest.Random(seed)
		narrowed := run(t, m)
		want := modeltest.BruteForce(m)
		if got := modeltest.BruteForce(narrowed); !slices.Equal(got, want) {
			t.Fatalf("seed %d: solutions %v, want %v\n%v", seed, got, want, m)
		}
		fixed := !slices.ContainsFunc(narrowed.Domains(), func(d model.Domain) bool { return d.Len() != 1 })
		if fixed && len(want) == 0 {
			t.Fatalf("seed %d: fixed to %v, which is no solution\n%v", seed, narrowed.Domains(), m)
		}
	}
}
