package encoder_test

import (
	"slices"
	"testing"

	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/dev/modeltest"
	"github.com/clausal-sat/clausal/model"
)

// These take coincidences that random models are unlikely to have.
func TestRulesThatMeetInOddWaysKeepTheirSolutions(t *testing.T) {
	for name, state := range map[string]func(m *model.Model, newVar func(values model.Domain) model.Var){
		"a cage among variables that differ, with one of them twice": func(m *model.Model, newVar func(model.Domain) model.Var) {
			x, y, z := newVar(model.Range(1, 5)), newVar(model.Range(1, 5)), newVar(model.Range(1, 5))
			m.Require("differ", model.Distinct{x, x, y, z})
			m.Require("cage", model.DistinctSum{Vars: []model.Var{x, y}, Total: 5})
		},
		"a quotient whose bounds would overflow if multiplied": func(m *model.Model, newVar func(model.Domain) model.Var) {
			a, b, q := newVar(model.Range(0, 3)), newVar(model.Among(1, 2, 1<<32)), newVar(model.Among(0, 1, 1<<32))
			m.Require("quotient", model.Eq(model.Quotient{A: a, B: b}, q))
		},
		"an all-different that is encoded in the middle of another": func(m *model.Model, newVar func(model.Domain) model.Var) {
			four, three := model.Range(0, 3), model.Range(0, 2)
			m.Require("first", model.AllDifferent{Vars: []model.Var{newVar(four), newVar(four)}})
			b := newVar(model.Range(0, 1))
			m.Require("outer", model.Distinct{newVar(three), b})
			m.Require("inner", model.Iff{A: b, B: model.AllDifferent{Vars: []model.Var{newVar(three), newVar(three), newVar(four)}}})
		},
	} {
		m := new(model.Model)
		state(m, func(values model.Domain) model.Var { return m.NewVar("x", values) })
		if got, want := solutionsOfFormula(t, m, encode.Compact), modeltest.BruteForce(m); !slices.Equal(got, want) {
			t.Errorf("%s: %d solutions, want %d", name, len(got), len(want))
		}
	}
}

func TestAVariableThatTheUserAddsHasAMeaning(t *testing.T) {
	encoded, err := encode.Encode(t.Context(), new(model.Model), encode.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if got := encoded.Meaning(encoded.Formula.NewVars(1)); got != "a variable that was added to the formula" {
		t.Error(got)
	}
}
