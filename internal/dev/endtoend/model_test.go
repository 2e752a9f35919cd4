package endtoend

import (
	"testing"

	"github.com/clausal-sat/clausal"
	"github.com/clausal-sat/clausal/model"
)

// Engines remember their work on a model's base, which must not outlive a change.
func TestAModelMayGrowBetweenQuestions(t *testing.T) {
	for _, o := range []clausal.Options{{Engine: "native"}, {}} {
		m := new(model.Model)
		a, b := m.NewVar("a", model.Range(1, 9)), m.NewVar("b", model.Range(1, 9))
		one := model.In{Var: a, Values: model.Of(1)}
		expect := func(what string, m *model.Model, want int) {
			if got, err := clausal.Count(t.Context(), m, o); got != want || err != nil {
				t.Errorf("%+v, %s: counted %d, %v; want %d", o, what, got, err, want)
			}
		}
		early := m.Assuming(one)
		expect("no rule", early, 9)

		m.Require("apart", model.AllDifferent{Vars: []model.Var{a, b}})
		expect("one more rule", m.Assuming(one), 8)

		m.NewVar("c", model.Range(1, 3))
		expect("one more variable", m.Assuming(one), 24)
		expect("derived before both", early, 9)
	}
}
