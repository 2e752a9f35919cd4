package cdcl

// Simplifying between stretches of search (Järvisalo, Heule and Biere,
// "Inprocessing Rules", 2012). An easy formula is solved before any of it could
// pay, so nothing is done up front. After that each technique may spend a fixed
// share of what the search has spent, so none can do much harm.

const (
	// The conflicts before the first round. Each later one waits longer.
	refineInterval    = 1500
	eliminateInterval = 2000
	// Efforts, in thousandths of the search's.
	vivifyLearntEffort = 40
	vivifyOwnEffort    = 10
	probeEffort        = 10
	lookaheadEffort    = 100
	eliminateEffort    = 200
	// A round passes over all clauses several times, so it waits until the search has
	// spent this many ticks for each word of them.
	ticksPerWord = 2
)

// A schedule says when a technique runs next, and how much the search had done at its last round.
type schedule struct {
	rounds int64
	next   int64 // an age
	last   int64 // the ticks of search at the last round
}

// run does a round of a technique at the root, if it is worth starting. The
// technique is told how many ticks the search has spent since its last round.
func (s *Solver) run(plan *schedule, interval int64, technique func(searched int64)) {
	searched := s.searchTicks() - plan.last
	if searched < ticksPerWord*int64(len(s.arena))>>s.haste {
		plan.next = s.after(interval / 8)
		return
	}
	s.restartAt(0)
	// The observer is shown the search alone, and later what is new at the root.
	before, observer := s.ticks, s.options.Observer
	s.options.Observer = nil
	if s.cleanRoot() {
		technique(searched << s.haste)
	}
	s.options.Observer = observer
	s.otherTicks += s.ticks - before
	plan.rounds++
	plan.last, plan.next = s.searchTicks(), s.after(interval*(plan.rounds+1))
}

// tickLimit returns the tick at which a technique has had its share.
func (s *Solver) tickLimit(searched, effort int64) int64 { return s.ticks + searched/1000*effort }

// within reports whether a technique may go on.
func (s *Solver) within(limit int64) bool { return s.ticks < limit && !s.refuted && !s.stopped() }

// probeAndVivify is the techniques that work by propagation.
func (s *Solver) probeAndVivify(searched int64) {
	s.substituteEquivalents()
	s.probe(s.tickLimit(searched, probeEffort))
	if s.link != nil {
		s.probeWithPropagator(s.tickLimit(searched, lookaheadEffort))
	}
	s.vivify(searched)
	s.cleanRoot()
}

// cleanRoot takes what is known at the root out of all clauses, and brings the
// watches up to date. It reports whether the formula is still unrefuted.
func (s *Solver) cleanRoot() bool {
	for !s.refuted {
		s.collect()
		if !s.propagateRoot() || s.cleaned == len(s.trail) {
			break
		}
		s.cleaned = len(s.trail)
		for _, c := range s.clauses {
			s.clean(c)
		}
	}
	return !s.refuted
}

func (s *Solver) clean(c ref) {
	open := s.learnt[:0]
	for _, l := range s.lits(c) {
		switch s.value(l) {
		case isTrue:
			s.discard(c)
			return
		case isOpen:
			open = append(open, l)
		}
	}
	if s.learnt = open; len(open) < len(s.lits(c)) {
		s.rewrite(c, open, s.proveByResolution(open, c))
	}
}

// rewrite replaces a clause by one that is no longer, and has just been proved.
// Nothing may be propagated until the next collection has mended the watches.
func (s *Solver) rewrite(c ref, lits []lit, id int64) {
	if len(lits) < 2 {
		s.discard(c)
		s.attachAtRoot(s.store(lits, id))
		return
	}
	h := s.header(c)
	if s.proof != nil {
		s.proof.delete(s.id(c), h.lits())
	}
	s.noteWatches(h.lits())
	if !h.is(learnt) {
		s.noteChange(h.lits())
	}
	if s.idWords > 0 {
		s.arena[c-2], s.arena[c-1] = lit(id>>32), lit(id)
	}
	h.size, h.resume, h.glue = uint32(len(lits)), frontSize, uint16(min(int(h.glue), len(lits)-1))
	copy(h.lits(), lits)
	s.firstStale = min(s.firstStale, c)
}

func (s *Solver) markClause(lits []lit, in bool) {
	for _, l := range lits {
		*at(s.inClause, l) = in
	}
}
