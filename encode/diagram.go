package encode

import (
	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/diagram"
	"github.com/clausal-sat/clausal/model"
)

func (e *encoder) table(c model.Table) error { return e.diagram(diagram.OfTable(e.ctx, c, e.domains)) }

func (e *encoder) automaton(c model.Automaton) error {
	return e.diagram(diagram.OfAutomaton(e.ctx, c, e.domains))
}

// diagram says that the values spell a path through the diagram. Each node and
// edge has a variable "the path goes through here", and unit propagation removes
// every value that is on no path (Quimper and Walsh, 2007).
func (e *encoder) diagram(d *diagram.Diagram, err error) error {
	if err != nil {
		return err
	}
	if d.Empty() {
		e.clause()
		return nil
	}
	before := e.nodes(1)
	for i, v := range d.Vars {
		after := e.nodes(d.Widths[i+1])
		e.layer(v, d.Layers[i], before, after)
		before = after
	}
	return nil
}

func (e *encoder) nodes(width int) []cnf.Lit {
	if width == 1 {
		return []cnf.Lit{always}
	}
	return e.freshLits(width)
}

// layer ties one variable to the nodes before and after it.
func (e *encoder) layer(v model.Var, edges []diagram.Edge, before, after []cnf.Lit) {
	domain := e.domains[v]
	leaving, entering := make([][]cnf.Lit, len(before)), make([][]cnf.Lit, len(after))
	carrying := make([][]cnf.Lit, domain.Len())
	for _, edge := range edges {
		value := e.is(v, edge.Value)
		taken := value // with one node to leave, the value alone names the edge
		if len(before) > 1 {
			taken = e.fresh(nil)
			e.clause(-taken, before[edge.From])
			e.clause(-taken, value)
		}
		e.clause(-taken, after[edge.To])
		index := domain.Index(edge.Value)
		leaving[edge.From] = append(leaving[edge.From], taken)
		entering[edge.To] = append(entering[edge.To], taken)
		carrying[index] = append(carrying[index], taken)
	}
	for node, lit := range before {
		e.implies(lit, leaving[node]...)
	}
	for node, lit := range after {
		e.implies(lit, entering[node]...)
	}
	for value := range domain.Values() {
		if edges := carrying[domain.Index(value)]; len(before) > 1 || len(edges) == 0 {
			e.implies(e.is(v, value), edges...)
		}
	}
}
