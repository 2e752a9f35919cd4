package local

import (
	"context"
	"errors"
	"testing"

	"github.com/clausal-sat/clausal/internal/engine/optimize/shape"
	"github.com/clausal-sat/clausal/model"
)

// crowded returns a model with one rule on so many tasks, and the number of times that a search
// has worked that rule out.
func crowded(tasks int) (*shape.Shape, *int) {
	m, checks := new(model.Model), new(int)
	var rule model.Cumulative
	for range tasks {
		rule.Tasks = append(rule.Tasks, model.Interval{Start: m.NewVar("start", model.Range(0, 9)), Length: model.Const(1)})
		rule.Demands = append(rule.Demands, model.Const(1))
	}
	rule.Capacity = model.Sum{model.Const(tasks), model.Truth{Of: model.Relation{A: 0, B: 1, Allows: func(_, _ int) bool { *checks++; return true }}}}
	m.Require("room", rule)
	m.Minimize(model.Var(0))
	return shape.Of(m, m.Domains(), 0), checks
}

// Such a rule compares each pair of tasks, so a turn must not take it for a short one.
func TestManyTasksCountAsMuchWork(t *testing.T) {
	const tasks, steps = 400, 200_000
	of, checks := crowded(tasks)
	s, err := New(t.Context(), of)
	if err != nil {
		t.Fatal(err)
	}
	*checks = 0
	if s.Run(steps, -1); *checks == 0 || *checks*tasks*tasks > 10*steps {
		t.Errorf("%d checks of %d tasks in %d steps", *checks, tasks, steps)
	}
}

func TestNewStopsWithTheContext(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	m := new(model.Model)
	a, b, checks := m.NewVar("a", model.Range(0, 9)), m.NewVar("b", model.Range(0, 9)), 0
	m.Require("any", model.Relation{A: a, B: b, Allows: func(_, _ int) bool { checks++; stop(); return true }})
	m.Minimize(a)
	if _, err := New(ctx, shape.Of(m, m.Domains(), a)); !errors.Is(err, context.Canceled) || checks > 1 {
		t.Errorf("got %v after %d checks", err, checks)
	}
}
