package encode

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/bounds"
	"github.com/clausal-sat/clausal/model"
)

// A form is an expression multiplied out: a weighted sum, and a constant.
type form struct {
	terms    []term
	constant int
}

// A term is a multiple of an integer, or if x is nil of a literal that counts as 0 or 1.
type term struct {
	weight int
	x      *integer
	lit    cnf.Lit
}

// id tells terms apart, and puts the literals first.
func (t term) id() int64 {
	if t.x == nil {
		return int64(t.lit)
	}
	return int64(always) + int64(t.x.v)
}

func (t term) values() model.Domain {
	if t.x == nil {
		return model.Range(0, 1)
	}
	return t.x.values
}

func (t term) span() (low, high int) {
	a, b := t.weight*t.values().Min(), t.weight*t.values().Max()
	return min(a, b), max(a, b)
}

func (f form) span() (low, high int) {
	low, high = f.constant, f.constant
	for _, t := range f.terms {
		least, most := t.span()
		low, high = low+least, high+most
	}
	return low, high
}

// times returns factor*f + offset.
func (f form) times(factor, offset int) form {
	scaled := form{slices.Clone(f.terms), factor*f.constant + offset}
	for i := range scaled.terms {
		scaled.terms[i].weight *= factor
	}
	return scaled
}

func (f form) minus(g form) form {
	difference := g.times(-1, f.constant)
	difference.terms = append(difference.terms, f.terms...)
	return difference.tidied()
}

// tidied sorts the terms in place and leaves one of each, so that equal sums look alike.
func (f form) tidied() form {
	slices.SortFunc(f.terms, func(a, b term) int { return cmp.Compare(a.id(), b.id()) })
	merged := f.terms[:0]
	for _, t := range f.terms {
		if last := len(merged) - 1; last >= 0 && merged[last].id() == t.id() {
			merged[last].weight += t.weight
		} else {
			merged = append(merged, t)
		}
	}
	f.terms = slices.DeleteFunc(merged, func(t term) bool { return t.weight == 0 })
	return f
}

// reduced divides the weights by what they have in common, so that the result is at
// most 0 exactly when f is. It reports whether the constant could be divided too.
func (f form) reduced() (_ form, evenly bool) {
	divisor := 0
	for _, t := range f.terms {
		divisor = gcd(divisor, t.weight)
	}
	if divisor <= 1 {
		return f, true
	}
	smaller := form{slices.Clone(f.terms), bounds.Ceil(f.constant, divisor)}
	for i := range smaller.terms {
		smaller.terms[i].weight /= divisor
	}
	return smaller, f.constant%divisor == 0
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}

func (f form) appendKey(key []byte) []byte {
	key = binary.AppendVarint(binary.AppendVarint(key, int64(len(f.terms))), int64(f.constant))
	for _, t := range f.terms {
		key = binary.AppendVarint(binary.AppendVarint(key, t.id()), int64(t.weight))
	}
	return key
}

func (f *form) addLit(weight int, lit cnf.Lit) {
	if lit < 0 {
		f.constant += weight
		weight, lit = -weight, -lit
	}
	if lit == always {
		f.constant += weight
	} else {
		f.terms = append(f.terms, term{weight: weight, lit: lit})
	}
}

// addVar adds a multiple of a variable. One with two values comes in as a literal.
func (e *encoder) addVar(f *form, weight int, v model.Var) {
	x := e.integer(v)
	switch low, high := x.values.Min(), x.values.Max(); {
	case low == high:
		f.constant += weight * low
	case x.isScaled():
		f.constant += weight * x.alias.offset
		e.addVar(f, weight*x.alias.scale, x.alias.source.v)
	case x.values.Len() == 2:
		f.constant += weight * low
		f.addLit(weight*(high-low), e.equals(x, high))
	default:
		f.terms = append(f.terms, term{weight: weight, x: x})
	}
}

func (e *encoder) ofVar(v model.Var) (f form) {
	e.addVar(&f, 1, v)
	return f
}

// ofLinear returns the sum less its total.
func (e *encoder) ofLinear(c model.Linear) form {
	f := form{make([]term, 0, len(c.Terms)), -c.Total}
	for _, t := range c.Terms {
		e.addVar(&f, t.Coefficient, t.Var)
	}
	return f.tidied()
}

// ofExpr returns a form that equals the expression wherever that has a value.
func (e *encoder) ofExpr(expr model.Expr) (f form) {
	e.addExpr(&f, 1, expr, exact)
	return f.tidied()
}

// addExpr adds a multiple of an expression. With the polarity sufficient, the form may
// come out lower than it should, and with necessary higher.
func (e *encoder) addExpr(f *form, weight int, expr model.Expr, p polarity) {
	switch x := expr.(type) {
	case model.Const:
		f.constant += weight * int(x)
	case model.Var:
		e.addVar(f, weight, x)
	case model.Term:
		e.addVar(f, weight*x.Coefficient, x.Var)
	case model.Sum:
		for _, part := range x {
			e.addExpr(f, weight, part, p)
		}
	case model.Truth:
		if weight < 0 {
			p = p.flipped()
		}
		f.addLit(weight, e.literal(x.Of, p))
	default:
		if factor, other, ok := e.asMultiple(expr); ok {
			e.addExpr(f, weight*factor, other, p)
		} else {
			e.addVar(f, weight, e.function(expr, noVar))
		}
	}
}

// asMultiple reports whether the expression is a product with a factor that is fixed.
func (e *encoder) asMultiple(expr model.Expr) (factor int, other model.Expr, ok bool) {
	if product, isProduct := expr.(model.Product); isProduct {
		if a := e.spanOf(product.A); a.Low == a.High {
			return a.Low, product.B, true
		}
		if b := e.spanOf(product.B); b.Low == b.High {
			return b.Low, product.A, true
		}
	}
	return 0, nil, false
}

func (e *encoder) spanOf(expr model.Expr) bounds.Span {
	return bounds.Of((*bounds.Domains)(&e.domains), expr)
}
