package integer

import (
	"iter"
	"maps"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/emit"
	"github.com/clausal-sat/clausal/model"
)

// This file is for a formula whose large rules are left to propagators. Those work on the
// bounds of integers, and meet the clauses at the literals that say "at least this". An
// integer with few values has them all, in its ladder. A wider one is unspelled: it has only
// the marks that its rules have asked for, and the search adds more as it needs them.

// Hold says that a propagator reads x, and returns its variable.
func (x *Integer) Hold() model.Var {
	x.isHeld = true
	return x.Var
}

// DirectView returns the literals of the direct view that exist so far.
func (x *Integer) DirectView() []cnf.Lit { return x.direct }

// HoldLit returns a Boolean variable that stands for the literal, for a propagator to read.
func (vs *Views) HoldLit(lit cnf.Lit) model.Var {
	v, ok := vs.ofLits[lit]
	if !ok {
		if vs.ofLits == nil {
			vs.ofLits = map[cnf.Lit]model.Var{}
		}
		v = vs.Model.NewHelperBool("")
		vs.ofLits[lit], vs.Of(v).order = v, ladderOf(lit)
	}
	return v
}

// ReuseBools makes HoldLit return the model's own Booleans, and not a helper for each. It is
// for a model with very many. Call it once they are numbered.
func (vs *Views) ReuseBools() {
	vs.ofLits = make(map[cnf.Lit]model.Var, len(vs.Map))
	for v := range model.Var(len(vs.Map)) {
		if vs.Model.IsBool(v) && vs.isOneRung(v) {
			vs.ofLits[vs.Map[v].Code.Lits[0]] = v
		}
	}
}

// HeldInBinary yields the integers that a propagator reads, and that some other rule has
// given bits. The caller ties those to the integer.
func (vs *Views) HeldInBinary() iter.Seq[*Integer] {
	return func(yield func(*Integer) bool) {
		for _, x := range vs.integers {
			if x != nil && x.isHeld && x.bits != nil && !x.FitsOrder() && !yield(x) {
				return
			}
		}
	}
}

// settleForSearch gives x its ladder, or leaves it unspelled.
func (x *Integer) settleForSearch() {
	switch {
	case x.hasOrder() || x.Values.Len() == 1:
	case x.FitsOrder() || x.Values.Len() == 2 || x.alias != nil || x.hasDenseMarks():
		if x.isHeld || !x.FitsOrder() {
			x.Order()
		}
	case x.bits == nil:
		x.isUnspelled = true
		x.own(x.chainMarks)
	default:
		x.isUnspelled = x.isHeld
	}
}

func (x *Integer) chainMarks() {
	lower := emit.True
	for _, value := range slices.Sorted(maps.Keys(x.marks)) {
		x.views.w.Clause(-x.marks[value], lower)
		lower = x.marks[value]
	}
}

// Unspelled yields the variables whose values only the search knows.
func (vs *Views) Unspelled() iter.Seq[model.Var] {
	return func(yield func(model.Var) bool) {
		for _, x := range vs.integers {
			if x != nil && x.isUnspelled && !yield(x.Var) {
				return
			}
		}
	}
}

// Rungs returns the literals of a held or unspelled variable, and the value that each says
// it reaches.
func (vs *Views) Rungs(v model.Var) (values []int, lits []cnf.Lit) {
	x := vs.Of(v)
	if x.hasOrder() {
		return x.order.Values[1:], x.order.Rungs[1:len(x.order.Values)]
	}
	values = slices.Sorted(maps.Keys(x.marks))
	for _, value := range values {
		lits = append(lits, x.marks[value])
	}
	return values, lits
}

// Shed forgets the encoder's own helpers, the integers that Of can make again, and which
// literals are in which groups.
func (vs *Views) Shed() {
	vs.integers = slices.Clone(vs.integers[:min(len(vs.integers), len(vs.Map))])
	for v := range vs.integers {
		if vs.isOneRung(model.Var(v)) {
			vs.integers[v] = nil
		}
	}
	vs.ofLits, vs.Groups.of = nil, nil
}
