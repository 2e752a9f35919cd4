package linear

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/emit"
	"github.com/clausal-sat/clausal/internal/compile/integer"
	"github.com/clausal-sat/clausal/internal/compile/sum"
	"github.com/clausal-sat/clausal/model"
)

// A column is an integer or, if that is nil, a variable of the formula.
type column struct {
	x       *integer.Integer
	boolean cnf.Var
}

func (c column) id() int {
	if c.x != nil {
		return -1 - int(c.x.Var)
	}
	return int(c.boolean)
}

type term struct {
	weight int
	column
}

// A form is a weighted sum and a constant. Unlike those of package sum, its numbers can be
// products of the model's, so it watches for overflow.
type form struct {
	terms      []term
	constant   int
	overflowed bool
}

func formOf(s sum.Form) form {
	f := form{constant: s.Constant}
	for _, t := range s.Terms {
		if t.X != nil {
			f.terms = append(f.terms, term{t.Weight, column{x: t.X}})
		} else {
			f.addLit(t.Weight, t.Lit)
		}
	}
	return f
}

// count returns a constant plus a weight for each literal that holds.
func count(lits []cnf.Lit, weight, constant int) form {
	f := form{terms: make([]term, 0, len(lits)), constant: constant}
	for _, lit := range lits {
		f.addLit(weight, lit)
	}
	return f
}

// addProduct returns total + a*b, unless one of those is too large.
func (f *form) addProduct(total, a, b int) int {
	size := func(n int) uint64 { return uint64(max(n, -n)) }
	if high, low := bits.Mul64(size(a), size(b)); high != 0 || max(low, size(total)) > 2*model.MaxValue {
		f.overflowed = true
		return 0
	}
	return total + a*b
}

func (f *form) addLit(weight int, lit cnf.Lit) {
	if lit < 0 {
		f.constant, weight, lit = f.addProduct(f.constant, weight, 1), -weight, -lit
	}
	if lit == emit.True {
		f.constant = f.addProduct(f.constant, weight, 1)
	} else {
		f.terms = append(f.terms, term{weight, column{boolean: lit.Var()}})
	}
}

// plus returns f + factor*g. It uses f up.
func (f form) plus(factor int, g form) form {
	f.overflowed = f.overflowed || g.overflowed
	f.constant = f.addProduct(f.constant, factor, g.constant)
	for _, t := range g.terms {
		t.weight = f.addProduct(0, factor, t.weight)
		f.terms = append(f.terms, t)
	}
	return f
}

func (f form) negated() form { return form{}.plus(-1, f) }

// normal sorts the terms in place, and leaves one for each column.
func (f form) normal() form {
	slices.SortFunc(f.terms, func(a, b term) int { return cmp.Compare(a.id(), b.id()) })
	merged := f.terms[:0]
	for _, t := range f.terms {
		if last := len(merged) - 1; last >= 0 && merged[last].column == t.column {
			merged[last].weight = f.addProduct(merged[last].weight, t.weight, 1)
		} else {
			merged = append(merged, t)
		}
	}
	f.terms = slices.DeleteFunc(merged, func(t term) bool { return t.weight == 0 })
	return f
}

// most returns the greatest value of the form.
func (f form) most() (most int, ok bool) {
	most = f.constant
	for _, t := range f.terms {
		low, high := 0, 1
		if t.x != nil {
			low, high = t.x.Values.Min(), t.x.Values.Max()
		}
		if t.weight < 0 {
			high = low
		}
		most = f.addProduct(most, t.weight, high)
	}
	return most, !f.overflowed
}
