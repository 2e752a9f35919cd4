package lazy

// A circuit says that if the successors of some nodes form a cycle, each other node is its own
// successor, and so stays out. Other rules see to it that no two nodes have the same successor.
//
// It follows the arcs that are known. Where they close a cycle, it infers that all other nodes
// stay out. Where they form a path, and another node cannot stay out, it infers that the path
// is not closed (Caseau and Laburthe, 1997). The reason is the arcs, and that other node.
type circuit struct {
	nodes []Column
	first int // the value that names node 0

	// By node.
	next     []int32 // or none
	hasEntry []bool
	walk     []int32 // the node from which it was reached, or none
}

// AddCircuit adds the rule, if all of when are 1. Each node is its successor, whose values are
// nodes counted from first, with a Boolean for each value.
func (s *Store) AddCircuit(nodes []Column, first int, when []Int) {
	var wakes []Int
	p := (&circuit{nodes: nodes, first: first}).copy().(*circuit)
	for i, node := range nodes {
		wakes = append(append(wakes, node.X, p.arc(s, int32(i), int32(i)).Neg()), node.Is...)
	}
	s.Add(p, Post{Wakes: wakes, When: when, Ticks: cheap + len(nodes)})
}

func (p *circuit) copy() Propagator {
	n := len(p.nodes)
	return &circuit{p.nodes, p.first, make([]int32, n), make([]bool, n), make([]int32, n)}
}

// arc returns the Boolean of an arc, which is zero if there is no such arc.
func (p *circuit) arc(s *Store, from, to int32) Int {
	node, value := p.nodes[from], p.first+int(to)
	if domain := s.domains[node.X/2]; domain.Has(value) {
		return node.Is[domain.Index(value)]
	}
	return zero
}

// successor goes by some lower bounds. It returns none unless an arc to another node is known.
func (p *circuit) successor(s *Store, from int32, least func(Int) int) int32 {
	if to := int32(least(p.nodes[from].X) - p.first); to != from && least(p.arc(s, from, to)) == 1 {
		return to
	}
	return none
}

// The note is the node at which the arcs start, and for a path also the other node.
func (p *circuit) note(start, other int32) int32 { return start + int32(len(p.nodes))*(other+1) }

func (p *circuit) Propagate(s *Store) bool {
	clear(p.hasEntry)
	for v := range int32(len(p.nodes)) {
		if p.next[v], p.walk[v] = p.successor(s, v, s.Min), none; p.next[v] != none {
			p.hasEntry[p.next[v]] = true
		}
	}
	for _, onCycles := range [...]bool{false, true} { // what no path has passed lies on a cycle
		for v := range int32(len(p.nodes)) {
			if p.next[v] != none && p.walk[v] == none && p.hasEntry[v] == onCycles && !p.follow(s, v) {
				return false
			}
		}
	}
	return true
}

// follow walks from a node to the end of its path, or once round its cycle.
func (p *circuit) follow(s *Store, start int32) bool {
	end := start
	for p.walk[end] = start; p.next[end] != none && p.walk[p.next[end]] == none; p.walk[end] = start {
		end = p.next[end]
	}
	for v := range int32(len(p.nodes)) {
		switch staysOut := p.arc(s, v, v); {
		case p.walk[v] == start:
		case p.next[end] == start:
			if !s.Raise(staysOut, 1, p.note(start, none)) {
				return false
			}
		case s.Max(staysOut) == 0:
			return p.next[end] != none || s.Lower(p.arc(s, end, start), 0, p.note(start, v))
		}
	}
	return true
}

func (p *circuit) Explain(r *Reason, _ Int, _ int, note int32) {
	s, start, other := r.store, note%int32(len(p.nodes)), note/int32(len(p.nodes))-1
	if other != none {
		r.AtMost(p.arc(s, other, other), 0)
	}
	for from, to := start, int32(none); to != start; from = to {
		if to = p.successor(s, from, r.Min); to == none {
			break
		}
		r.AtLeast(p.arc(s, from, to), 1)
	}
}
