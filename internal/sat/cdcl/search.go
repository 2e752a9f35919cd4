package cdcl

import "github.com/clausal-sat/clausal/cnf"

// search is the main loop. It returns Unknown if it is stopped, and otherwise
// leaves a solution on the trail or the failed assumptions in s.core.
func (s *Solver) search() cnf.Verdict {
	for !s.refuted && !s.stopped() {
		conflict := s.propagateAndReport()
		switch {
		case s.refuted:
		case conflict != noRef:
			s.resolveConflict(conflict)
		case s.err != nil: // a propagator was stopped before it had finished
		case s.age >= s.nextTask:
			s.runDueTasks()
		case s.restartIsDue():
			s.restart()
		case s.assuming():
			if !s.assumeNext() {
				return cnf.Unsatisfiable
			}
		default:
			l := s.nextDecision()
			if l == noLit {
				return cnf.Satisfiable
			}
			s.decideNext(l)
		}
	}
	if s.refuted {
		return cnf.Unsatisfiable
	}
	return cnf.Unknown
}

// propagateAndReport propagates and returns the conflict, if any. One at the
// root refutes the formula.
func (s *Solver) propagateAndReport() ref {
	var conflict ref
	if s.link == nil {
		conflict = s.propagate()
	} else {
		conflict = s.propagateAll()
	}
	if conflict != noRef {
		s.stats.Conflicts++
	}
	if s.options.Observer != nil {
		s.reportPropagation(conflict)
	}
	if s.level() == 0 {
		s.proveRootUnits(conflict)
	}
	return conflict
}

// decisionTicks is the usual cost of the heap's work for one decision.
const decisionTicks = 10

func (s *Solver) decideNext(l lit) {
	s.stats.Decisions++
	s.ticks += decisionTicks
	s.decide(l)
	if s.options.Observer != nil {
		s.reportNewest(Decide)
	}
}

// resolveConflict learns a clause, and tells the heuristics what was involved.
func (s *Solver) resolveConflict(conflict ref) {
	s.age = max(s.stats.Conflicts, s.searchTicks()/usualTicksPerConflict)
	s.updateBestPhases()
	s.analyze(conflict)
	involved, glue := len(s.marked), s.learntGlue()
	s.minimize()
	s.shrink()
	s.bump(involved)
	s.ticks += 2 * int64(len(s.marked))
	s.clearMarks()
	s.restarts.note(glue)
	if s.exchange != nil {
		s.exchange.outbox = s.export(s.exchange.outbox, s.learnt, glue)
	}
	s.learn(conflict, glue)
}

// runDueTasks does whichever of the occasional jobs is due, and notes when the next is.
func (s *Solver) runDueTasks() {
	now := s.age
	switch {
	case s.link != nil && s.link.wantsRestart:
		s.link.wantsRestart = false
		s.restartAt(min(uint32(len(s.assumptions)), s.level()))
	case now >= s.reductions.next:
		s.reduce()
	case now >= s.phases.next:
		s.rephase()
	case now >= s.mode.next:
		s.considerSwitch()
	case now >= s.nextShare:
		s.share()
	case now >= s.refining.next:
		s.run(&s.refining, refineInterval, s.probeAndVivify)
	case now >= s.eliminating.next:
		s.run(&s.eliminating, eliminateInterval, s.eliminate)
	}
	s.nextTask = min(s.reductions.next, s.phases.next, s.mode.next, s.nextShare, s.refining.next, s.eliminating.next)
}

// Periodic tasks are timed in conflicts. But on some large formulas a conflict takes so long that
// none would ever be due. So the age of the search is its conflicts, or as many as its
// ticks would usually have paid for, if that is more.
const usualTicksPerConflict = 2500

// after returns the age at which a periodic task is due that should wait for so many conflicts.
// Tests shorten every wait, by halving it s.haste times.
func (s *Solver) after(conflicts int64) int64 { return s.age + 1 + conflicts>>s.haste }
