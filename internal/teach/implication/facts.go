package implication

import (
	"context"
	"maps"
	"slices"

	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/model"
)

// facts know what a model plainly says: each of its rules as it is written, and what follows
// by adding up its inequalities. A solver can take very long to see that two encodings of one
// sum agree, though the sums differ only in their order, or by helpers that name their parts.
type facts struct {
	m     *model.Model
	rules map[string]bool
	// definitions has the sum that a helper equals.
	definitions map[model.Var]linear
	// inequalities are sums that are at least 0, and with lists those that have a variable.
	inequalities []linear
	with         map[model.Var][]int
	// truths numbers the truth values that occur in sums, by their fingerprints.
	truths map[string]model.Var
	// work is how many more terms may be added up, which bounds the time to about a second.
	work int
}

func newFacts(ctx context.Context, m *model.Model) (*facts, error) {
	f := &facts{
		m: m, rules: map[string]bool{}, definitions: map[model.Var]linear{},
		with: map[model.Var][]int{}, truths: map[string]model.Var{}, work: 5_000_000,
	}
	var stated []comparison
	for i, rule := range m.Rules() {
		if err := limit.Step(ctx, i); err != nil {
			return nil, err
		}
		for _, c := range conjunctsOf(rule.Constraint) {
			if key, ok := fingerprint(c); ok {
				f.rules[key] = true
			}
			stated = append(stated, comparisons(c)...)
		}
	}
	for i, c := range stated {
		if err := limit.Step(ctx, i); err != nil {
			return nil, err
		}
		if v, ok := f.eliminate(c); ok {
			stated = append(stated, comparisons(model.In{Var: v, Values: model.Between(m.Domains()[v].Min(), m.Domains()[v].Max())})...)
		}
	}
	for i, c := range stated {
		if err := limit.Step(ctx, i); err != nil {
			return nil, err
		}
		for _, l := range f.inequalitiesOf(c) {
			for v := range l {
				f.with[v] = append(f.with[v], len(f.inequalities))
			}
			f.inequalities = append(f.inequalities, l)
		}
	}
	delete(f.with, one)
	return f, nil
}

// imply reports whether the constraint plainly holds. False means only that this is not plain.
func (f *facts) imply(c model.Constraint) bool {
	if key, ok := fingerprint(c); ok && f.rules[key] {
		return true
	}
	all := comparisons(c)
	return all != nil && !slices.ContainsFunc(all, func(c comparison) bool {
		claims := f.inequalitiesOf(c)
		return claims == nil || slices.ContainsFunc(claims, func(l linear) bool { return !f.isAtLeastZero(l) })
	})
}

// isAtLeastZero takes known inequalities away from the sum, until the domains alone keep
// what is left from being negative. Each time it takes the one that leaves the fewest terms.
func (f *facts) isAtLeastZero(l linear) bool {
	const short = 4 // for a sum of so few terms, the solver does better than a long search
	steps, used := 1, map[int]bool{}
	if len(l) > short {
		steps = len(l) + short
	}
	for ; steps > 0 && !f.domainsSuffice(l); steps-- {
		var best linear
		bestUsed, tried := 0, maps.Clone(used)
		for _, v := range slices.Sorted(maps.Keys(l)) {
			for _, i := range f.with[v] {
				known := f.inequalities[i]
				if tried[i] || f.work < 0 || known[v]*l[v] < 0 {
					continue
				}
				tried[i], f.work = true, f.work-len(l)-len(known)
				if rest := l.without(v, known); rest != nil && f.domainsSuffice(rest) {
					return true
				} else if rest != nil && (best == nil || len(rest) < len(best)) {
					best, bestUsed = rest, i
				}
			}
		}
		if best == nil {
			return false
		}
		l, used[bestUsed] = best, true
	}
	return steps > 0
}

// domainsSuffice reports whether the sum is at least 0 for all values of its variables.
func (f *facts) domainsSuffice(l linear) bool {
	least := 0
	for v, factor := range l {
		low, high := 0, 1
		if v == one {
			low = 1
		} else if v >= 0 {
			low, high = f.m.Domains()[v].Min(), f.m.Domains()[v].Max()
		}
		if max(-low, high) > large || max(-least, least) > large*large {
			return false
		}
		least += min(factor*low, factor*high)
	}
	return least >= 0
}

// inequalitiesOf returns sums that are at least 0 just if the comparison holds, or nil if it is not linear.
func (f *facts) inequalitiesOf(c comparison) (list []linear) {
	l, ok := f.expand(c.sum)
	if ok && c.atLeast {
		list = append(list, l.reduced(1))
	}
	if ok && c.atMost {
		list = append(list, l.reduced(-1))
	}
	return list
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
