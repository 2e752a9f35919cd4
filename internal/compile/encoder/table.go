package encoder

import (
	"errors"
	"maps"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/abort"
	"github.com/clausal-sat/clausal/internal/compile/diagram"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/model"
)

// table takes the smallest of three encodings. With each of them, unit propagation
// removes every value that is in no possible row.
func (e *Encoder) table(c model.Table) {
	domains, rows := lists.Map(c.Vars, e.domain), 0
	isRuledOut := func(row []int) bool { return !slices.EqualFunc(domains, row, model.Domain.Has) }
	for _, row := range c.Rows {
		if !isRuledOut(row) {
			rows++
		}
	}
	if e.deferTable(c, rows) {
		return
	}
	c.Rows = slices.DeleteFunc(slices.Clone(c.Rows), isRuledOut)
	if len(c.Vars) == 2 {
		for side := range c.Vars {
			e.supportedBy(c, side, func(i int) cnf.Lit { return e.views.Is(c.Vars[1-side], c.Rows[i][1-side]) })
		}
		return
	}
	d, err := diagram.OfTable(e.w.Context, c, e.domains())
	if !errors.Is(err, diagram.ErrTooLarge) {
		abort.On(err)
	}
	if err == nil && e.allFitOrder(c.Vars) {
		const clausesPerEdge = 4
		edges := 0
		for _, layer := range d.Layers {
			edges += len(layer)
		}
		if clausesPerEdge*edges <= len(c.Rows)*len(c.Vars) {
			e.path(d)
			return
		}
	}
	// Each row has a literal, which sets its values (Bacchus, 2007).
	chosen := lists.Map(c.Rows, func(row []int) cnf.Lit { return e.w.NewLit(func() string { return e.saysValues(c.Vars, row) }) })
	e.w.Clause(chosen...)
	for column, v := range c.Vars {
		for i, row := range c.Rows {
			e.w.Clause(-chosen[i], e.views.Is(v, row[column]))
		}
		e.supportedBy(c, column, func(i int) cnf.Lit { return chosen[i] })
	}
}

// supportedBy says that a column has one of its values, and that a value needs the support
// of one of its rows.
func (e *Encoder) supportedBy(c model.Table, column int, support func(row int) cnf.Lit) {
	v, supports := c.Vars[column], map[int][]cnf.Lit{}
	for i, row := range c.Rows {
		supports[row[column]] = append(supports[row[column]], support(i))
	}
	values := slices.Sorted(maps.Keys(supports))
	is := make([]cnf.Lit, len(values))
	for i, value := range values {
		is[i] = e.views.Is(v, value)
		e.w.Implies(is[i], supports[value]...)
	}
	if e.views.FitsOrder(v) {
		e.require(model.In{Var: v, Values: model.Among(values...)}, true)
	} else { // ruling out each gap would take two comparisons of all the bits
		e.w.Clause(is...)
	}
}
