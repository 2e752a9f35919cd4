package cdcl

// Local search, as a source of phases. It starts from the saved phases, and again
// and again flips a variable of a false clause, most likely one that makes few
// others false (Balint and Schöning, "probSAT", 2012). The best assignment that it
// meets becomes the saved phases. If that is a solution, the search walks straight
// into it, and on random formulas nothing else comes close.

import "math"

// A walker numbers the clauses that the trail leaves open from 0.
type walker struct {
	*Solver
	starts  []uint32 // where each clause starts in lits, and then the end
	lits    []lit
	occurs  [][]uint32 // by literal
	tallies []tally    // by clause
	broken  []uint32   // the false clauses
	breaks  []uint32   // by variable: the clauses that it alone satisfies
	current []phase
	weights [32]float64 // by how many clauses a flip would break
}

type tally struct {
	count uint32 // of true literals
	// sum is the xor of their variables, and so names the one if there is only one.
	// For a false clause it is the index in broken.
	sum uint32
}

func (s *Solver) walk(ticks int64) {
	w := walker{Solver: s, current: append([]phase(nil), s.phases.saved...)}
	w.copyClauses()
	w.weigh()
	var flips []variable // since the best assignment
	fewest := len(w.broken)
	for limit := s.ticks + ticks; len(w.broken) > 0 && s.within(limit); {
		l := w.pick(w.broken[int(s.randomFraction()*float64(len(w.broken)))])
		w.flip(l)
		if len(flips) <= len(w.current) {
			flips = append(flips, l.variable())
		}
		if len(w.broken) < fewest {
			if len(flips) > len(w.current) {
				copy(s.phases.saved, w.current)
			}
			for _, v := range flips {
				s.phases.saved[v] = w.current[v]
			}
			fewest, flips = len(w.broken), flips[:0]
		}
	}
}

func (w *walker) copyClauses() {
	counts := make([]uint32, len(w.values))
	w.breaks = make([]uint32, len(w.current))
	w.starts = append(w.starts, 0)
	for _, c := range w.clauses {
		if w.header(c).is(learnt|garbage) || w.satisfied(c) {
			continue
		}
		var t tally
		for _, l := range w.Solver.lits(c) {
			if w.value(l) == isOpen {
				w.lits = append(w.lits, l)
				counts[l]++
				if w.current[l.variable()] == phase(l&1) {
					t.count, t.sum = t.count+1, t.sum^uint32(l.variable())
				}
			}
		}
		switch t.count {
		case 0:
			t.sum, w.broken = uint32(len(w.broken)), append(w.broken, uint32(len(w.tallies)))
		case 1:
			w.breaks[t.sum]++
		}
		w.tallies, w.starts = append(w.tallies, t), append(w.starts, uint32(len(w.lits)))
	}
	w.occurs = make([][]uint32, len(counts))
	splitBlock(counts, func(l int, list []uint32) { w.occurs[l] = list })
	for c := range uint32(len(w.tallies)) {
		for _, l := range w.clause(c) {
			w.occurs[l] = append(w.occurs[l], c)
		}
	}
}

func (w *walker) clause(c uint32) []lit { return w.lits[w.starts[c]:w.starts[c+1]] }

// weigh makes each broken clause divide a flip's chance by a base. The best base
// grows with the length of the clauses, from 2.5 for three literals to 5.4 for seven.
func (w *walker) weigh() {
	length := float64(len(w.lits)) / float64(max(len(w.tallies), 1))
	base := min(max(2.5+0.65*(length-3), 2), 5.4)
	for breaks := range w.weights {
		w.weights[breaks] = math.Pow(base, -float64(breaks))
	}
}

func (w *walker) weight(l lit) float64 {
	return w.weights[min(*at(w.breaks, l.variable()), uint32(len(w.weights)-1))]
}

// pick draws a literal of a false clause.
func (w *walker) pick(c uint32) lit {
	lits, total := w.clause(c), 0.0
	for _, l := range lits {
		total += w.weight(l)
	}
	total *= w.randomFraction()
	for _, l := range lits[1:] {
		if total -= w.weight(l); total < 0 {
			return l
		}
	}
	return lits[0]
}

// flip makes a false literal true.
func (w *walker) flip(l lit) {
	v, tallies, breaks := uint32(l.variable()), w.tallies, w.breaks
	w.current[v] = phase(l & 1)
	w.ticks += int64(2 + (len(w.occurs[l])+len(w.occurs[l.not()]))/4)
	for _, c := range w.occurs[l] {
		t := at(tallies, c)
		switch t.count {
		case 0:
			last := w.broken[len(w.broken)-1]
			w.broken[t.sum], tallies[last].sum = last, t.sum
			w.broken, t.sum = w.broken[:len(w.broken)-1], 0
			breaks[v]++
		case 1:
			*at(breaks, t.sum)--
		}
		t.count, t.sum = t.count+1, t.sum^v
	}
	for _, c := range w.occurs[l.not()] {
		t := at(tallies, c)
		t.count, t.sum = t.count-1, t.sum^v
		switch t.count {
		case 0:
			t.sum, w.broken = uint32(len(w.broken)), append(w.broken, c)
			breaks[v]--
		case 1:
			*at(breaks, t.sum)++
		}
	}
}
