package conflict

import (
	"slices"
	"testing"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/solver"
)

// largest notes the size of the largest formula that it is given.
type largest struct{ clauses *int }

func (l largest) Load(f *cnf.Formula) solver.Session {
	*l.clauses = max(*l.clauses, f.NumClauses())
	return solver.Gini{}.Load(f)
}

func TestCluesThatLeaveFewValuesSpareTheWideArithmetic(t *testing.T) {
	var m model.Model
	a, b := m.NewVar("a", model.Between(-1<<40, 1<<40)), m.NewVar("b", model.Between(-1<<18, 1<<18))
	for _, c := range []model.Constraint{
		model.In{Var: a, Values: model.Of(7, 9, 40)},
		model.Ne(a, b),
		model.Xor{model.In{Var: b, Values: model.Of(-9, -4, -2)}, model.Lt(b, b)},
		model.Ge(model.Quotient{A: a, B: b}, model.Const(0)),
	} {
		m.Require("rule", c, m.NewClue("clue"))
	}
	clauses, want := 0, []model.Clue{0, 2, 3}
	board, err := Encoded(t.Context(), largest{&clauses}, &m)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := board.Clues(t.Context(), nil, All(&m)); err != nil || !slices.Equal(got, want) {
		t.Errorf("the clues are %v (%v), want %v", got, err, want)
	}
	if got, err := board.Groups(t.Context(), [][]model.Clue{{0, 1}, {2}, {3}}); err != nil || !slices.Equal(got, want) {
		t.Errorf("by groups, the clues are %v (%v), want %v", got, err, want)
	}
	if clauses > 1000 {
		t.Errorf("a question took %d clauses, as if the division were encoded in full", clauses)
	}
}
