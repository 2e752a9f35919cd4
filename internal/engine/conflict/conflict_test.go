package conflict

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/clausal-sat/clausal/internal/dev/modeltest"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/solver"
)

// randomModel has a clue for each of its rules.
func randomModel(random *rand.Rand) *model.Model {
	m := new(model.Model)
	for range 4 {
		m.NewVar("x", model.Range(1, 3))
	}
	for range 3 + random.IntN(9) {
		a := model.Var(random.IntN(4))
		b := (a + 1 + model.Var(random.IntN(3))) % 4
		m.Require("a rule", []model.Constraint{
			model.In{Var: a, Values: model.Of(1+random.IntN(3), 1+random.IntN(3))},
			model.AllDifferent{Vars: []model.Var{a, b}},
			model.DistinctSum{Vars: []model.Var{a, b}, Total: 3 + random.IntN(3)},
			model.Linear{Terms: []model.Term{{Coefficient: 1, Var: a}, {Coefficient: -1, Var: b}}, Op: model.AtMost, Total: -1},
		}[random.IntN(4)], m.NewClue("a clue"))
	}
	return m
}

func bruteForce(_ context.Context, m *model.Model) (bool, error) {
	return len(modeltest.BruteForce(m)) == 0, nil
}

// isMinimal reports whether the groups clash, and no longer do without any one of them.
func isMinimal(m *model.Model, groups [][]model.Clue) bool {
	for without := -1; without < len(groups); without++ {
		off := slices.DeleteFunc(All(m), func(clue model.Clue) bool {
			i := slices.IndexFunc(groups, func(group []model.Clue) bool { return slices.Contains(group, clue) })
			return i >= 0 && i != without
		})
		if clashes, _ := bruteForce(context.Background(), m.Without(off...)); clashes != (without < 0) {
			return false
		}
	}
	return true
}

func TestConflictsAreMinimal(t *testing.T) {
	random, conflicts := rand.New(rand.NewPCG(1, 1)), 0
	cdcl, _ := solver.Named("cdcl")
	for round := range 150 {
		m := randomModel(random)
		encoded, err := Encoded(t.Context(), []solver.Solver{solver.Gini{}, cdcl}[round%2], m)
		if err != nil {
			t.Fatal(err)
		}
		clashes, _ := bruteForce(t.Context(), m)
		for _, board := range []*Switchboard{encoded, Judged(m, func(ctx context.Context, without []model.Clue) (bool, error) {
			return bruteForce(ctx, m.Without(without...))
		})} {
			clues, err := board.Clues(t.Context(), nil, append(All(m), 1))
			if clashes && (err != nil || !isMinimal(m, slices.Collect(slices.Chunk(clues, 1)))) || !clashes && !errors.Is(err, ErrSatisfiable) {
				t.Fatalf("got %v, %v\n%v", clues, err, m)
			}
		}
		if !clashes {
			continue
		}
		conflicts++
		groups := slices.Collect(slices.Chunk(All(m), 3))
		clues, err := encoded.Groups(t.Context(), groups)
		groups = slices.DeleteFunc(groups, func(group []model.Clue) bool {
			return !slices.ContainsFunc(group, func(clue model.Clue) bool { return slices.Contains(clues, clue) })
		})
		if err != nil || !isMinimal(m, groups) || !isMinimal(m, slices.Collect(slices.Chunk(clues, 1))) {
			t.Fatalf("by groups, got %v, %v\n%v", clues, err, m)
		}
	}
	if conflicts < 30 {
		t.Errorf("only %d models had a conflict", conflicts)
	}
}

func TestASmallConflictTakesFewQuestions(t *testing.T) {
	m, questions := new(model.Model), 0
	x := m.NewVar("x", model.Range(1, 3))
	for i := range 1000 {
		values := map[int]model.Domain{100: model.Of(1), 700: model.Of(2)}[i]
		m.Require("a rule", model.In{Var: x, Values: cmp.Or(values, model.Range(1, 3))}, m.NewClue("a clue"))
	}
	clues, err := Judged(m, func(ctx context.Context, without []model.Clue) (bool, error) {
		questions++
		return bruteForce(ctx, m.Without(without...))
	}).Clues(t.Context(), nil, All(m))
	if err != nil || !slices.Equal(clues, []model.Clue{100, 700}) || questions > 100 {
		t.Errorf("got %v, %v after %d questions", clues, err, questions)
	}
}
