package bounds

import (
	"slices"

	"github.com/clausal-sat/clausal/model"
)

// Enforce removes values with which the constraint cannot come out as wanted. It
// returns false if it finds that none are left. A second call may remove more.
func Enforce(s Store, constraint model.Constraint, wanted bool) bool {
	switch c := constraint.(type) {
	case model.Var:
		return enforceIn(s, c.Is(0), !wanted)
	case model.In:
		return enforceIn(s, c, wanted)
	case model.Not:
		return Enforce(s, c.Of, !wanted)
	case model.AnyOf:
		return enforceJunction(s, c.Options, wanted, wanted)
	case model.Or:
		return enforceJunction(s, c, wanted, wanted)
	case model.And:
		return enforceJunction(s, c, wanted, !wanted)
	case model.If:
		return enforceJunction(s, []model.Constraint{model.Not{Of: c.When}, c.Then}, wanted, wanted)
	case model.Iff:
		return enforceXor(s, !wanted, c.A, c.B)
	case model.Xor:
		return enforceXor(s, wanted, c...)
	case model.Linear:
		return enforceLinear(s, c, wanted)
	case model.Compare:
		return enforceCompare(s, c, wanted)
	case model.AllDifferent:
		return !wanted || enforceDistinct(s, model.Exprs(c.Vars))
	case model.DistinctSum:
		return !wanted || enforceDistinct(s, model.Exprs(c.Vars)) && restrict(s, model.Sum(model.Exprs(c.Vars)), model.Of(c.Total))
	case model.Distinct:
		return !wanted || enforceDistinct(s, c)
	case model.Table:
		return !wanted || enforceTable(s, c)
	case model.Circuit:
		return !wanted || enforceIndices(s, c.Next, c.First, len(c.Next))
	case model.Inverse:
		return !wanted || enforceIndices(s, c.A, c.FirstB, len(c.B)) && enforceIndices(s, c.B, c.FirstA, len(c.A))
	}
	return true
}

func enforceIn(s Store, c model.In, wanted bool) bool {
	if wanted {
		return s.Narrow(c.Var, c.Values)
	}
	return s.Narrow(c.Var, s.Domain(c.Var).Minus(c.Values))
}

// enforceIndices keeps each variable to count values, from first on.
func enforceIndices(s Store, vars []model.Var, first, count int) bool {
	return !slices.ContainsFunc(vars, func(v model.Var) bool { return !s.Narrow(v, Between(first, first+count-1)) })
}

// enforceJunction makes every part come out as wanted, or only some part.
func enforceJunction[C model.Constraint](s Store, parts []C, wanted, some bool) bool {
	if !some {
		return !slices.ContainsFunc(parts, func(part C) bool { return !Enforce(s, part, wanted) })
	}
	last := -1
	for i, part := range parts {
		if Judge(s, part) != verdict(!wanted, wanted) {
			if last >= 0 {
				return true
			}
			last = i
		}
	}
	return last >= 0 && Enforce(s, parts[last], wanted)
}

func enforceXor(s Store, odd bool, parts ...model.Constraint) bool {
	var open model.Constraint
	for _, part := range parts {
		switch v := Judge(s, part); {
		case v != Maybe:
			odd = odd != (v == Yes)
		case open != nil:
			return true
		default:
			open = part
		}
	}
	if open == nil {
		return !odd
	}
	return Enforce(s, open, odd)
}

func enforceLinear(s Store, c model.Linear, wanted bool) bool {
	allowed := point(c.Total)
	switch {
	case c.Op == model.AtMost && wanted:
		allowed.Low = -infinity
	case c.Op == model.AtMost:
		allowed = span(c.Total+1, infinity)
	case !wanted:
		return avoid(s, c)
	case len(c.Terms) == 2 && (!match(s, c.Terms[0], c.Terms[1], c.Total) || !match(s, c.Terms[1], c.Terms[0], c.Total)):
		return false
	}
	sum := ofTerms(s, c.Terms)
	if whole := sum.span(); whole.Low > allowed.High || whole.High < allowed.Low {
		return false
	}
	for _, term := range c.Terms {
		own := ofTerm(s, term)
		room := allowed.minus(sum.without(own))
		if (room.Low > own.Low || room.High < own.High) && !s.Narrow(term.Var, room.over(term.Coefficient)) {
			return false
		}
	}
	return true
}

// match carries the gaps of one term of an equation over to the other.
func match(s Store, to, from model.Term, total int) bool {
	if sign := to.Coefficient; sign == 1 || sign == -1 {
		if image, ok := Image(s.Domain(from.Var), -sign*from.Coefficient, sign*total); ok {
			return s.Narrow(to.Var, image)
		}
	}
	return true
}

// avoid keeps the last open term of a sum from making the total.
func avoid(s Store, c model.Linear) bool {
	sum := ofTerms(s, c.Terms)
	for _, term := range c.Terms {
		if own := ofTerm(s, term); !own.fixed() {
			room := point(c.Total).minus(sum.without(own))
			return !room.fixed() || room.Low%term.Coefficient != 0 || enforceIn(s, term.Var.Is(room.Low/term.Coefficient), false)
		}
	}
	return compare(sum.span(), model.Equal, point(c.Total)) != Yes
}

func enforceCompare(s Store, c model.Compare, wanted bool) bool {
	a, b := Of(s, c.A), Of(s, c.B)
	if !wanted {
		if a.Partial || b.Partial {
			return true
		}
		c.Op = Opposite(c.Op)
	}
	if a.Empty() || b.Empty() {
		return false
	}
	gap := 0
	if c.Op == model.Less || c.Op == model.Greater {
		gap = 1
	}
	switch c.Op {
	case model.Equal:
		return restrict(s, c.A, Values(s, c.B)) && restrict(s, c.B, Values(s, c.A))
	case model.NotEqual:
		return enforceDistinct(s, []model.Expr{c.A, c.B})
	case model.AtLeast, model.Greater:
		c.A, c.B, a, b = c.B, c.A, b, a
	case model.AtMost, model.Less:
	}
	return restrict(s, c.A, Between(a.Low, b.minus(point(gap)).High)) && restrict(s, c.B, Between(a.minus(point(-gap)).Low, b.High))
}

// enforceDistinct takes the value of each fixed part from the others.
func enforceDistinct(s Store, parts []model.Expr) bool {
	var taken []int
	var open []model.Expr
	for _, part := range parts {
		if span := Of(s, part); span.fixed() {
			taken = append(taken, span.Low)
		} else {
			open = append(open, part)
		}
	}
	gone := model.Among(taken...)
	return gone.Len() == len(taken) &&
		!slices.ContainsFunc(open, func(part model.Expr) bool { return !restrict(s, part, Values(s, part).Minus(gone)) })
}
