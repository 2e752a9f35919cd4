package sum

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/bounds"
	"github.com/clausal-sat/clausal/internal/compile/emit"
	"github.com/clausal-sat/clausal/internal/compile/integer"
	"github.com/clausal-sat/clausal/model"
)

// A Form is an expression multiplied out: a weighted sum, and a constant.
type Form struct {
	Terms    []Term
	Constant int
}

// A Term is a multiple of an integer, or if X is nil of a literal that counts as 0 or 1.
type Term struct {
	Weight int
	X      *integer.Integer
	Lit    cnf.Lit
	// twoValued, if not nil, is the integer that Lit spells. Meanings are in its name.
	twoValued *integer.Integer
}

// Of returns the form of one integer.
func Of(x *integer.Integer) (f Form) {
	f.Add(1, x)
	return f
}

// Add adds a multiple of an integer. One with two values comes in as a literal.
func (f *Form) Add(weight int, x *integer.Integer) {
	source, scale, offset := x.Source()
	switch low, high := x.Values.Min(), x.Values.Max(); {
	case low == high:
		f.Constant += weight * low
	case source != nil:
		f.Constant += weight * offset
		f.Add(weight*scale, source)
	case x.Values.Len() == 2:
		f.Constant += weight * low
		t := Term{Weight: weight * (high - low), Lit: x.Equals(high)}
		if !x.IsBool() {
			t.twoValued = x
		}
		f.addLit(t)
	default:
		f.Terms = append(f.Terms, Term{Weight: weight, X: x})
	}
}

// AddLit adds the weight for when the literal holds.
func (f *Form) AddLit(weight int, lit cnf.Lit) { f.addLit(Term{Weight: weight, Lit: lit}) }

func (f *Form) addLit(t Term) {
	if t.Lit < 0 {
		f.Constant += t.Weight
		t.Weight, t.Lit = -t.Weight, -t.Lit
	}
	if t.Lit == emit.True {
		f.Constant += t.Weight
	} else {
		f.Terms = append(f.Terms, t)
	}
}

// id tells terms apart, and puts the literals first.
func (t Term) id() int64 {
	if t.X == nil {
		return int64(t.Lit)
	}
	return int64(emit.True) + int64(t.X.Var)
}

func (t Term) values() model.Domain {
	if t.X == nil {
		return model.Range(0, 1)
	}
	return t.X.Values
}

func (t Term) span() (low, high int) {
	a, b := t.Weight*t.values().Min(), t.Weight*t.values().Max()
	return min(a, b), max(a, b)
}

// byWidth orders terms by how far apart their least and greatest values are.
func byWidth(a, b Term) int {
	lowA, highA := a.span()
	lowB, highB := b.span()
	return cmp.Compare(highA-lowA, highB-lowB)
}

// Span returns the least and the greatest value of the form.
func (f Form) Span() (low, high int) {
	low, high = f.Constant, f.Constant
	for _, t := range f.Terms {
		least, most := t.span()
		low, high = low+least, high+most
	}
	return low, high
}

// Times returns factor*f + offset.
func (f Form) Times(factor, offset int) Form {
	scaled := Form{slices.Clone(f.Terms), factor*f.Constant + offset}
	for i := range scaled.Terms {
		scaled.Terms[i].Weight *= factor
	}
	return scaled
}

// Minus returns f - g, in normal form.
func (f Form) Minus(g Form) Form {
	difference := g.Times(-1, f.Constant)
	difference.Terms = append(difference.Terms, f.Terms...)
	return difference.Normal()
}

// Normal sorts the terms in place and leaves one of each, so that equal sums look alike.
func (f Form) Normal() Form {
	slices.SortFunc(f.Terms, func(a, b Term) int { return cmp.Compare(a.id(), b.id()) })
	merged := f.Terms[:0]
	for _, t := range f.Terms {
		if last := len(merged) - 1; last >= 0 && merged[last].id() == t.id() {
			merged[last].Weight += t.Weight
		} else {
			merged = append(merged, t)
		}
	}
	f.Terms = slices.DeleteFunc(merged, func(t Term) bool { return t.Weight == 0 })
	return f
}

// reduced divides the weights by what they have in common, so that the result is at
// most 0 exactly when f is. It reports whether the constant could be divided too.
func (f Form) reduced() (_ Form, evenly bool) {
	divisor := 0
	for _, t := range f.Terms {
		divisor = bounds.GCD(divisor, t.Weight)
	}
	if divisor <= 1 {
		return f, true
	}
	smaller := Form{slices.Clone(f.Terms), bounds.Ceil(f.Constant, divisor)}
	for i := range smaller.Terms {
		smaller.Terms[i].Weight /= divisor
	}
	return smaller, f.Constant%divisor == 0
}

func abs(a int) int { return max(a, -a) }

// AppendKey appends bytes that only equal forms have.
func (f Form) AppendKey(key []byte) []byte {
	key = binary.AppendVarint(binary.AppendVarint(key, int64(len(f.Terms))), int64(f.Constant))
	for _, t := range f.Terms {
		key = binary.AppendVarint(binary.AppendVarint(key, t.id()), int64(t.Weight))
	}
	return key
}
