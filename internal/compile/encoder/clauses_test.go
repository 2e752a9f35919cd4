package encoder_test

import (
	"testing"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/solver"
)

func TestClausesMeanWhatHoldsSays(t *testing.T) {
	clauses := model.Clauses{1, -2, 0, 2, 3, 3, 0, -1, -3, 0}
	for _, c := range []model.Constraint{clauses, model.Not{Of: clauses}, model.Iff{A: model.Var(0), B: clauses}, model.Clauses{0}, model.Clauses{}} {
		m := new(model.Model)
		a, b, x := m.NewBool("a"), m.NewBool("b"), m.NewVar("x", model.Range(-1, 1))
		m.Require("rule", c)
		for i := range 12 {
			values := model.Assignment{i & 1, i >> 1 & 1, i>>2 - 1}
			fixed := m.Extend()
			fixed.Require("values", model.And{a.Is(values[a]), b.Is(values[b]), x.Is(values[x])})
			encoded, err := encode.Encode(t.Context(), fixed, encode.Options{})
			if err != nil {
				t.Fatal(err)
			}
			if result, err := (solver.Gini{}).Load(encoded.Formula).Solve(t.Context()); err != nil || (result.Verdict == cnf.Satisfiable) != c.Holds(values) {
				t.Errorf("%s at %v: got %v and %v", m.Describe(c), values, result.Verdict, err)
			}
		}
	}
}
