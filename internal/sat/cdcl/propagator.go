package cdcl

// Lazy clause generation (Ohrimenko, Stuckey and Codish, "Propagation via Lazy Clause
// Generation", 2009). A rule that would take too many clauses is left to a propagator. That
// sets literals as the clauses would have, and spells out the one clause behind a literal
// only when the analysis of a conflict comes to it.

import "github.com/clausal-sat/clausal/cnf"

// A Propagator stands for clauses that are not written down. While the solver is calling
// it, it may use the methods of this file.
type Propagator interface {
	// Propagate is called when the clauses force nothing more, with the observed literals
	// that have become true since the last call. It calls Imply for those that follow. If
	// it finds a conflict, it returns true literals that cannot all hold.
	Propagate(assigned []cnf.Lit) (conflict []cnf.Lit, ok bool)
	// Explain returns literals that force one that was implied with the tag. They must
	// have been true before it.
	Explain(lit cnf.Lit, tag uint32) []cnf.Lit
	// Backtrack says that all levels above this one are undone.
	Backtrack(level int)
	// Decide returns an open literal to try, or 0 to leave the choice to the solver. If
	// complete is set, no literal is open, and 0 accepts the assignment as a solution.
	Decide(complete bool) cnf.Lit
	// Copy is called at the root. It returns a propagator for a helper on another core, which
	// has the same variables so far.
	Copy(helper *Solver) Propagator
	// Adopt takes over the solution that a copy has accepted. It returns how that decides
	// the literals which have been made here since the copy.
	Adopt(copied Propagator) (holds func(cnf.Lit) bool)
}

// Reasons that are no clause of the arena. The second partner of an origin then holds the
// propagator's tag, or the place of its explanation.
const (
	unexplained = never - 1 - iota
	explained
)

// maxExplained is how many words of explanations are kept for later conflicts.
const maxExplained = 1 << 20

// A link is all that the solver keeps for its propagator.
type link struct {
	Propagator
	observed     []cnf.Lit // that are not marked yet
	told         int       // how much of the trail the propagator has heard of
	assigned     []cnf.Lit
	conflict     []lit
	searching    bool
	wantsRestart bool
	lastProbe    lit
	// explanations lie end to end, each after its tag and its length.
	explanations []lit
}

// Attach joins a propagator to the solver, before the first Solve. The solver then cannot
// write a proof.
func (s *Solver) Attach(p Propagator) {
	if s.started || s.options.Proof != nil || s.options.Observer != nil || s.options.Method != Full {
		panic("cdcl: a propagator needs a fresh solver, with no proof, observer or other method")
	}
	s.link = &link{Propagator: p}
}

// WorkAlone keeps the solver to one core, so that its propagator is never copied.
func (s *Solver) WorkAlone() { s.options.Workers = 1 }

// attachCopy gives a helper a propagator of its own.
func (s *Solver) attachCopy(helper *Solver) {
	helper.declared = s.declared
	helper.Attach(s.link.Copy(helper))
	for v, state := range s.states {
		if state&observed != 0 {
			helper.Observe(s.numbering.dimacs(variable(v).lit()))
		}
	}
}

// Observe asks that the propagator hears of a literal's variable. It is never eliminated.
func (s *Solver) Observe(l cnf.Lit) {
	if s.link.observed = append(s.link.observed, l); s.link.searching {
		s.markObserved()
	}
}

func (s *Solver) markObserved() {
	s.numbering.mention(s.link.observed)
	s.grow()
	for _, d := range s.link.observed {
		l := s.numbering.lit(d)
		s.freeze(l)
		s.states[l.variable()] |= observed
	}
	s.link.observed = s.link.observed[:0]
}

// addInSearch is Add for the clauses that tie a new variable to its neighbours. Such a
// clause has two or three literals, and forces nothing yet.
func (s *Solver) addInSearch(clause []cnf.Lit) {
	lits := s.learnt[:0]
	for _, l := range clause {
		lits = append(lits, s.numbering.lit(l))
	}
	s.watch(s.store(lits, 0))
}

// Holds reports whether an observed literal is true.
func (s *Solver) Holds(l cnf.Lit) bool { return s.value(s.numbering.lit(l)) == isTrue }

// Position returns the place on the trail of a literal that is true.
func (s *Solver) Position(l cnf.Lit) int { return int(s.originOf(s.numbering.lit(l)).position) }

// Level returns how many decisions and assumptions are in force.
func (s *Solver) Level() int { return int(s.level()) }

// Imply makes an open, observed literal true.
func (s *Solver) Imply(l cnf.Lit, tag uint32) {
	s.assign(s.numbering.lit(l), unexplained, [2]lit{noLit, lit(tag)})
}

// Restart asks that the search starts again from the root, after the next decision.
func (s *Solver) Restart() { s.link.wantsRestart, s.nextTask = true, 0 }

// Spend counts a propagator's work, in ticks, and reports whether it may go on.
func (s *Solver) Spend(ticks int) bool {
	s.ticks += int64(ticks)
	s.stats.Propagations += int64(ticks) / ticksPerPropagation
	return s.ticks < s.nextPoll || !s.poll()
}

// ticksPerPropagation is about what it costs to propagate one literal through the clauses.
const ticksPerPropagation = 4

// propagateAll lets the clauses and the propagator take turns, until neither has more to say.
func (s *Solver) propagateAll() ref {
	for k := s.link; ; {
		if conflict := s.propagate(); conflict != noRef {
			return conflict
		}
		k.assigned = k.assigned[:0]
		for _, l := range s.trail[k.told:] {
			if *at(s.states, l.variable())&observed != 0 {
				k.assigned = append(k.assigned, s.numbering.dimacs(l))
			}
		}
		k.told = len(s.trail)
		if causes, ok := k.Propagate(k.assigned); !ok {
			return s.takeConflict(causes)
		}
		if k.told == len(s.trail) {
			return noRef
		}
	}
}

// takeConflict goes back to the level on which the conflict arose. The analysis counts on
// that, and a propagator may notice a conflict late.
func (s *Solver) takeConflict(causes []cnf.Lit) ref {
	k, level := s.link, uint32(0)
	k.conflict = k.conflict[:0]
	for _, cause := range causes {
		l := s.numbering.lit(cause).not()
		k.conflict, level = append(k.conflict, l), max(level, s.originOf(l).level)
	}
	s.backtrack(level)
	return explained
}

// explain is causes for a literal that the propagator has set.
func (s *Solver) explain(o *origin) []lit {
	k := s.link
	if o.reason == unexplained {
		causes := k.Explain(s.numbering.dimacs(s.trail[o.position]), uint32(o.partners[1]))
		k.explanations = append(k.explanations, o.partners[1], lit(len(causes)))
		o.reason, o.partners[1] = explained, lit(len(k.explanations))
		for _, cause := range causes {
			k.explanations = append(k.explanations, s.numbering.lit(cause).not())
		}
		s.ticks += int64(len(causes))
	}
	start := o.partners[1]
	return k.explanations[start : start+k.explanations[start-1]]
}

// undoPropagator follows an undo of the trail.
func (s *Solver) undoPropagator() {
	k := s.link
	k.told = min(k.told, len(s.trail))
	k.Backtrack(s.Level())
	if s.level() > 0 && len(k.explanations) < maxExplained {
		return
	}
	for _, l := range s.trail[s.settled:] {
		if o := s.originOf(l); o.reason == explained {
			o.reason, o.partners[1] = unexplained, k.explanations[o.partners[1]-2]
		}
	}
	k.explanations = k.explanations[:0]
}

// nextDecision is choose, with a propagator's say before it and after it.
func (s *Solver) nextDecision() lit {
	if s.link == nil {
		return s.choose()
	}
	d := s.link.Decide(false)
	if d == 0 {
		if l := s.choose(); l != noLit {
			return l
		}
		if d = s.link.Decide(true); d == 0 {
			return noLit
		}
	}
	return s.numbering.lit(d)
}
