package lazy

import (
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/sat/cdcl"
)

// This file gives each helper of the solver's portfolio a store of its own. All that the
// search never changes is shared. A helper follows no order, so that it looks elsewhere.

// A copier is a propagator that writes to its own fields, and so cannot be shared.
type copier interface{ copy() Propagator }

func (l link) Copy(helper *cdcl.Solver) cdcl.Propagator {
	s := &Store{
		solver: helper, wakes: l.wakes, domains: l.domains,
		min: slices.Clone(l.min), rootMin: slices.Clone(l.rootMin), latest: slices.Clone(l.latest),
		rungs:     lists.Map(l.rungs, slices.Clone),
		meanings:  meanings{slices.Clone(l.meanings.first), slices.Clone(l.meanings.all)},
		agenda:    agenda{rules: slices.Clone(l.rules), triggers: slices.Clone(l.triggers)},
		loopCheck: loopCheck{rises: slices.Clone(l.rises), clock: l.clock},
	}
	s.reason = Reason{store: s, cursors: make([]int32, len(s.min))}
	s.resetLoopCheck()
	for i, r := range s.rules {
		if p, ok := r.Propagator.(copier); ok {
			s.rules[i].Propagator = p.copy()
		}
		s.triggers[i].scheduled = false
		s.schedule(int32(i))
	}
	return link{s}
}

func (l link) Adopt(copied cdcl.Propagator) func(cnf.Lit) bool {
	l.solution = copied.(link).solution
	return func(lit cnf.Lit) bool {
		m := l.meanings.all[l.meanings.first[lists.Slot(lit)]-1]
		return l.Value(m.x) >= m.bound
	}
}
