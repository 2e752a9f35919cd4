package engine_test

import (
	"slices"
	"testing"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/sat"
	"github.com/clausal-sat/clausal/internal/engine/search"
	"github.com/clausal-sat/clausal/model"
)

func TestSortedGivesTheFirstSolutionsOnEveryEngine(t *testing.T) {
	var m model.Model
	m.NewHelper("free", model.Range(0, 1))
	for _, name := range "abcd" {
		m.NewVar(string(name), model.Range(0, 6))
	}
	for _, e := range []engine.Engine{sat.Engine{}, search.Engine{Seed: 5}} {
		for limit, want := range map[int]int{0: 2401, 1: 1, 60: 60, 5000: 2401} {
			n := 0 // solution n is n in base 7
			for values, err := range engine.Sorted(t.Context(), e, engine.Query{Model: &m, Limit: limit}) {
				if err != nil || !slices.Equal(values[1:], []int{n / 343, n / 49 % 7, n / 7 % 7, n % 7}) {
					t.Fatalf("%T, limit %d: solution %d is %v, %v", e, limit, n, values, err)
				}
				n++
			}
			if n != want {
				t.Errorf("%T, limit %d: got %d solutions, want %d", e, limit, n, want)
			}
		}
	}
}
