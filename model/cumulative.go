package model

import (
	"fmt"
	"slices"
)

// Cumulative holds when the Demands of the Tasks that run at any one time add up to
// no more than Capacity. It is false if a length, a demand or the capacity is negative.
type Cumulative struct {
	Tasks []Interval
	// Demands has an entry for each task.
	Demands  []Expr
	Capacity Expr
}

// Holds implements Constraint. The load only rises when a task starts.
func (c Cumulative) Holds(values Assignment) bool {
	tasks, okTasks := stretches(c.Tasks, values)
	demands, okDemands := all(c.Demands, values)
	capacity, ok := c.Capacity.Value(values)
	if !ok || !okTasks || !okDemands || capacity < 0 {
		return false
	}
	for k, now := range tasks {
		load := 0
		for i, task := range tasks {
			if task.start <= now.start && now.start < task.end {
				load += demands[i]
			}
		}
		if load > capacity || now.end < now.start || demands[k] < 0 {
			return false
		}
	}
	return true
}

// Scope implements Constraint.
func (c Cumulative) Scope() []Var {
	return slices.Concat(scopeOfIntervals(c.Tasks), scopeOf(c.Demands...), c.Capacity.Scope())
}

func (c Cumulative) normal(m *Model) Constraint {
	if len(c.Demands) != len(c.Tasks) {
		panic(fmt.Sprintf("model: a Cumulative has %d tasks and %d demands", len(c.Tasks), len(c.Demands)))
	}
	demands, _ := m.sized(Sum(c.Demands))
	capacity, _ := m.sized(c.Capacity)
	return Cumulative{m.normalIntervals(c.Tasks), demands.(Sum), capacity}
}

func (c Cumulative) describe(m *Model) string {
	return fmt.Sprintf("the tasks %s with the demands %s fit in %s",
		joined(m, c.Tasks, ", ", "(none)"), joined(m, c.Demands, ", ", "(none)"), c.Capacity.describe(m))
}

// A task is one that can use the resource.
type task struct {
	start, length, demand Var
	// It can only run from the time earliest, and before the time latest.
	earliest, latest int
}

// timesForEachTask is the longest horizon that is bounded at each time. Only a test changes it.
var timesForEachTask = 16

// lower bounds the load in one of the two ways of Schutt, Feydy, Stuckey and Wallace
// (2009): at each time, which propagates better, or at the start of each task, whose
// size does not grow with the horizon.
func (c Cumulative) lower(l *lowering) {
	capacity := l.variable(c.Capacity)
	l.require(capacity.AtLeast(0))
	var tasks []task
	var starts Domain
	for k, interval := range c.Tasks {
		t := task{start: l.variable(interval.Start), length: l.variable(interval.Length), demand: l.variable(c.Demands[k])}
		l.require(And{t.length.AtLeast(0), t.demand.AtLeast(0)})
		if longest := l.domain(t.length).Max(); longest > 0 && l.domain(t.demand).Max() > 0 {
			t.earliest, t.latest = l.domain(t.start).Min(), l.domain(t.start).Max()+longest
			tasks, starts = append(tasks, t), starts.Union(l.domain(t.start))
		}
	}
	if starts.Len() <= timesForEachTask*len(tasks) {
		boundAtTimes(l, tasks, starts, capacity)
	} else {
		boundAtStarts(l, tasks, capacity)
	}
}

func boundAtTimes(l *lowering, tasks []task, times Domain, capacity Var) {
	// With an end of its own, a task of unknown length needs no sum for each time.
	ends := make([]Var, len(tasks))
	for k, t := range tasks {
		if l.domain(t.length).Len() > 1 {
			ends[k] = l.newInt(Between(t.earliest, t.latest))
			l.require(Le(Sum{t.start, t.length}, ends[k]))
		}
	}
	for now := range times.Values() {
		var load Sum
		for k, t := range tasks {
			if now < t.earliest || now >= t.latest {
				continue
			}
			unfinished := ends[k].AtLeast(now + 1)
			if lengths := l.domain(t.length); lengths.Len() == 1 {
				unfinished = t.start.AtLeast(now + 1 - lengths.Min())
			}
			load = append(load, t.use(l, And{t.start.AtMost(now), unfinished}))
		}
		l.require(Le(load, capacity))
	}
}

// boundAtStarts orders tasks that start together by their place in the list. The last
// of them then sees them all, and one comparison serves a pair in both directions.
func boundAtStarts(l *lowering, tasks []task, capacity Var) {
	for k, t := range tasks {
		load := Sum{t.demand}
		for i, other := range tasks {
			if i == k || other.latest <= t.earliest || t.latest <= other.earliest {
				continue
			}
			over := Le(Sum{other.start, other.length}, t.start)
			if l.domain(t.demand).Min()+l.domain(other.demand).Min() > l.domain(capacity).Max() {
				if i < k {
					l.require(Or{over, Le(Sum{t.start, t.length}, other.start), t.length.Is(0), other.length.Is(0)})
				}
				continue
			}
			started := Constraint(Le(other.start, t.start))
			if i > k {
				started = Not{Le(t.start, other.start)}
			}
			load = append(load, other.use(l, And{started, Not{over}}))
		}
		l.require(If{t.length.AtLeast(1), Le(load, capacity)})
	}
}

// use returns a number that is at least the task's demand while it is running.
func (t task) use(l *lowering, running Constraint) Expr {
	demands := l.domain(t.demand)
	if demands.Len() == 1 {
		return Product{Const(demands.Min()), Truth{running}}
	}
	use := l.newInt(demands.Intersect(Between(0, demands.Max())).Union(Of(0)))
	l.require(If{running, Le(t.demand, use)})
	return use
}
