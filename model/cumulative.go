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
