package integer

import (
	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/bounds"
	"github.com/clausal-sat/clausal/internal/compile/emit"
)

// An alias is a way to have no Booleans of one's own. The integer is scale*source + offset,
// or else is 1 exactly when a condition holds.
type alias struct {
	source        *Integer
	scale, offset int

	condition func() cnf.Lit
	origin    emit.Origin // of the condition's clauses
	started   bool
}

func (x *Integer) isScaled() bool { return x.alias != nil && x.alias.source != nil }

// Source returns the integer that x is a multiple of, or nil.
func (x *Integer) Source() (source *Integer, scale, offset int) {
	if x.alias == nil {
		return nil, 0, 0
	}
	return x.alias.source, x.alias.scale, x.alias.offset
}

// AliasMultiple makes x stand for scale*source + offset, if x has no Booleans yet and those
// are just its values. It reports whether it did.
func (x *Integer) AliasMultiple(source *Integer, scale, offset int) bool {
	if x.HasView() || x.Values.Len() < 2 || source == x || !source.FitsOrder() {
		return false
	}
	for s := source; s.isScaled(); s = s.alias.source {
		if s.alias.source == x {
			return false
		}
	}
	if image, ok := bounds.Image(source.Values, scale, offset); !ok || image != x.Values {
		return false
	}
	if source.Var < 0 { // a literal, which a sum could not tell from another
		x.order = source.order.Mapped(scale, offset)
	} else {
		x.alias = &alias{source: source, scale: scale, offset: offset}
	}
	return true
}

// AliasCondition makes x, which has the values 0 and 1 and no Booleans yet, stand for a
// condition. That is encoded when its literal is first needed.
func (x *Integer) AliasCondition(origin emit.Origin, condition func() cnf.Lit) {
	x.alias = &alias{condition: condition, origin: origin}
}

func (x *Integer) adoptCondition() {
	w := x.views.w
	x.alias.started = true
	w.Within(x.alias.origin, func() {
		lit := x.alias.condition()
		if x.hasOrder() { // the condition led back to x, which got a Boolean on the way
			w.Same(x.order.Rungs[1], lit)
		} else {
			x.order = ladderOf(lit)
		}
	})
}
