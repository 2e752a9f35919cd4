package relax

import (
	"cmp"
	"slices"

	"github.com/clausal-sat/clausal/internal/engine/lazy"
)

// This file narrows bounds by the rule that the rows add up to, as for any linear rule: no term
// can rise by more than the slack. The weights are the reduced costs, and the cost is one of the
// terms. The reason is the least values of the other terms, less those that can be spared,
// the lightest first.

type inferences struct {
	multipliers []float64
	// rules are those that may yet have to explain a bound.
	rules []rule
	// inferredBelow is the upper bound that the cost had for the latest rule.
	inferredBelow int
}

// A rule says that a sum, whose weights are positive, is at most a limit.
type rule struct {
	terms        []ruleTerm
	limit, level int
	isSorted     bool
}

type ruleTerm struct {
	x      lazy.Int
	weight int
}

// derive makes the rule for the program's multipliers, in the memory of an old one.
func (r *Relaxation) derive(derived *rule, isInfeasible bool) {
	rows := r.active
	r.multipliers = r.program.Multipliers(r.multipliers[:0])
	if r.costRow != nil && !isInfeasible {
		rows, r.multipliers = append(rows, r.costRow), append(r.multipliers, r.costMultiplier)
	}
	if r.distort != nil {
		r.distort(r.multipliers)
	}
	if r.store.Level() == 0 {
		r.measure(rows...) // smaller rows can take more precise multipliers
	}
	ticks := r.sum.addRounded(rows, r.multipliers)
	terms, least := r.sum.take()
	*derived = rule{terms: derived.terms[:0], limit: -least, level: r.store.Level()}
	for _, t := range terms {
		if x := r.columns[t.column].x; t.weight < 0 {
			derived.terms = append(derived.terms, ruleTerm{x, -t.weight})
		} else {
			derived.terms = append(derived.terms, ruleTerm{x.Neg(), t.weight})
		}
	}
	r.spend(ticks + 4*len(terms))
}

func (r *Relaxation) infer(isInfeasible bool) bool {
	s, number := r.store, len(r.rules)
	for number > 0 && (r.rules[number-1].level > s.Level() || s.Level() == 0) {
		number--
	}
	r.rules, r.inferredBelow = slices.Grow(r.rules[:number], 1)[:number+1], s.Max(r.cost)
	derived := &r.rules[number]
	r.derive(derived, isInfeasible)
	slack, isUsed := derived.limit, false
	for _, t := range derived.terms {
		slack -= t.weight * s.Min(t.x)
	}
	if slack < 0 {
		return s.Fail(^int32(number))
	}
	for _, t := range derived.terms {
		if least := s.Min(t.x); t.weight*(s.Max(t.x)-least) > slack {
			if isUsed = true; !s.Lower(t.x, least+slack/t.weight, int32(number)) {
				return false
			}
		}
	}
	if !isUsed {
		r.rules = r.rules[:number]
	}
	return true
}

// Explain implements lazy.Propagator. The note is the number of a rule, or for a failure its complement.
func (r *Relaxation) Explain(reason *lazy.Reason, x lazy.Int, bound int, note int32) {
	derived := &r.rules[max(note, ^note)]
	if !derived.isSorted {
		slices.SortFunc(derived.terms, func(a, b ruleTerm) int { return cmp.Compare(a.weight, b.weight) })
		derived.isSorted = true
		r.spend(20 * len(derived.terms))
	}
	isNarrowed := func(t ruleTerm) bool { return note >= 0 && t.x == x.Neg() }
	// The excess is by how much more than 1 the sum passes the limit, if the term is too large.
	excess := -derived.limit - 1
	for _, t := range derived.terms {
		if isNarrowed(t) {
			excess += t.weight * (1 - bound)
		} else {
			excess += t.weight * reason.Min(t.x)
		}
	}
	for _, t := range derived.terms {
		if least := reason.Min(t.x); !isNarrowed(t) && least > reason.RootMin(t.x) {
			weakening := min(least-reason.RootMin(t.x), excess/t.weight)
			excess -= t.weight * weakening
			reason.AtLeast(t.x, least-weakening)
		}
	}
	r.spend(6 * len(derived.terms))
}
