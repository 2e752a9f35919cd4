package api

import (
	"context"
	"time"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/model"
)

// possibleTime is how long a setter waits for the values of the open cells. A
// 9x9 grid takes a small part of it, but an empty 25x25 needs many hundreds of solutions.
const possibleTime = 4 * time.Second

// possibleValues returns the values that each variable takes in some solution,
// and whether it had the time to find them all. Only the open variables may take
// others than in the known solutions.
func possibleValues(ctx context.Context, m *model.Model, known []model.Assignment, open []model.Var) (values [][]int, complete bool) {
	seen := make([]model.Domain, m.NumVars())
	note := func(solution model.Assignment) {
		for v, value := range solution {
			seen[v] = seen[v].Union(model.Of(value))
		}
	}
	for _, solution := range known {
		note(solution)
	}
	ctx, cancel := context.WithTimeout(ctx, possibleTime)
	defer cancel()
	for _, v := range open {
		for {
			unseen := model.In{Var: v, Values: m.Domains()[v].Minus(seen[v])}
			solution, err := engine.Solve(ctx, checking().Engine, engine.Query{Model: m.Assuming(unseen)})
			if err != nil {
				return listDomains(seen), false
			}
			if solution == nil {
				break
			}
			note(solution)
		}
	}
	return listDomains(seen), true
}
