package endtoend

import (
	"errors"
	"slices"
	"testing"

	"github.com/clausal-sat/clausal"
	"github.com/clausal-sat/clausal/internal/dev/modeltest"
	"github.com/clausal-sat/clausal/internal/engine/conflict"
	"github.com/clausal-sat/clausal/model"
)

func TestAConflictClashesAndNeedsEveryClue(t *testing.T) {
	conflicts := 0
	for seed := range *generalSeeds * 4 {
		m := modeltest.General(seed)
		clashing, err := clausal.Conflict(t.Context(), m, clausal.Options{Engine: []string{"gini", "cdcl"}[seed%2], Certify: true})
		solvable := func(m *model.Model) bool { return len(modeltest.BruteForce(m)) > 0 }
		if solvable(m) && errors.Is(err, clausal.ErrSolvable) {
			continue
		}
		conflicts++
		others := slices.DeleteFunc(conflict.All(m), func(clue model.Clue) bool { return slices.Contains(clashing, clue) })
		if err != nil || solvable(m.Without(others...)) {
			t.Fatalf("seed %d: %v do not clash: %v\n%v", seed, clashing, err, m)
		}
		for _, clue := range clashing {
			if !solvable(m.Without(append(others, clue)...)) {
				t.Fatalf("seed %d: %v clash without %v too\n%v", seed, clashing, clue, m)
			}
		}
	}
	if conflicts == 0 {
		t.Error("every model has a solution")
	}
}
