package engine

import (
	"context"
	"iter"
	"slices"

	"github.com/clausal-sat/clausal/model"
)

// maxSorted is the most solutions that Sorted holds at once.
const maxSorted = 2000

// Sorted is Solutions in order of the puzzle variables' values, so every engine
// gives the same list, and the same first q.Limit of it. Memory stays flat: where
// solutions are many, it takes one value of the first variable at a time.
func Sorted(ctx context.Context, e Engine, q Query) iter.Seq2[model.Assignment, error] {
	return func(yield func(model.Assignment, error) bool) {
		var vars []model.Var
		for v := range model.Var(q.Model.NumVars()) {
			if !q.Model.IsHelper(v) {
				vars = append(vars, v)
			}
		}
		found, held := 0, maxSorted
		if q.Limit > 0 {
			held = min(held, q.Limit)
		}
		s := sorter{ctx, e, held, func(values model.Assignment, err error) bool {
			found++
			return yield(values, err) && err == nil && found != q.Limit
		}}
		s.list(q, vars)
	}
}

type sorter struct {
	ctx    context.Context
	engine Engine
	held   int
	yield  func(model.Assignment, error) bool
}

// list yields the solutions of a model in which only these puzzle variables
// may be open, and reports whether to go on.
func (s sorter) list(q Query, vars []model.Var) bool {
	q.Limit = s.held + 1
	all, err := Collect(s.ctx, s.engine, q)
	if err != nil {
		return s.yield(nil, err)
	}
	if len(all) > s.held {
		return s.byCases(q, vars, all)
	}
	slices.SortFunc(all, func(a, b model.Assignment) int {
		for _, v := range vars {
			if a[v] != b[v] {
				return a[v] - b[v]
			}
		}
		return 0
	})
	for _, values := range all {
		if !s.yield(values, nil) {
			return false
		}
	}
	return true
}

func (s sorter) byCases(q Query, vars []model.Var, some []model.Assignment) bool {
	m, v := q.Model, vars[0]
	for _, values := range Cases(v, m.Domains()[v], some) {
		open := vars
		if values.Len() == 1 {
			open = vars[1:]
		}
		if q.Model = m.Assuming(model.In{Var: v, Values: values}); !s.list(q, open) {
			return false
		}
	}
	return true
}

// Cases splits a domain into its values, in rising order. A wide one has too many, so it
// is split around the value in the middle of the solutions.
func Cases(v model.Var, domain model.Domain, solutions []model.Assignment) (cases []model.Domain) {
	if domain.IsWide() {
		middle := slices.SortedFunc(slices.Values(solutions), func(a, b model.Assignment) int { return a[v] - b[v] })[len(solutions)/2][v]
		cases = []model.Domain{domain.Intersect(v.AtMost(middle - 1).Values), model.Of(middle), domain.Intersect(v.AtLeast(middle + 1).Values)}
		return slices.DeleteFunc(cases, func(values model.Domain) bool { return values.Len() == 0 })
	}
	for value := range domain.Values() {
		cases = append(cases, model.Of(value))
	}
	return cases
}
