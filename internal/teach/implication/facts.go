package implication

import (
	"fmt"
	"maps"
	"math"
	"math/bits"
	"slices"

	"github.com/clausal-sat/clausal/model"
)

// facts know what a model plainly says: each of its rules as it is written, and the bounds
// that they put on sums. A solver can take very long to see that two encodings of one sum
// agree, though the sums differ only in their order, or by a helper that names a part.
type facts struct {
	m     *model.Model
	rules map[string]bool
	// definitions has the sum that a helper equals, and bounds those of a sum by its key.
	definitions map[model.Var]linear
	bounds      map[string]interval
	// truths numbers the truth values that occur in sums, by their fingerprints.
	truths map[string]model.Var
}

// A linear is a sum with no defined helper, and each variable once. Truth values are
// negative variables, and the constant is the factor of one.
type linear map[model.Var]int

const (
	one model.Var = math.MinInt32
	// large bounds the numbers of a linear, so that the product of two cannot overflow.
	large = 1<<(bits.UintSize/2-1) - 1
)

func newFacts(m *model.Model) *facts {
	f := &facts{m, map[string]bool{}, map[model.Var]linear{}, map[string]interval{}, map[string]model.Var{}}
	var stated []comparison
	for _, rule := range m.Rules() {
		for _, c := range conjunctsOf(rule.Constraint) {
			if key, ok := fingerprint(c); ok {
				f.rules[key] = true
			}
			stated = append(stated, comparisons(c)...)
		}
	}
	for _, c := range stated {
		if v, ok := f.eliminate(c); ok {
			stated = append(stated, comparisons(model.In{Var: v, Values: model.Between(m.Domains()[v].Min(), m.Domains()[v].Max())})...)
		}
	}
	for _, c := range stated {
		if l, ok := f.expand(c.sum); ok {
			key, allowed := l.solved(c)
			known := f.boundsOf(key)
			f.bounds[key] = interval{max(known.low, allowed.low), min(known.high, allowed.high)}
		}
	}
	return f
}

// eliminate takes an equation as the definition of the last helper that it can be solved for.
func (f *facts) eliminate(c comparison) (helper model.Var, ok bool) {
	if !c.atLeast || !c.atMost {
		return 0, false
	}
	l, _ := f.expand(c.sum)
	for _, v := range slices.Backward(slices.Sorted(maps.Keys(l))) {
		if factor := l[v]; v >= 0 && f.m.IsHelper(v) && factor*factor == 1 {
			delete(l, v)
			for other := range l {
				l[other] *= -factor
			}
			f.definitions[v] = l
			return v, true
		}
	}
	return 0, false
}

// define lets a new variable be replaced by its value in later sums, if that is linear.
func (f *facts) define(v model.Var, value model.Expr) {
	if l, ok := f.expand(sumOf(1, value)); ok {
		f.definitions[v] = l
	}
}

// expand reports false for a sum that is not linear, or has large numbers.
func (f *facts) expand(s sum) (_ linear, ok bool) {
	l := linear{}
	ok = s.isLinear() && l.add(one, s.constant)
	for i := 0; ok && i < len(s.terms); i++ {
		v, isVar := s.terms[i].of.(model.Var)
		if !isVar {
			v, ok = f.numberOf(s.terms[i].of)
		}
		ok = ok && l.add(v, s.terms[i].factor)
	}
	// A definition has only helpers that were defined after it, so this ends.
	for replaced := true; ok && replaced; {
		replaced = false
		for v, factor := range l {
			if definition, isDefined := f.definitions[v]; isDefined && ok {
				delete(l, v)
				for other, inner := range definition {
					ok = ok && l.add(other, factor*inner)
				}
				replaced = true
			}
		}
	}
	if !ok {
		return nil, false
	}
	return l, true
}

func (f *facts) numberOf(truth model.Expr) (_ model.Var, ok bool) {
	key, ok := fingerprint(truth)
	if ok && f.truths[key] == 0 {
		f.truths[key] = model.Var(-1 - len(f.truths))
	}
	return f.truths[key], ok
}

// add reports false if the factor of v gets large.
func (l linear) add(v model.Var, factor int) bool {
	if l[v] += factor; l[v] == 0 {
		delete(l, v)
	}
	return max(l[v], -l[v]) <= large
}

// solved returns a key that all multiples of the linear share, whatever their constants. It
// also returns the values that the comparison allows the smallest of these multiples.
func (l linear) solved(c comparison) (key string, allowed interval) {
	vars := slices.DeleteFunc(slices.Sorted(maps.Keys(l)), func(v model.Var) bool { return v == one })
	divisor := 0
	for _, v := range vars {
		divisor = gcd(divisor, l[v])
	}
	divisor, sign := max(divisor, 1), 1
	if len(vars) > 0 && l[vars[0]] < 0 {
		sign, c.atLeast, c.atMost = -1, c.atMost, c.atLeast
	}
	var text []byte
	for _, v := range vars {
		text = fmt.Append(text, sign*l[v]/divisor, "*", v, " ")
	}
	limit := float64(-sign*l[one]) / float64(divisor) // both are small enough to round exactly
	if allowed = unbounded; c.atLeast {
		allowed.low = int(math.Ceil(limit))
	}
	if c.atMost {
		allowed.high = int(math.Floor(limit))
	}
	return string(text), allowed
}

// imply reports whether the constraint plainly holds. False means only that this is not plain.
func (f *facts) imply(c model.Constraint) bool {
	if key, ok := fingerprint(c); ok && f.rules[key] {
		return true
	}
	all := comparisons(c)
	return all != nil && !slices.ContainsFunc(all, func(c comparison) bool {
		l, ok := f.expand(c.sum)
		if !ok {
			return true
		}
		if values := f.valuesOf(l); (!c.atLeast || values.low >= 0) && (!c.atMost || values.high <= 0) {
			return false
		}
		key, allowed := l.solved(c)
		known := f.boundsOf(key)
		return known.low < allowed.low || known.high > allowed.high
	})
}

var unbounded = interval{math.MinInt, math.MaxInt}

func (f *facts) boundsOf(key string) interval {
	if known, ok := f.bounds[key]; ok {
		return known
	}
	return unbounded
}

// valuesOf bounds a linear by the domains of its variables.
func (f *facts) valuesOf(l linear) (total interval) {
	for v, factor := range l {
		values := interval{0, 1}
		if v == one {
			values.low = 1
		} else if v >= 0 {
			values = interval{f.m.Domains()[v].Min(), f.m.Domains()[v].Max()}
		}
		if max(-values.low, values.high) > large || max(-total.low, total.high) > large*large {
			return unbounded
		}
		total.low += min(factor*values.low, factor*values.high)
		total.high += max(factor*values.low, factor*values.high)
	}
	return total
}
