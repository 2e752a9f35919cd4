package bounds

import (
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
	low, high := allowed.Min(), allowed.Max()
	switch e := expr.(type) {
	case model.Term:
		return e.Coefficient == 0 || s.Narrow(e.Var, divided(low, high, e.Coefficient))
	case model.Sum:
		return restrictSum(s, e, allowed)
	case model.Product:
		return restrictFactor(s, e.A, Of(s, e.B), low, high) && restrictFactor(s, e.B, Of(s, e.A), low, high)
	case model.Quotient:
		return nonZero(s, e.B) && defined(s, e.A)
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
	if allowed.Len() > 1 || !b.fixed() || step < 2 || (a.High-a.Low)/step > maxGaps {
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
	sum := Of(s, parts)
	for _, part := range parts {
		own := Of(s, part)
		if own.Empty() {
			return false
		}
		restLow, restHigh := sum.Low-own.Low, sum.High-own.High
		room := Between(allowed.Min()-restHigh, allowed.Max()-restLow)
		if restLow == restHigh { // the gaps carry over to the last open part
			if image, ok := Image(allowed, 1, -restLow); ok {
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
func restrictFactor(s Store, factor model.Expr, other Span, low, high int) bool {
	if other.Low <= 0 && 0 <= other.High && low <= 0 && 0 <= high {
		return true // the other may be 0, and then any value will do
	}
	product := Span{Low: low, High: high}
	var room model.Domain
	for _, divisor := range []Span{{Low: max(other.Low, 1), High: other.High}, {Low: other.Low, High: min(other.High, -1)}} {
		room = room.Union(Between(corners(product, divisor, Ceil).Low, corners(product, divisor, Floor).High))
	}
	return restrict(s, factor, room)
}

func restrictElement(s Store, e model.Element, allowed model.Domain) bool {
	fitting := indices(s, e).Filter(func(i int) bool { return Values(s, e.Of[i-e.First]).Intersect(allowed) != model.Domain{} })
	return restrict(s, e.Index, fitting) && (fitting.Len() != 1 || restrict(s, e.Of[fitting.Min()-e.First], allowed))
}
