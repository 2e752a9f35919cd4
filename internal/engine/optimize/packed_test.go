package optimize

import (
	"errors"
	"testing"

	"github.com/clausal-sat/clausal/internal/dev/modeltest"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/model"
)

// A helper declines a rule that is a whole formula, and works on one that only has some clauses in it.
func TestHelpersMeetPackedClauses(t *testing.T) {
	clauses := model.Clauses{1, 2, 0, -2, 3, 4, 0}
	for declines, rule := range map[bool]model.Constraint{true: clauses, false: model.Or{clauses, model.Var(4).Is(2)}} {
		m := weighted(0, 300)
		m.Require("some clauses", rule)
		optimum, _ := modeltest.Best(m)
		task, err := newTask(t.Context(), own, engine.Query{Model: m})
		if err != nil {
			t.Fatal(err)
		}
		task.report = func(i Improvement) bool { holdsTo(t, m, optimum, i); return true }
		if err := (&turn{task: task, ctx: t.Context()}).offer(worst(t, task)); err != nil {
			t.Fatal(err)
		}
		for i, helper := range hasty.helpers(task, 1) {
			if err := helper.take(&turn{task: task, ctx: t.Context(), allowed: 5000}); errors.Is(err, errUseless) != declines {
				t.Errorf("helper %d on %s: got %v", i, m.Describe(rule), err)
			}
		}
	}
}
