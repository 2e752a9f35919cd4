package model_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/model"
)

// A nil function would otherwise fail far from its cause, inside an engine.
func TestRequireRefusesANilFunction(t *testing.T) {
	step := func(int, int, int) (int, bool) { return 0, true }
	accepts := func(int) bool { return true }
	both := []model.Var{0, 1}
	for _, c := range []model.Constraint{
		nil,
		model.Relation{A: 0, B: 1},
		model.Not{Of: model.Relation{A: 0, B: 1}},
		model.Automaton{Vars: both, Step: step},
		model.Automaton{Vars: both, Accepts: accepts},
	} {
		func() {
			defer func() {
				if message := fmt.Sprint(recover()); !strings.HasPrefix(message, "model: ") {
					t.Errorf("%T: got %q, want the model's own refusal", c, message)
				}
			}()
			m := new(model.Model)
			m.NewVar("a", model.Of(1, 2))
			m.NewVar("b", model.Of(1, 2))
			m.Require("rule", c)
		}()
	}
}
