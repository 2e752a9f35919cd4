package model

import (
	"fmt"
	"slices"
)

// Circuit holds when following Next leads through every node and back to the start.
// The nodes are numbered from First, and Next names the successor of each.
type Circuit struct {
	Next  []Var
	First int
	// Partial lets any nodes stay out of the circuit, by being their own successors.
	Partial bool
}

// Holds implements Constraint.
func (c Circuit) Holds(values Assignment) bool {
	start, members := 0, 0
	for i, v := range c.Next {
		next := values[v] - c.First
		if next < 0 || next >= len(c.Next) {
			return false
		}
		if next != i || !c.Partial {
			start, members = i, members+1
		}
	}
	node := start
	for step := 1; step <= members; step++ {
		if node = values[c.Next[node]] - c.First; node == start {
			return step == members
		}
	}
	return members == 0
}

// Scope implements Constraint.
func (c Circuit) Scope() []Var { return c.Next }

func (c Circuit) normal(m *Model) Constraint {
	m.mustHave(c.Next...)
	sizeOf(sizeOf(c.First) + len(c.Next))
	c.Next = slices.Clone(c.Next)
	return c
}

func (c Circuit) describe(m *Model) string {
	what := "a circuit"
	if c.Partial {
		what = "a partial circuit"
	}
	return fmt.Sprintf("%s are %s of the nodes from %d", m.names(c.Next), what, c.First)
}

func (c Circuit) nodes() Domain { return Between(c.First, c.First+len(c.Next)-1) }

func (c Circuit) arc(from, to int) Constraint { return c.Next[from].Is(c.First + to) }

// member is the constraint that the node takes part.
func (c Circuit) member(node int) Constraint {
	if c.Partial {
		return Not{c.arc(node, node)}
	}
	return And{}
}

// lower makes Next a permutation, which is a set of cycles. There is only one if no
// cycle is left once the arc into one member, the root, is cut.
func (c Circuit) lower(l *lowering) {
	for _, v := range c.Next {
		l.require(In{v, c.nodes()})
	}
	l.require(AllDifferent{c.Next})
	notRoot := c.chooseRoot(l)
	arcs := newGraph(len(c.Next))
	for from, v := range c.Next {
		for value := range l.domain(v).Intersect(c.nodes()).Values() {
			switch to := value - c.First; {
			case to == from && !c.Partial && len(c.Next) > 1:
				l.require(Not{c.arc(from, to)})
			case to != from && notRoot[to] != nil:
				arcs.add(l, from, to, c.arc(from, to), notRoot[to])
			}
		}
	}
	arcs.forbidCycles(l)
}

// chooseRoot returns for each node the constraint that it is not the root, or nil if it
// surely is. The root is a node that must be a member, or else the first that is one.
func (c Circuit) chooseRoot(l *lowering) []Constraint {
	notRoot := make([]Constraint, len(c.Next))
	for root, v := range c.Next {
		if !c.Partial || !l.domain(v).Has(c.First+root) {
			for node := range notRoot {
				notRoot[node] = And{}
			}
			notRoot[root] = nil
			return notRoot
		}
	}
	for node := 1; node < len(notRoot); node++ {
		notRoot[node] = l.newBool()
		l.require(If{c.member(node - 1), notRoot[node]})
		if node > 1 {
			l.require(If{notRoot[node-1], notRoot[node]})
		}
	}
	return notRoot
}

// lowerNot asks for a reason: Next is no permutation of the nodes, or the members can
// be split into two groups such that no arc leaves the first.
func (c Circuit) lowerNot(l *lowering) {
	inside := make([]Var, len(c.Next))
	var someInside, someOutside Or
	for node := range inside {
		inside[node] = l.newBool()
		someInside = append(someInside, And{c.member(node), inside[node]})
		someOutside = append(someOutside, And{c.member(node), Not{inside[node]}})
	}
	reasons := Or{And{someInside, someOutside}, Not{AllDifferent{c.Next}}}
	for from, v := range c.Next {
		reasons = append(reasons, Not{In{v, c.nodes()}})
		for value := range l.domain(v).Intersect(c.nodes()).Values() {
			l.require(If{And{inside[from], v.Is(value)}, inside[value-c.First]})
		}
	}
	l.require(reasons)
}
