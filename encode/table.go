package encode

import (
	"maps"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/diagram"
	"github.com/clausal-sat/clausal/model"
)

// generalTable takes the smallest of three encodings. With each of them, unit propagation
// removes every value that is in no possible row.
func (e *encoder) generalTable(c model.Table) {
	c.Rows = slices.DeleteFunc(slices.Clone(c.Rows), func(row []int) bool {
		return !slices.EqualFunc(c.Vars, row, func(v model.Var, value int) bool { return e.domains[v].Has(value) })
	})
	if len(c.Vars) == 2 {
		for side := range c.Vars {
			e.supportedBy(c, side, func(i int) cnf.Lit { return e.is(c.Vars[1-side], c.Rows[i][1-side]) })
		}
		return
	}
	if d, err := diagram.OfTable(e.ctx, c, e.domains); err == nil && e.allFitOrder(c.Vars) {
		const clausesPerEdge = 4
		edges := 0
		for _, layer := range d.Layers {
			edges += len(layer)
		}
		if clausesPerEdge*edges < len(c.Rows)*len(c.Vars) {
			must(e.diagram(d, nil))
			return
		}
	}
	// Each row has a literal, which sets its values (Bacchus, 2007).
	chosen := e.freshLits(len(c.Rows))
	e.clause(chosen...)
	for column, v := range c.Vars {
		for i, row := range c.Rows {
			e.clause(-chosen[i], e.is(v, row[column]))
		}
		e.supportedBy(c, column, func(i int) cnf.Lit { return chosen[i] })
	}
}

// supportedBy says that a column has one of its values, and that a value needs the support
// of one of its rows.
func (e *encoder) supportedBy(c model.Table, column int, support func(row int) cnf.Lit) {
	v, supports := c.Vars[column], map[int][]cnf.Lit{}
	for i, row := range c.Rows {
		supports[row[column]] = append(supports[row[column]], support(i))
	}
	values := slices.Sorted(maps.Keys(supports))
	e.require(model.In{Var: v, Values: model.Among(values...)}, true)
	for _, value := range values {
		e.implies(e.is(v, value), supports[value]...)
	}
}
