package ground

import (
	"slices"

	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/text/english"
	"github.com/clausal-sat/clausal/model"
)

func (g *grounder) cumulative(n *node) value {
	columns, capacity := g.taskColumns(n, "start", "length", "load"), g.operand(n.args[3])
	c := model.Cumulative{Tasks: intervals(columns), Demands: lists.Map(columns[2], value.expr), Capacity: capacity.expr()}
	return settled(c, append(slices.Concat(columns...), capacity))
}

func (g *grounder) disjoint(n *node) value {
	columns := g.taskColumns(n, "start", "length")
	return settled(model.NoOverlap{X: intervals(columns)}, slices.Concat(columns...))
}

// taskColumns evaluates the first arguments, which have an item for each task.
func (g *grounder) taskColumns(n *node, nouns ...string) (columns [][]value) {
	for i, noun := range nouns {
		column := g.integers(n.args[i : i+1])
		if columns = append(columns, column); len(column) != len(columns[0]) {
			g.fail(n.args[i], "each task needs its %s, but this gives %d for %s", noun, len(column), english.Count(len(columns[0]), "start"))
		}
		g.spend(n, budget{terms: len(column)})
	}
	return columns
}

func intervals(columns [][]value) (tasks []model.Interval) {
	for i, start := range columns[0] {
		tasks = append(tasks, model.Interval{Start: start.expr(), Length: columns[1][i].expr()})
	}
	return tasks
}

// settled works a constraint out at once if its operands are constants.
func settled(c model.Constraint, operands []value) value {
	if slices.ContainsFunc(operands, dependsOnVariables) {
		return formula(c)
	}
	new(model.Model).Require("", c) // it refuses what could overflow
	return truth(c.Holds(nil))
}
