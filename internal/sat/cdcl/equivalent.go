package cdcl

// Equivalent literals. A binary clause (-a b) says that a implies b, and literals
// on a cycle of such implications are all equal. One of them then stands for the
// rest in every clause. The cycles are the strongly connected components of the
// graph of implications (Aspvall, Plass and Tarjan, 1979).

import "math"

// A substitution is one round of this technique.
type substitution struct {
	*Solver
	// For Tarjan's algorithm, by literal: when it was reached, or finished, and then
	// which component it is in.
	reached, component []uint32
	stack              []lit
	clock              uint32
	// link, by literal, is the clause that its representative implies it, or noRef.
	link         []ref
	steps, units []ref
}

const finished = math.MaxUint32

func (s *Solver) substituteEquivalents() {
	n := len(s.values)
	u := substitution{Solver: s, reached: make([]uint32, n), component: make([]uint32, n), link: make([]ref, n)}
	for l := range lit(n) {
		if u.reached[l] == 0 && s.hasBinary(l.not()) {
			u.findComponents(l)
		}
	}
	old := s.clauses
	var replaced []variable
	// A frozen variable has to stay, so it is the first choice to stand for the others.
	for _, wanted := range [...]state{frozen, 0} {
		for v := variable(1); int(v) < len(s.states) && !s.refuted; v++ {
			if s.states[v]&frozen == wanted && u.component[v.lit()] != 0 {
				replaced = u.linkComponent(v.lit(), replaced)
			}
		}
	}
	if len(replaced) > 0 && !s.refuted {
		for _, c := range old {
			u.substitute(c)
		}
		for _, v := range replaced {
			u.retire(v)
		}
		for _, c := range u.units {
			s.attachAtRoot(c)
		}
	}
	s.cleanRoot()
}

// findComponents numbers the components that l leads to, except those of one literal. It
// returns the earliest literal on the stack that l leads back to.
func (u *substitution) findComponents(l lit) (earliest uint32) {
	u.clock++
	u.reached[l], earliest = u.clock, u.clock
	bottom := len(u.stack)
	u.stack = append(u.stack, l)
	for _, w := range u.watches[l.not()].short {
		if w.third != noLit {
			continue
		}
		if reached := u.reached[w.second]; reached != 0 {
			earliest = min(earliest, reached)
		} else {
			earliest = min(earliest, u.findComponents(w.second))
		}
	}
	if earliest == u.reached[l] {
		for _, member := range u.stack[bottom:] {
			if u.reached[member] = finished; len(u.stack) > bottom+1 {
				u.component[member] = earliest
			}
		}
		u.stack = u.stack[:bottom]
	}
	return earliest
}

// linkComponent links r to each literal of its component, and its negation to theirs.
// It appends their variables to replaced.
func (u *substitution) linkComponent(r lit, replaced []variable) []variable {
	if u.component[r] == u.component[r.not()] {
		u.refuteBy(r)
		return nil
	}
	for _, root := range [...]lit{r, r.not()} {
		component := u.component[root]
		u.component[root] = 0
		for queue := []lit{root}; len(queue) > 0; queue = queue[1:] {
			from := queue[0]
			for _, w := range u.watches[from.not()].short {
				if w.third != noLit || u.component[w.second] != component {
					continue
				}
				steps := []ref{u.link[from], w.clause}
				if from == root {
					steps = steps[1:]
				}
				lits := []lit{root.not(), w.second}
				u.link[w.second] = u.store(lits, u.proveByResolution(lits, steps...))
				u.firstStale = min(u.firstStale, u.link[w.second])
				u.component[w.second], queue = 0, append(queue, w.second)
				if root == r {
					replaced = append(replaced, w.second.variable())
				}
			}
		}
	}
	return replaced
}

// refuteBy refutes the formula with a literal that implies its negation, and the reverse.
func (u *substitution) refuteBy(l lit) {
	for !u.refuted && u.value(l) == isOpen {
		u.decide(l)
		u.learnFailure(u.propagate())
	}
}

// substitute puts the representatives in a clause.
func (u *substitution) substitute(c ref) {
	lits, steps, tautology := u.learnt[:0], u.steps[:0], false
	for _, l := range u.lits(c) {
		if link := u.link[l.not()]; link != noRef {
			l, steps = u.lits(link)[0], append(steps, link)
		}
		if tautology = tautology || u.inClause[l.not()]; !u.inClause[l] {
			u.inClause[l], lits = true, append(lits, l)
		}
	}
	u.markClause(lits, false)
	u.learnt, u.steps = lits, steps
	switch {
	case len(steps) == 0:
	case tautology:
		u.discard(c)
	case len(lits) == 1:
		// Units wait, because the proofs of the other clauses take nothing to be assigned.
		u.units = append(u.units, u.store(lits, u.proveByResolution(lits, append(steps, c)...)))
		u.discard(c)
	default:
		u.rewrite(c, lits, u.proveByResolution(lits, append(steps, c)...))
	}
}

// retire removes a variable that is now in its two links alone, unless it is frozen.
func (u *substitution) retire(v variable) {
	if u.states[v]&frozen == 0 {
		u.remove(v, []ref{u.link[v.lit()], u.link[v.lit().not()]})
	}
}
