package cdcl

// Why a new clause holds. Every clause that the solver derives has a reverse unit
// propagation (RUP) proof: if it is taken as false, propagation finds a conflict.
// DRAT leaves it to the checker to find out how. LRAT lists the clauses that
// propagate, in order, and so does an observer's Learn event. Each technique says
// in one call where its clause came from, and this file finds that list.

// A chain is the list of clauses that prove one step.
type chain struct {
	ids     []int64
	roots   []variable // literals of those clauses that are false at the root
	visited []uint32   // by variable: the number of the last chain that visited it
	stamp   uint32
}

// begin starts a chain for the clause, whose own literals need no explaining.
func (c *chain) begin(lits []lit) {
	if c.stamp++; c.stamp == 0 {
		clear(c.visited)
		c.stamp++
	}
	c.ids, c.roots = c.ids[:0], c.roots[:0]
	for _, l := range lits {
		c.visited[l.variable()] = c.stamp
	}
}

// proveByTrail proves a clause and returns its id. Its literals, by being false,
// must force those of last to be false, through the reasons on the trail.
func (s *Solver) proveByTrail(lits []lit, last ref) int64 {
	if s.idWords > 0 {
		s.chain.begin(lits)
		s.followReasons(last, s.lits(last))
	}
	return s.proveByChain(lits)
}

// followReasons adds c to the chain, after all that makes the literals false.
func (s *Solver) followReasons(c ref, lits []lit) {
	chain := &s.chain
	for _, l := range lits {
		visited := at(chain.visited, l.variable())
		if *visited == chain.stamp {
			continue
		}
		*visited = chain.stamp
		if o := s.originOf(l); o.level == 0 {
			chain.roots = append(chain.roots, l.variable())
		} else {
			s.followReasons(o.reason, s.causes(o))
		}
	}
	chain.ids = append(chain.ids, s.id(c))
}

// proveByResolution proves a clause at the root and returns its id. If it is
// false, the antecedents must be units in turn, and the last a conflict.
func (s *Solver) proveByResolution(lits []lit, antecedents ...ref) int64 {
	if s.idWords > 0 {
		chain := &s.chain
		chain.begin(lits)
		for _, c := range antecedents {
			for _, l := range s.lits(c) {
				if v := l.variable(); s.value(l) == isFalse && chain.visited[v] != chain.stamp {
					chain.visited[v] = chain.stamp
					chain.roots = append(chain.roots, v)
				}
			}
			chain.ids = append(chain.ids, s.id(c))
		}
	}
	return s.proveByChain(lits)
}

// proveUnit proves a literal that its reason has forced at the root.
func (s *Solver) proveUnit(l lit, reason ref) {
	id := s.id(reason)
	if len(s.lits(reason)) > 1 {
		id = s.proveByResolution([]lit{l}, reason)
	}
	s.proof.units[l.variable()] = id
}

func (s *Solver) proveByChain(lits []lit) int64 {
	if p := s.proof; p != nil && p.lrat {
		p.hints = p.hints[:0]
		for _, v := range s.chain.roots {
			p.hints = append(p.hints, p.units[v])
		}
		p.hints = append(p.hints, s.chain.ids...)
	}
	return s.prove(lits)
}

// prove numbers a clause, and writes it with the hints that are ready.
func (s *Solver) prove(lits []lit) int64 {
	s.lastID++
	if s.proof != nil {
		s.proof.add(s.lastID, lits)
	}
	return s.lastID
}
