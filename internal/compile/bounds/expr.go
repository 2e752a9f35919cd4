package bounds

import "github.com/clausal-sat/clausal/model"

// Of returns the span of an expression.
func Of(s Store, expr model.Expr) Span {
	switch e := expr.(type) {
	case model.Var:
		return spanOf(s.Domain(e))
	case model.Const:
		return point(int(e))
	case model.Term:
		return ofTerm(s, e)
	case model.Sum:
		return ofSum(s, e)
	case model.Product:
		if isSquare(e) {
			size := Of(s, model.Abs{Of: e.A})
			return corners(size, size, times)
		}
		return corners(Of(s, e.A), Of(s, e.B), times)
	case model.Quotient:
		return ofQuotient(Of(s, e.A), Of(s, e.B), e.Truncate)
	case model.Remainder:
		return ofRemainder(Of(s, e.A), Of(s, e.B), e.Truncate)
	case model.Min:
		return fold(s, e, least)
	case model.Max:
		return fold(s, e, greatest)
	case model.Abs:
		of := Of(s, e.Of)
		if of.Empty() {
			return nowhere
		}
		return Span{max(0, of.Low, -of.High), of.size(), of.Partial}
	case model.Element:
		return ofElement(s, e)
	case model.Truth:
		return [...]Span{No: {}, Maybe: {High: 1}, Yes: {Low: 1, High: 1}}[Judge(s, e.Of)]
	}
	panic("bounds: an expression of an unknown kind")
}

func ofTerm(s Store, t model.Term) Span {
	own := spanOf(s.Domain(t.Var))
	a, b := times(t.Coefficient, own.Low), times(t.Coefficient, own.High)
	return span(min(a, b), max(a, b))
}

func ofSum(s Store, parts model.Sum) Span {
	var sum total
	partial := false
	for _, part := range parts {
		own := Of(s, part)
		if own.Empty() {
			return nowhere
		}
		sum.add(own)
		partial = partial || own.Partial
	}
	whole := sum.span()
	whole.Partial = partial
	return whole
}

func isSquare(e model.Product) bool {
	v, isVar := e.A.(model.Var)
	return isVar && e.B == model.Expr(v)
}

func fold(s Store, parts []model.Expr, f func(x, y int) int) Span {
	if len(parts) == 0 {
		return nowhere
	}
	span := Of(s, parts[0])
	for _, part := range parts[1:] {
		span = corners(span, Of(s, part), f)
	}
	return span
}

func ofQuotient(a, b Span, truncated bool) Span {
	divide := floor
	if truncated {
		divide = truncate
	}
	span := corners(a, Span{Low: max(b.Low, 1), High: b.High}, divide).hull(corners(a, Span{Low: b.Low, High: min(b.High, -1)}, divide))
	span.Partial = a.Partial || b.Partial || b.Low <= 0 && 0 <= b.High
	return span
}

func ofRemainder(a, b Span, truncated bool) Span {
	span := ofQuotient(a, b, truncated)
	switch {
	case span.Empty():
	case span.fixed() && b.fixed():
		span.Low, span.High = a.Low-span.Low*b.Low, a.High-span.Low*b.Low
	case truncated || a.Low >= 0 && b.Low >= 0:
		span.Low, span.High = max(min(a.Low, 0), -below(b.size())), min(max(a.High, 0), below(b.size()))
	default:
		span.Low, span.High = min(0, -below(-b.Low)), max(0, below(b.High))
	}
	return span
}

// below returns the greatest number that is less than an upper bound.
func below(high int) int {
	if high == infinity {
		return infinity
	}
	return high - 1
}

func ofElement(s Store, e model.Element) Span {
	index := Of(s, e.Index)
	span := Span{1, 0, index.Partial || index.Low < e.First || index.High >= e.First+len(e.Of)}
	for i := range indices(s, e).Values() {
		span = span.hull(Of(s, e.Of[i-e.First]))
	}
	return span
}

// indices returns the values of the index that name an entry.
func indices(s Store, e model.Element) model.Domain {
	return Values(s, e.Index).Intersect(Between(e.First, e.First+len(e.Of)-1))
}

// Values is Of with the gaps left out, where those are cheap to find.
func Values(s Store, expr model.Expr) model.Domain {
	switch e := expr.(type) {
	case model.Var:
		return s.Domain(e)
	case model.Element:
		var entries []model.Domain
		for i := range indices(s, e).Values() {
			entries = append(entries, Values(s, e.Of[i-e.First]))
		}
		return model.Domain{}.Union(entries...)
	}
	return Of(s, expr).Domain()
}
