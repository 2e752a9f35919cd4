package lazy

// A reach says that a connected piece of a graph, which may have only so many vertices, does
// not stretch too far. It follows from the two rules, each of which is enforced on its own.
//
// The vertices that are chosen leave a budget. From one of them, it finds for each vertex the
// fewest open ones on a path to it. A vertex that would cost more than the budget cannot be
// chosen. The reason is the chosen vertices, and those ruled out that would open a path
// within the budget.
type reach struct {
	graph
	most int
	// The cost of each vertex, from the root and from the vertex that is explained.
	from, to costs
}

// costs has, for the vertices within a budget, one more than their cost. The others have 0.
type costs struct {
	of []int32
	// reached lists those in order, and next the ones that cost more than the level at hand.
	reached, next []int32
}

// AddReach adds what follows if the chosen vertices are connected and are at most so many.
func (s *Store) AddReach(chosen []Int, edges [][2]int, most int, when []Int) {
	p := newReach(newGraph(chosen, edges), most)
	s.Add(p, p.post(s, when))
}

func newReach(g graph, most int) *reach {
	return &reach{g, most, costs{of: make([]int32, len(g.chosen))}, costs{of: make([]int32, len(g.chosen))}}
}

func (p *reach) copy() Propagator { return newReach(p.graph.copy(), p.most) }

func (p *reach) Propagate(s *Store) bool {
	root, count := p.look(s)
	if root == none || count > p.most {
		return true
	}
	p.spread(&p.from, root, p.most-count, true)
	for _, wanted := range [...]state{isChosen, undecided} {
		for _, v := range p.live {
			if p.from.of[v] == 0 && p.states[v] == wanted && !s.Lower(p.chosen[v], 0, v) {
				return false
			}
		}
	}
	return true
}

// spread finds the costs from a vertex, level by level. Entering a vertex that is not chosen
// costs 1. If blocked is set, a path ends at one that is ruled out.
func (p *reach) spread(c *costs, start int32, budget int, blocked bool) {
	for _, v := range c.reached {
		c.of[v] = 0
	}
	c.of[start], c.reached = 1, append(c.reached[:0], start)
	for first, level := 0, int32(1); first < len(c.reached); level++ {
		c.next = c.next[:0]
		for ; first < len(c.reached); first++ {
			v := c.reached[first]
			if blocked && p.states[v] == ruledOut {
				continue
			}
			for _, u := range p.neighbours[v] {
				switch {
				case c.of[u] != 0:
				case p.states[u] == isChosen:
					c.of[u], c.reached = level, append(c.reached, u)
				case int(level) <= budget:
					c.of[u], c.next = level+1, append(c.next, u)
				}
			}
		}
		c.reached = append(c.reached, c.next...)
	}
}

func (p *reach) Explain(r *Reason, _ Int, _ int, far int32) {
	root, count := p.lookBack(r)
	budget, own := p.most-count, 1 // own is what the far vertex costs, which the way back leaves out
	if p.states[far] == isChosen {
		own = 0
	}
	for _, v := range p.live {
		if p.states[v] == isChosen {
			r.AtLeast(p.chosen[v], 1)
		}
	}
	p.spread(&p.from, root, budget, true)
	p.spread(&p.to, far, budget, false)
	for _, v := range p.from.reached {
		// Both ways count v, and both are stored with 1 more.
		if p.states[v] == ruledOut && p.to.of[v] != 0 && int(p.from.of[v]+p.to.of[v])-3+own <= budget {
			r.AtMost(p.chosen[v], 0)
		}
	}
}
