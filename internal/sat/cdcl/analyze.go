package cdcl

// Learning from a conflict (Marques-Silva and Sakallah, "GRASP", 1996). The false
// clause is resolved with the reasons of its literals, newest first, until only
// one literal of the current level is left: the first unique implication point,
// or UIP. The result is false too, and after a jump back it forces the UIP the
// other way.

// A mark is what the analysis has found out about a variable.
type mark uint8

const (
	seen    mark = 1 << iota // took part in the conflict
	implied                  // is in the learnt clause, or follows from its literals
	needed                   // does not follow from them
	pending                  // is yet to be resolved away in shrink.go
)

// analyze leaves in s.learnt the clause to learn from a conflict above the root,
// with the UIP first. It lists the variables that it met in s.marked, and the
// clause's other levels in s.spanned.
func (s *Solver) analyze(conflict ref) {
	s.learnt = append(s.learnt[:0], noLit)
	current, marks := s.level(), s.marks
	open := 0 // literals of the current level that are not resolved yet
	for lits, i := s.conflicting(conflict), len(s.trail); ; {
		for _, l := range lits {
			v := l.variable()
			if *at(marks, v) != 0 {
				continue
			}
			o := at(s.origins, v)
			if o.level == 0 {
				continue
			}
			*at(marks, v) = seen
			s.marked = append(s.marked, v)
			if o.level == current {
				open++
			} else {
				s.include(l, o)
			}
		}
		for i--; *at(marks, s.trail[i].variable()) == 0; {
			i--
		}
		if open--; open == 0 {
			s.learnt[0] = s.trail[i].not()
			return
		}
		o := s.originOf(s.trail[i])
		if o.partners[0] == noLit && o.reason < explained {
			s.noteUse(o.reason)
		}
		lits = s.causes(o)
	}
}

// conflicting returns the false literals of a conflict.
func (s *Solver) conflicting(conflict ref) []lit {
	if conflict == explained {
		return s.link.conflict
	}
	s.noteUse(conflict)
	return s.lits(conflict)
}

// include puts a literal of an earlier level in the learnt clause.
func (s *Solver) include(l lit, o *origin) {
	s.learnt = append(s.learnt, l)
	*at(s.marks, l.variable()) |= implied
	level := at(s.levels, o.level)
	if level.count == 0 {
		s.spanned = append(s.spanned, o.level)
		level.earliest = o.position
	}
	level.count++
	level.earliest = min(level.earliest, o.position)
}

// clearMarks ends an analysis.
func (s *Solver) clearMarks() {
	for _, v := range s.marked {
		*at(s.marks, v) = 0
	}
	for _, level := range s.spanned {
		s.levels[level].count = 0
	}
	s.marked, s.spanned = s.marked[:0], s.spanned[:0]
}

// learn stores s.learnt, jumps back to the first level at which it is a unit,
// and makes the UIP true there.
func (s *Solver) learn(conflict ref, glue int) {
	lits, target := s.learnt, uint32(0)
	for i := 1; i < len(lits); i++ {
		if level := s.originOf(lits[i]).level; level > target {
			target = level
			lits[1], lits[i] = lits[i], lits[1] // the last to turn false is the one to watch
		}
	}
	c := s.store(lits, s.proveByTrail(lits, conflict))
	s.markLearnt(c, glue)
	s.watch(c)
	if s.options.Observer != nil {
		s.reportLearnt(c, target)
	}
	s.backtrack(target)
	s.assign(lits[0], c, [2]lit{})
}
