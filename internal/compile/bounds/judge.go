package bounds

import "github.com/clausal-sat/clausal/model"

// A Verdict says whether a constraint holds for all the values that are left.
type Verdict int

// The verdicts, in an order that makes "and" the least and "or" the greatest.
const (
	No Verdict = iota
	Maybe
	Yes
)

func (v Verdict) not() Verdict { return Yes - v }

func verdict(yes, no bool) Verdict {
	switch {
	case no:
		return No
	case yes:
		return Yes
	}
	return Maybe
}

// Judge returns Yes or No only if that is certain.
func Judge(s Store, constraint model.Constraint) Verdict {
	switch c := constraint.(type) {
	case model.Var:
		return judgeIn(s, c.Is(0)).not()
	case model.In:
		return judgeIn(s, c)
	case model.Not:
		return Judge(s, c.Of).not()
	case model.AnyOf:
		some := No
		for _, option := range c.Options {
			some = max(some, judgeIn(s, option))
		}
		return some
	case model.Or:
		some := No
		for _, part := range c {
			some = max(some, Judge(s, part))
		}
		return some
	case model.And:
		every := Yes
		for _, part := range c {
			every = min(every, Judge(s, part))
		}
		return every
	case model.If:
		return max(Judge(s, c.When).not(), Judge(s, c.Then))
	case model.Iff:
		return judgeXor(s, c.A, c.B).not()
	case model.Xor:
		return judgeXor(s, c...)
	case model.Linear:
		return compare(ofTerms(s, c.Terms).span(), c.Op, point(c.Total))
	case model.Compare:
		if v, isVar := c.A.(model.Var); isVar && c.B == model.Expr(v) { // spans cannot see that the two move together
			return compare(Span{}, c.Op, Span{})
		}
		return compare(Of(s, c.A), c.Op, Of(s, c.B))
	}
	return Maybe
}

func judgeIn(s Store, c model.In) Verdict {
	domain := s.Domain(c.Var)
	common := domain.Intersect(c.Values)
	return verdict(common == domain, common == model.Domain{})
}

func judgeXor(s Store, parts ...model.Constraint) Verdict {
	odd := No
	for _, part := range parts {
		switch Judge(s, part) {
		case Maybe:
			return Maybe
		case Yes:
			odd = odd.not()
		case No:
		}
	}
	return odd
}

func ofTerms(s Store, terms []model.Term) (sum total) {
	for _, term := range terms {
		sum.add(ofTerm(s, term))
	}
	return sum
}

func compare(a Span, op model.Op, b Span) Verdict {
	if a.Empty() || b.Empty() {
		return No
	}
	var v Verdict
	switch op {
	case model.Equal:
		v = verdict(a.fixed() && b.fixed(), a.High < b.Low || b.High < a.Low)
	case model.AtMost:
		v = verdict(a.High <= b.Low, a.Low > b.High)
	case model.AtLeast:
		v = verdict(a.Low >= b.High, a.High < b.Low)
	default:
		a.Partial, b.Partial, v = false, false, verdict(!a.Partial && !b.Partial, false)
		return min(v, compare(a, Opposite(op), b).not())
	}
	return min(v, verdict(!a.Partial && !b.Partial, false))
}

// Opposite returns the comparison that holds of two numbers when op does not.
func Opposite(op model.Op) model.Op {
	return [...]model.Op{
		model.Equal: model.NotEqual, model.NotEqual: model.Equal,
		model.AtMost: model.Greater, model.Greater: model.AtMost,
		model.AtLeast: model.Less, model.Less: model.AtLeast,
	}[op]
}
