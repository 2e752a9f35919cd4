package bounds

import (
	"math"
	"slices"

	"github.com/clausal-sat/clausal/model"
)

// restrict removes values with which the expression has none of the allowed ones.
// It returns false if it finds that none are left.
func restrict(s Store, expr model.Expr, allowed model.Domain) bool {
	if v, ok := expr.(model.Var); ok {
		return s.Narrow(v, allowed)
	}
	if allowed = allowed.Intersect(Of(s, expr).Domain()); allowed == (model.Domain{}) {
		return false
	}
	room := spanOf(allowed)
	low, high := room.Low, room.High
	switch e := expr.(type) {
	case model.Term:
		return e.Coefficient == 0 || s.Narrow(e.Var, room.over(e.Coefficient))
	case model.Sum:
		return restrictSum(s, e, allowed)
	case model.Product:
		if isSquare(e) && high < infinity && !restrict(s, e.A, Between(-root(high), root(high))) {
			return false
		}
		return restrictFactor(s, e.A, Of(s, e.B), room) && restrictFactor(s, e.B, Of(s, e.A), room)
	case model.Quotient:
		most := times(room.size()+1, Of(s, e.B).size())
		return nonZero(s, e.B) && restrict(s, e.A, Between(-most, most))
	case model.Remainder:
		return nonZero(s, e.B) && defined(s, e.A) && restrictDividend(s, e, allowed)
	case model.Min:
		return restrictEach(s, e, Between(low, model.MaxValue))
	case model.Max:
		return restrictEach(s, e, Between(-model.MaxValue, high))
	case model.Abs:
		return restrict(s, e.Of, Between(low, high).Union(Between(-high, -low)))
	case model.Element:
		return restrictElement(s, e, allowed)
	case model.Truth:
		return low != high || Enforce(s, e.Of, low == 1)
	}
	return true
}

// root returns the greatest integer whose square is at most n, which is not negative.
func root(n int) int {
	r := int(math.Sqrt(float64(n))) + 1 // rounding may have put it one too low
	for r*r > n {
		r--
	}
	return r
}

// defined removes values with which the expression has none, such as an index out of range.
func defined(s Store, e model.Expr) bool {
	span := Of(s, e)
	return !span.Partial || restrict(s, e, span.Domain())
}

func nonZero(s Store, e model.Expr) bool { return restrict(s, e, Values(s, e).Minus(model.Of(0))) }

// restrictDividend keeps the values that leave the one allowed remainder of a fixed divisor.
func restrictDividend(s Store, e model.Remainder, allowed model.Domain) bool {
	a, b := Of(s, e.A), Of(s, e.B)
	const maxGaps = 1000 // more would cost every later step more than they tell it
	step := b.size()
	if allowed.Len() > 1 || !b.fixed() || !a.finite() || step < 2 || (a.High-a.Low)/step > maxGaps {
		return true
	}
	var values []int
	for value := allowed.Min() + step*Ceil(a.Low-allowed.Min(), step); value <= a.High; value += step {
		values = append(values, value)
	}
	return restrict(s, e.A, model.Among(values...))
}

func restrictEach(s Store, parts []model.Expr, allowed model.Domain) bool {
	return !slices.ContainsFunc(parts, func(part model.Expr) bool { return !restrict(s, part, allowed) })
}

func restrictSum(s Store, parts model.Sum, allowed model.Domain) bool {
	var sum total
	for _, part := range parts {
		sum.add(Of(s, part))
	}
	for _, part := range parts {
		own := Of(s, part)
		if own.Empty() {
			return false
		}
		rest := sum.without(own)
		room := spanOf(allowed).minus(rest).Domain()
		if rest.fixed() { // the gaps carry over to the last open part
			if image, ok := Image(allowed, 1, -rest.Low); ok {
				room = image
			}
		}
		if span := own.Domain(); (own.Partial || span.Intersect(room) != span) && !restrict(s, part, room) {
			return false
		}
	}
	return true
}

// restrictFactor divides the bounds of a product by those of the other factor.
func restrictFactor(s Store, factor model.Expr, other, product Span) bool {
	if other.Low <= 0 && 0 <= other.High && product.Low <= 0 && 0 <= product.High {
		return true // the other may be 0, and then any value will do
	}
	var room model.Domain
	for _, divisor := range []Span{{Low: max(other.Low, 1), High: other.High}, {Low: other.Low, High: min(other.High, -1)}} {
		room = room.Union(Between(corners(product, divisor, ceil).Low, corners(product, divisor, floor).High))
	}
	return restrict(s, factor, room)
}

func restrictElement(s Store, e model.Element, allowed model.Domain) bool {
	fitting := indices(s, e).Filter(func(i int) bool { return Values(s, e.Of[i-e.First]).Intersect(allowed) != model.Domain{} })
	return restrict(s, e.Index, fitting) && (fitting.Len() != 1 || restrict(s, e.Of[fitting.Min()-e.First], allowed))
}
