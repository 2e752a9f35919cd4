package propagate

import (
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/bitset"
	"github.com/clausal-sat/clausal/internal/compile/bounds"
	"github.com/clausal-sat/clausal/model"
)

// A nested filter serves every constraint that has no filter of its own. It reasons
// on bounds, and once few cases are left it tries them all, which is exact.
type nested struct {
	constraint model.Constraint
	vars       []model.Var // each once
}

// The most cases that are tried in the inner loop of a search, and for a hint.
const (
	maxCasesInSearch = 100
	maxCasesInRevise = 100_000
)

func newNested(c model.Constraint) *nested {
	return &nested{c, slices.Compact(slices.Sorted(slices.Values(c.Scope())))}
}

func (*nested) stages() uint                         { return 1 << Rules }
func (n *nested) run(p *Propagator, _ Stage) outcome { return n.filter(p, maxCasesInSearch) }
func (n *nested) revise(p *Propagator) bool          { return n.filter(p, maxCasesInRevise) != failed }

func (n *nested) filter(p *Propagator, maxCases int) outcome {
	cases := 1
	for _, v := range n.vars {
		cases = min(cases*p.Domain(v).Len(), maxCases+1)
	}
	switch {
	case cases == 0:
		return failed
	case cases > maxCases:
		return unsure.provided(bounds.Enforce(p, n.constraint, true))
	}
	return settled.provided(n.tryAll(p))
}

// tryAll keeps the values that are in some case where the constraint holds.
func (n *nested) tryAll(p *Propagator) bool {
	if len(p.scratch.values) < len(p.sets) {
		p.scratch.values = make(model.Assignment, len(p.sets))
	}
	p.scratch.used = resized(p.scratch.used, len(n.vars))
	if !n.try(p, 0, false) {
		return false
	}
	for i, v := range n.vars {
		p.Keep(v, p.scratch.used[i])
	}
	return true
}

// try goes through the cases of the variables from i on, and reports whether the
// constraint holds in one. A case can be skipped if each of its values has support
// from an earlier case, and supported says that this is so for the variables before i.
func (n *nested) try(p *Propagator, i int, supported bool) (holds bool) {
	if i == len(n.vars) {
		return !supported && n.constraint.Holds(p.scratch.values)
	}
	v, used := n.vars[i], p.scratch.used
	for rest := p.sets[v]; rest != 0; rest &= rest - 1 {
		bit := rest & -rest
		p.scratch.values[v] = p.origins[v] + bitset.Lowest(rest)
		if n.try(p, i+1, (i == 0 || supported || holds) && used[i]&bit != 0) {
			used[i] |= bit
			holds = true
		}
	}
	return holds
}
