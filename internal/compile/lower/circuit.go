package lower

import "github.com/clausal-sat/clausal/model"

type circuit model.Circuit

func (c circuit) nodes() model.Domain { return model.Between(c.First, c.First+len(c.Next)-1) }

func (c circuit) arc(from, to int) model.Constraint { return c.Next[from].Is(c.First + to) }

// member is the constraint that the node takes part.
func (c circuit) member(node int) model.Constraint {
	if c.Partial {
		return model.Not{Of: c.arc(node, node)}
	}
	return model.And{}
}

// lower makes Next a permutation, which is a set of cycles. There is only one if no
// cycle is left once the arc into one member, the root, is cut.
func (c circuit) lower(l *lowering) {
	for _, v := range c.Next {
		l.require(model.In{Var: v, Values: c.nodes()})
	}
	l.require(model.AllDifferent{Vars: c.Next})
	notRoot := c.chooseRoot(l)
	arcs := newGraph(l.names(c.Next))
	for from, v := range c.Next {
		for value := range l.domain(v).Intersect(c.nodes()).Values() {
			switch to := value - c.First; {
			case to == from && !c.Partial && len(c.Next) > 1:
				l.require(model.Not{Of: c.arc(from, to)})
			case to != from && notRoot[to] != nil:
				arcs.add(l, from, to, c.arc(from, to), notRoot[to])
			}
		}
	}
	arcs.forbidCycles(l)
}

// chooseRoot returns for each node the constraint that it is not the root, or nil if it
// surely is. The root is a node that must be a member, or else the first that is one.
func (c circuit) chooseRoot(l *lowering) []model.Constraint {
	notRoot := make([]model.Constraint, len(c.Next))
	for root, v := range c.Next {
		if !c.Partial || !l.domain(v).Has(c.First+root) {
			for node := range notRoot {
				notRoot[node] = model.And{}
			}
			notRoot[root] = nil
			return notRoot
		}
	}
	for node := 1; node < len(notRoot); node++ {
		notRoot[node] = l.newBool("the partial circuit has a node that is listed before %s", l.m.Name(c.Next[node]))
		l.require(model.If{When: c.member(node - 1), Then: notRoot[node]})
		if node > 1 {
			l.require(model.If{When: notRoot[node-1], Then: notRoot[node]})
		}
	}
	return notRoot
}

// lowerNot asks for a reason: Next is no permutation of the nodes, or the members can
// be split into two groups such that no arc leaves the first.
func (c circuit) lowerNot(l *lowering) {
	inside := make([]model.Var, len(c.Next))
	var someInside, someOutside model.Or
	for node := range inside {
		inside[node] = l.newBool("%s is in a group of nodes that no successor leaves", l.m.Name(c.Next[node]))
		someInside = append(someInside, model.And{c.member(node), inside[node]})
		someOutside = append(someOutside, model.And{c.member(node), model.Not{Of: inside[node]}})
	}
	reasons := model.Or{model.And{someInside, someOutside}, model.Not{Of: model.AllDifferent{Vars: c.Next}}}
	for from, v := range c.Next {
		reasons = append(reasons, model.Not{Of: model.In{Var: v, Values: c.nodes()}})
		for value := range l.domain(v).Intersect(c.nodes()).Values() {
			l.require(model.If{When: model.And{inside[from], v.Is(value)}, Then: inside[value-c.First]})
		}
	}
	l.require(reasons)
}
