package flatzinc

import (
	"maps"
	"slices"

	"github.com/clausal-sat/clausal/model"
)

// findings are the values that some variables are known to keep to.
type findings map[model.Var]model.Domain

func (f findings) variables() []model.Var { return slices.Sorted(maps.Keys(f)) }

func (f *findings) add(v model.Var, values model.Domain) {
	if old, known := (*f)[v]; known {
		values = values.Intersect(old)
	} else if *f == nil {
		*f = findings{}
	}
	(*f)[v] = values
}

// note keeps a span only for a variable that began loose. Later stages tighten the others.
func (b *bounder) note(f *findings, v model.Var, s span) {
	if _, loose := b.readers[v]; loose {
		f.add(v, s.domain())
	}
}

// implied returns what follows if c has the given truth value.
func (b *bounder) implied(c model.Constraint, truth bool) (f findings) {
	switch c := c.(type) {
	case model.Var:
		if b.steps--; b.steps > 0 && truth {
			return b.implied(b.definitions[c][0], true)
		} else if b.steps > 0 {
			return b.implied(b.definitions[c][1], true)
		}
	case model.Not:
		return b.implied(c.Of, !truth)
	case model.And:
		return b.joined(c, truth, truth)
	case model.Or:
		return b.joined(c, truth, !truth)
	case model.If:
		return b.implied(model.Or{model.Not{Of: c.When}, c.Then}, truth)
	case model.Iff:
		if v, ok := c.A.(model.Var); ok && b.drafts[v].domain.Len() == 1 {
			return b.implied(c.B, truth == b.drafts[v].domain.Has(1))
		}
	case model.In:
		if truth {
			f.add(c.Var, c.Values)
		} else {
			f.add(c.Var, b.drafts[c.Var].domain.Minus(c.Values))
		}
	case model.Linear:
		b.confineSum(&f, c, truth)
	default:
		if truth {
			b.confineOther(&f, c)
		}
	}
	return f
}

// joined returns what follows if all of the parts have the truth value, or else if one has.
func (b *bounder) joined(parts []model.Constraint, truth, all bool) (f findings) {
	for i, part := range parts {
		found := b.implied(part, truth)
		if all || i == 0 {
			for v, values := range found {
				f.add(v, values)
			}
		} else {
			maps.DeleteFunc(f, func(v model.Var, _ model.Domain) bool { _, ok := found[v]; return !ok })
			for v, values := range f {
				f[v] = values.Union(found[v])
			}
		}
		if !all && len(f) == 0 {
			break
		}
	}
	return f
}

// confineSum bounds each term by what the others leave of the total.
func (b *bounder) confineSum(f *findings, c model.Linear, truth bool) {
	left := spanOf(c.Total, c.Total)
	switch {
	case c.Op == model.AtMost && truth:
		left.low = everything.low
	case c.Op == model.AtMost:
		left = between(left.low+1, everything.high)
	case !truth:
		return
	}
	after := make([]span, len(c.Terms)+1)
	for i, term := range slices.Backward(c.Terms) {
		after[i] = after[i+1].plus(b.spanOf(term))
	}
	for i, term := range c.Terms {
		if term.Coefficient != 0 {
			b.note(f, term.Var, left.plus(after[i+1].negated()).over(term.Coefficient))
		}
		left = left.plus(b.spanOf(term).negated())
	}
}

func (b *bounder) confineOther(f *findings, c model.Constraint) {
	all := func(vars []model.Var, first, count int) {
		for _, v := range vars {
			b.note(f, v, spanOf(first, first+count-1))
		}
	}
	switch c := c.(type) {
	case model.Compare: // the builtins make only equations of this type
		b.confine(f, c.A, b.spanOf(c.B))
		b.confine(f, c.B, b.spanOf(c.A))
	case model.Circuit:
		all(c.Next, c.First, len(c.Next))
	case model.Inverse:
		all(c.A, c.FirstB, len(c.B))
		all(c.B, c.FirstA, len(c.A))
	case model.Table:
		for i, v := range c.Vars {
			if column := each(c.Rows, func(row []int) int { return row[i] }); len(column) > 0 {
				b.note(f, v, spanOf(slices.Min(column), slices.Max(column)))
			} else {
				b.note(f, v, spanOf(1, 0))
			}
		}
	}
}

// confine bounds the operands of an expression whose value lies in s.
func (b *bounder) confine(f *findings, e model.Expr, s span) {
	switch e := e.(type) {
	case model.Var:
		b.note(f, e, s)
	case model.Abs:
		b.confine(f, e.Of, span{-s.high, s.high})
	case model.Min:
		for _, part := range e {
			b.confine(f, part, span{s.low, everything.high})
		}
	case model.Max:
		for _, part := range e {
			b.confine(f, part, span{everything.low, s.high})
		}
	case model.Element:
		b.confine(f, e.Index, spanOf(e.First, e.First+len(e.Of)-1))
	case model.Product:
		for _, pair := range [][2]model.Expr{{e.A, e.B}, {e.B, e.A}} {
			if _, isVar := e.A.(model.Var); !s.hasZero() || !b.spanOf(pair[1]).hasZero() || isVar && e.A == e.B {
				b.confine(f, pair[0], s.symmetric())
			}
		}
	case model.Quotient:
		b.confine(f, e.A, s.plus(span{-1, 1}).times(b.spanOf(e.B)).symmetric())
	}
}

// spanOf returns a span that holds every value of the expression.
func (b *bounder) spanOf(e model.Expr) span {
	switch e := e.(type) {
	case model.Var:
		return b.read(e)
	case model.Const:
		return spanOf(int(e), int(e))
	case model.Term:
		return b.read(e.Var).times(spanOf(e.Coefficient, e.Coefficient))
	case model.Sum: // the builtins make only counts of this type
		return spanOf(0, len(e))
	case model.Product:
		return b.spanOf(e.A).times(b.spanOf(e.B))
	case model.Quotient:
		return b.spanOf(e.A).symmetric()
	case model.Remainder:
		return b.spanOf(e.A).hull(span{}).meet(b.spanOf(e.B).symmetric())
	case model.Abs:
		return span{0, b.spanOf(e.Of).symmetric().high}
	case model.Min:
		return b.fold(e, func(s, t span) span { return span{min(s.low, t.low), min(s.high, t.high)} })
	case model.Max:
		return b.fold(e, func(s, t span) span { return span{max(s.low, t.low), max(s.high, t.high)} })
	case model.Element:
		return b.fold(e.Of, span.hull)
	}
	return everything
}

func (b *bounder) fold(parts []model.Expr, join func(s, t span) span) (s span) {
	for i, part := range parts {
		if next := b.spanOf(part); i == 0 {
			s = next
		} else {
			s = join(s, next)
		}
	}
	return s
}
