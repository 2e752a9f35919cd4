package proof

import "slices"

// A propagator does unit propagation over the active clauses of a store. Each clause
// is watched at its first two literals, and is looked at only when one becomes false.
//
// Needed clauses are watched apart from the others, and always go first. A check that
// gets by on them makes no further lemma needed, and so spares that lemma's own check.
type propagator struct {
	store
	value            []int8    // by literal: 1 for true, -1 for false
	reason           []ref     // by variable: the clause that forced it, or none if assumed
	position         []int32   // by variable: where it is on the trail
	trail            []literal // the true literals, in order
	needed, unneeded watchLists
}

// watchLists hold the watches on each literal.
type watchLists struct {
	of [][]watch
	// done is how much of the trail these clauses have seen.
	done int
}

type watch struct {
	// blocker is another literal of the clause. If it is true, the clause is not fetched.
	blocker literal
	// clause is a ref, with the flag pair if the blocker is its only other literal.
	clause ref
}

const pair ref = 1 << 31

func (p *propagator) makeRoom() {
	n := p.numLiterals()
	p.value, p.reason, p.position = make([]int8, n), make([]ref, n/2), make([]int32, n/2)
	p.needed.of, p.unneeded.of = make([][]watch, n), make([][]watch, n)
}

func (p *propagator) assign(l literal, reason ref) {
	p.value[l], p.value[l.not()] = 1, -1
	p.reason[l.variable()], p.position[l.variable()] = reason, int32(len(p.trail))
	p.trail = append(p.trail, l)
}

// undo shortens the trail to a length at which propagation was complete.
func (p *propagator) undo(length int) {
	for _, l := range p.trail[length:] {
		p.value[l], p.value[l.not()] = 0, 0
	}
	p.trail, p.needed.done, p.unneeded.done = p.trail[:length], length, length
}

func (p *propagator) listsOf(c ref) [][]watch {
	if p.is(c, needed) {
		return p.needed.of
	}
	return p.unneeded.of
}

// attach makes a clause active. It watches the two literals that stay not false the
// longest as the trail is undone.
func (p *propagator) attach(c ref) {
	p.set(c, active)
	lits := p.literals(c)
	if len(lits) < 2 {
		return
	}
	for w := range 2 {
		for i := w + 1; i < len(lits) && p.value[lits[w]] < 0; i++ {
			if p.value[lits[i]] >= 0 || p.position[lits[i].variable()] > p.position[lits[w].variable()] {
				lits[w], lits[i] = lits[i], lits[w]
			}
		}
	}
	lists := p.listsOf(c)
	if len(lits) == 2 {
		c |= pair
	}
	lists[lits[0]] = append(lists[lits[0]], watch{lits[1], c})
	lists[lits[1]] = append(lists[lits[1]], watch{lits[0], c})
}

func (p *propagator) detach(c ref) {
	p.unset(c, active)
	lits, lists := p.literals(c), p.listsOf(c)
	if len(lits) < 2 {
		return
	}
	for _, l := range lits[:2] {
		list := lists[l]
		i := len(list) - 1
		for list[i].clause&^pair != c {
			i--
		}
		list[i] = list[len(list)-1]
		lists[l] = list[:len(list)-1]
	}
}

// need marks an active clause as needed.
func (p *propagator) need(c ref) {
	if !p.is(c, needed) {
		p.detach(c)
		p.set(c, needed)
		p.attach(c)
	}
}

// isReason reports whether a literal of the trail rests on the clause.
func (p *propagator) isReason(c ref) bool {
	lits := p.literals(c)
	return slices.ContainsFunc(lits[:min(2, len(lits))], func(l literal) bool { return p.value[l] > 0 && p.reason[l.variable()] == c })
}

// propagate returns a clause that has become false, or none.
func (p *propagator) propagate() (conflict ref) {
	for resume := 0; conflict == none; {
		switch {
		case p.needed.done < len(p.trail):
			_, conflict = p.visit(p.needed.of, p.trail[p.needed.done].not(), 0, false)
			p.needed.done++
		case p.unneeded.done < len(p.trail):
			if resume, conflict = p.visit(p.unneeded.of, p.trail[p.unneeded.done].not(), resume, true); resume == 0 {
				p.unneeded.done++
			}
		default:
			return none
		}
	}
	return conflict
}

// visit looks at the watches on a false literal, from index i on. If it is to pause at
// the first literal that it assigns, it returns the index to resume at, or 0 when done.
func (p *propagator) visit(lists [][]watch, falsified literal, i int, pause bool) (resume int, conflict ref) {
	list, value, words := lists[falsified], p.value, p.words
watches:
	for i < len(list) {
		w := &list[i]
		if value[w.blocker] > 0 {
			i++
			continue
		}
		c, other := w.clause&^pair, w.blocker
		if c == w.clause {
			lits := words[c+headerWords:][:words[c+sizeWord]]
			other = lits[0] ^ lits[1] ^ falsified // whichever of the two is not falsified
			if w.blocker = other; value[other] > 0 {
				i++
				continue
			}
			for k := 2; k < len(lits); k++ {
				if l := lits[k]; value[l] >= 0 {
					lits[0], lits[1], lits[k] = other, l, falsified
					lists[l] = append(lists[l], watch{other, c})
					*w, list = list[len(list)-1], list[:len(list)-1]
					continue watches
				}
			}
		}
		if value[other] < 0 {
			conflict = c
			break
		}
		p.assign(other, c)
		if i++; pause {
			resume = i
			break
		}
	}
	lists[falsified] = list
	return resume, conflict
}
