package ground

import (
	"maps"
	"slices"

	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/text/english"
	"github.com/clausal-sat/clausal/model"
)

// This file has the functions that speak of a whole row or graph at once.

func (g *grounder) inTable(n *node) value {
	tuple, rows := g.sequence(n.args[0]), g.sequence(n.args[1])
	if !hasText(rows) {
		g.rows(n.args[1], rows, tuple.length())
	}
	return g.isIn(n, tuple, rows)
}

// rows returns a list of constant rows of that width.
func (g *grounder) rows(n *node, v value, width int) [][]int {
	l, _ := v.ref.(*list)
	g.expect(n, v, l != nil, "a list of rows of numbers")
	rows, ok := g.constantRows(n, l, width)
	if !ok {
		g.fail(n, "expected rows of %s each, found %s", english.Count(width, "constant"), g.describe(v))
	}
	return rows
}

// variables gives each value a variable. One that is none itself gets a helper, which
// is named by what it stands for.
func (g *grounder) variables(n *node, values []value) []model.Var {
	return lists.Map(values, func(v value) model.Var {
		if variable, ok := v.ref.(model.Var); ok {
			return variable
		}
		if v.kind == isInteger {
			g.fail(n, "%s takes no arithmetic; declare a helper var, and require it to equal the sum", n.function.name)
		}
		if v.isConstant() {
			g.spend(n, budget{terms: termsPerHelper})
			return g.model.NewHelper("the constant "+g.spell(v), model.Among(v.n))
		}
		return g.helperFor(n, "whether "+g.model.Describe(v.constraint()), v.constraint())
	})
}

// termsPerHelper is the number of terms that take as much memory as a helper with its name.
const termsPerHelper = 4

// helperFor returns a new atom that is true just where the formula is.
func (g *grounder) helperFor(n *node, meaning string, formula model.Constraint) model.Var {
	g.spend(n, budget{terms: termsPerHelper + len(meaning)/bytesPerTerm})
	helper := g.model.NewHelperBool(meaning)
	g.definitions = append(g.definitions, model.Iff{A: helper, B: formula})
	return helper
}

func (g *grounder) constants(n *node) []int {
	v := g.evaluate(n)
	values, ok := g.numbers(n, v)
	g.expect(n, v, ok, "a list of numbers")
	return values
}

func (g *grounder) formulas(args []*node) []value {
	values := g.scalars(args)
	for _, v := range values {
		g.expect(args[0], v, v.isLogical(), "formulas")
	}
	return values
}

// circuit takes the nodes' numbers from the indices of a family, and otherwise from
// the values that the successors may have.
func (g *grounder) circuit(n *node) value {
	next := g.variables(n, g.integers(n.args))
	if len(next) == 0 {
		return truth(true)
	}
	if s := n.args[0].symbol; len(n.args) == 1 && s != nil && s.kind == isSubfamily && s.keys().isRange() {
		return formula(model.Circuit{Next: next, First: s.keys().first.n})
	}
	nodes := g.valuesOf(next)
	if nodes.Max()-nodes.Min()+1 != len(next) {
		g.fail(n, "circuit has %s, so their values must span as many nodes, not %d..%d", english.Count(len(next), "successor"), nodes.Min(), nodes.Max())
	}
	return formula(model.Circuit{Next: next, First: nodes.Min()})
}

// valuesOf returns the values that any of the variables may take.
func (g *grounder) valuesOf(vars []model.Var) model.Domain {
	domains := map[model.Domain]bool{} // most are the same
	for _, v := range vars {
		domains[g.model.Domains()[v]] = true
	}
	return model.Domain{}.Union(slices.Collect(maps.Keys(domains))...)
}

func (g *grounder) connected(n *node) value {
	if len(n.args) > 2 {
		g.fail(n, "expected %s", n.function.usage)
	}
	chosen := g.sequence(n.args[0])
	if len(n.args) == 1 && isEdgeFamily(chosen) {
		return g.edgeSet(n.args[0], chosen).onePiece()
	}
	var c model.Connected
	for i := range chosen.length() {
		row := g.item(chosen, i)
		if len(n.args) == 2 {
			c.Chosen = append(c.Chosen, g.expect(n.args[0], row, row.isLogical(), "a formula for each vertex").constraint())
			continue
		}
		g.expect(n.args[0], row, row.isSequence() && row.length() == g.item(chosen, 0).length(), "rows of one length, or else edges after the vertices")
		for j := range row.length() {
			cell, here := g.item(row, j), len(c.Chosen)
			c.Chosen = append(c.Chosen, g.expect(n.args[0], cell, cell.isLogical(), "a formula for each cell").constraint())
			if j > 0 {
				c.Edges = append(c.Edges, [2]int{here - 1, here})
			}
			if i > 0 {
				c.Edges = append(c.Edges, [2]int{here - row.length(), here})
			}
		}
	}
	if len(n.args) == 2 {
		c.Edges = g.edges(n.args[1], chosen)
	}
	return formula(c)
}

// edges turns the ends of each edge from indices of the vertices into their places.
func (g *grounder) edges(n *node, vertices value) (edges [][2]int) {
	for _, ends := range g.rows(n, g.evaluate(n), 2) {
		edge := [2]int{g.place(n, vertices, number(ends[0])), g.place(n, vertices, number(ends[1]))}
		if min(edge[0], edge[1]) < 0 {
			g.fail(n, "the edge [%d,%d] leaves the vertices, which are %s", ends[0], ends[1], g.spell(vertices.keys().value()))
		}
		edges = append(edges, edge)
	}
	return edges
}
