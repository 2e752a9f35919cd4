package bounds

import "github.com/clausal-sat/clausal/model"

// A Span holds every value that an expression can have.
type Span struct {
	Low, High int
	// Partial is set if the expression may have no value.
	Partial bool
}

// nowhere is the span of an expression that never has a value.
var nowhere = Span{1, 0, true}

// Empty reports whether the expression never has a value.
func (s Span) Empty() bool { return s.Low > s.High }

// Domain returns the span as a set.
func (s Span) Domain() model.Domain { return Between(s.Low, s.High) }

func (s Span) fixed() bool { return s.Low == s.High }

func (s Span) size() int { return max(-s.Low, s.High) }

func (s Span) hull(t Span) Span {
	if s.Empty() {
		s.Low, s.High = t.Low, t.High
	} else if !t.Empty() {
		s.Low, s.High = min(s.Low, t.Low), max(s.High, t.High)
	}
	s.Partial = s.Partial || t.Partial
	return s
}

// corners returns the span of a function that is monotone in each argument.
func corners(a, b Span, f func(x, y int) int) Span {
	if a.Empty() || b.Empty() {
		return nowhere
	}
	p, q, r, s := f(a.Low, b.Low), f(a.Low, b.High), f(a.High, b.Low), f(a.High, b.High)
	return Span{min(p, q, r, s), max(p, q, r, s), a.Partial || b.Partial}
}

func plus(x, y int) int     { return x + y }
func times(x, y int) int    { return x * y }
func least(x, y int) int    { return min(x, y) }
func greatest(x, y int) int { return max(x, y) }

// Of returns the span of an expression.
func Of(s Store, expr model.Expr) Span {
	switch e := expr.(type) {
	case model.Var:
		domain := s.Domain(e)
		return Span{Low: domain.Min(), High: domain.Max()}
	case model.Const:
		return Span{Low: int(e), High: int(e)}
	case model.Term:
		return ofTerm(s, e)
	case model.Sum:
		if len(e) == 0 {
			return Span{}
		}
		return fold(s, e, plus)
	case model.Product:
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
	domain := s.Domain(t.Var)
	a, b := t.Coefficient*domain.Min(), t.Coefficient*domain.Max()
	return Span{Low: min(a, b), High: max(a, b)}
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

func ofQuotient(a, b Span, truncate bool) Span {
	divide := Floor
	if truncate {
		divide = func(x, y int) int { return x / y }
	}
	span := corners(a, Span{Low: max(b.Low, 1), High: b.High}, divide).hull(corners(a, Span{Low: b.Low, High: min(b.High, -1)}, divide))
	span.Partial = a.Partial || b.Partial || b.Low <= 0 && 0 <= b.High
	return span
}

func ofRemainder(a, b Span, truncate bool) Span {
	span := ofQuotient(a, b, truncate)
	switch {
	case span.Empty():
	case span.fixed() && b.fixed():
		span.Low, span.High = a.Low-span.Low*b.Low, a.High-span.Low*b.Low
	case truncate || a.Low >= 0 && b.Low >= 0:
		span.Low, span.High = max(min(a.Low, 0), 1-b.size()), min(max(a.High, 0), b.size()-1)
	default:
		span.Low, span.High = min(0, b.Low+1), max(0, b.High-1)
	}
	return span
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
