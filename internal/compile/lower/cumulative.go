package lower

import (
	"github.com/clausal-sat/clausal/internal/compile/bounds"
	"github.com/clausal-sat/clausal/model"
)

type cumulative model.Cumulative

// A task is one that can use the resource.
type task struct {
	start, length, demand model.Var
	// It can only run from the time earliest, and before the time latest.
	earliest, latest int
}

// timesForEachTask is the longest horizon that is bounded at each time. Only a test changes it.
var timesForEachTask = 16

// lower bounds the load in one of the two ways of Schutt, Feydy, Stuckey and Wallace
// (2009): at each time, which propagates better, or at the start of each task, whose
// size does not grow with the horizon.
func (c cumulative) lower(l *lowering) {
	capacity := l.variable(c.Capacity)
	l.require(capacity.AtLeast(0))
	var tasks []task
	var starts []model.Domain
	for k, interval := range c.Tasks {
		t := task{start: l.variable(interval.Start), length: l.variable(interval.Length), demand: l.variable(c.Demands[k])}
		l.require(model.And{t.length.AtLeast(0), t.demand.AtLeast(0)})
		if longest := l.domain(t.length).Max(); longest > 0 && l.domain(t.demand).Max() > 0 {
			t.earliest, t.latest = l.domain(t.start).Min(), l.domain(t.start).Max()+longest
			tasks, starts = append(tasks, t), append(starts, l.domain(t.start))
		}
	}
	if times := (model.Domain{}).Union(starts...); times.Len() <= timesForEachTask*len(tasks) {
		boundAtTimes(l, tasks, times, capacity)
	} else {
		boundAtStarts(l, tasks, capacity)
	}
}

func boundAtTimes(l *lowering, tasks []task, times model.Domain, capacity model.Var) {
	// With an end of its own, a task of unknown length needs no sum for each time.
	ends := make([]model.Var, len(tasks))
	for k, t := range tasks {
		if l.domain(t.length).Len() > 1 {
			ends[k] = l.newInt(model.Between(t.earliest, t.latest), "(the end of the task that starts at %s)", l.m.Name(t.start))
			l.require(model.Le(model.Sum{t.start, t.length}, ends[k]))
		}
	}
	for now := range times.Values() {
		var load model.Sum
		for k, t := range tasks {
			if now < t.earliest || now >= t.latest {
				continue
			}
			unfinished := ends[k].AtLeast(now + 1)
			if lengths := l.domain(t.length); lengths.Len() == 1 {
				unfinished = t.start.AtLeast(now + 1 - lengths.Min())
			}
			load = append(load, t.use(l, model.And{t.start.AtMost(now), unfinished}))
		}
		l.require(model.Le(load, capacity))
	}
}

// boundAtStarts orders tasks that start together by their place in the list. The last
// of them then sees them all, and one comparison serves a pair in both directions.
func boundAtStarts(l *lowering, tasks []task, capacity model.Var) {
	for k, t := range tasks {
		load := model.Sum{t.demand}
		for i, other := range tasks {
			if i == k || other.latest <= t.earliest || t.latest <= other.earliest {
				continue
			}
			over := model.Le(model.Sum{other.start, other.length}, t.start)
			if l.domain(t.demand).Min()+l.domain(other.demand).Min() > l.domain(capacity).Max() {
				if i < k {
					l.require(model.Or{over, model.Le(model.Sum{t.start, t.length}, other.start), t.length.Is(0), other.length.Is(0)})
				}
				continue
			}
			started := model.Constraint(model.Le(other.start, t.start))
			if i > k {
				started = model.Not{Of: model.Le(t.start, other.start)}
			}
			load = append(load, other.use(l, model.And{started, model.Not{Of: over}}))
		}
		l.require(model.If{When: t.length.AtLeast(1), Then: model.Le(load, capacity)})
	}
}

// use returns a number that is at least the task's demand while it is running.
func (t task) use(l *lowering, running model.Constraint) model.Expr {
	demands := l.domain(t.demand)
	if demands.Len() == 1 {
		return model.Product{A: model.Const(demands.Min()), B: model.Truth{Of: running}}
	}
	use := l.newInt(demands.Intersect(model.Between(0, demands.Max())).Union(model.Of(0)), "(%s if %s, else 0)", l.m.Name(t.demand), l.m.Describe(running))
	l.require(model.If{When: running, Then: model.Le(t.demand, use)})
	return use
}

// lowerNot asks for a moment at which the load is too high, or for a number that is amiss.
func (c cumulative) lowerNot(l *lowering) {
	zero, starts := model.Const(0), []model.Domain{model.Of(0)} // never empty
	inOrder := model.And{model.Ge(c.Capacity, zero)}
	for k, t := range c.Tasks {
		inOrder = append(inOrder, hasValue(t.Start), model.Ge(t.Length, zero), model.Ge(c.Demands[k], zero))
		starts = append(starts, bounds.Values(bounds.Domains(l.m.Domains()), t.Start))
	}
	now := l.newInt(model.Domain{}.Union(starts...), "(a time at which it is false that %s)", l.m.Describe(model.Cumulative(c)))
	var load model.Sum
	for k, t := range c.Tasks {
		running := model.And{model.Le(t.Start, now), model.Lt(now, model.Sum{t.Start, t.Length})}
		load = append(load, model.Product{A: c.Demands[k], B: model.Truth{Of: running}})
	}
	l.require(model.If{When: inOrder, Then: model.Gt(load, c.Capacity)})
}
