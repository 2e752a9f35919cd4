package search

import (
	"slices"
	"testing"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/modeltest"
)

func TestAgreesWithBruteForce(t *testing.T) {
	for seed := range uint64(5000) {
		m := modeltest.Random(seed)
		want := modeltest.BruteForce(m)
		e, q := Engine{Seed: seed}, engine.Query{Model: m}
		got, err := modeltest.Keys(m, engine.Solutions(t.Context(), e, q))
		if err != nil || !slices.Equal(got, want) {
			t.Fatalf("seed %d: solutions %v (%v), want %v\n%v", seed, got, err, want, m)
		}
		if count, err := e.Count(t.Context(), q); err != nil || count != len(want) {
			t.Fatalf("seed %d: count %d (%v), want %d\n%v", seed, count, err, len(want), m)
		}
	}
}
