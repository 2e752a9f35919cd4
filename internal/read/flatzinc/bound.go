package flatzinc

import (
	"context"
	"fmt"
	"slices"

	"github.com/clausal-sat/clausal/model"
)

// A formula needs bounds for every integer, and FlatZinc may declare one with none. This
// file finds the bounds that the rules imply. It assumes none, but for a trial (cutoff.go),
// since a verdict of "unsatisfiable" or "optimal" would then be about some other problem.
//
// On the way it finds the gaps that a disjunction leaves, as x = 0 or x = 4000 does. They
// make a formula much smaller, and later stages do not see them behind the Booleans.

// looseBeyond marks a bound that is worth improving, lest a product with it overflow.
const looseBeyond = 1 << 30

func isBounded(d model.Domain) bool { return d.Min() > -model.MaxValue && d.Max() < model.MaxValue }

func looseEnds(d model.Domain) (count int) {
	for _, loose := range []bool{d.Min() < -looseBeyond, d.Max() > looseBeyond, d.Min() == -model.MaxValue, d.Max() == model.MaxValue} {
		if loose {
			count++
		}
	}
	return count
}

// A bounder revisits a rule whenever a variable that it read has become less loose.
// That can happen to a variable four times, so the work ends.
type bounder struct {
	drafts []draft
	// definitions has what each Boolean says when it is true, and when it is false.
	definitions map[model.Var][2]model.Constraint
	// readers lists, for each variable that began loose, the rules that have read it.
	readers map[model.Var][]int
	rule    int
	// steps is how many more definitions the current rule may follow.
	steps int
}

// bound narrows the loose variables, and refuses one that stays unbounded.
func (t *translator) bound(ctx context.Context, objective model.Var) {
	b := &bounder{drafts: t.drafts, readers: map[model.Var][]int{}}
	for v, d := range t.drafts {
		if looseEnds(d.domain) > 0 {
			b.readers[model.Var(v)] = nil
		}
	}
	if b.run(ctx, t.rules); len(b.readers) == 0 {
		return
	}
	matters := map[model.Var]bool{objective: true}
	for _, r := range t.rules {
		for _, v := range r.Scope() {
			if !isBounded(t.drafts[v].domain) {
				matters[v] = true
			}
		}
	}
	refuted := slices.ContainsFunc(t.drafts, func(d draft) bool { return d.domain.Len() == 0 })
	for v := range t.drafts {
		switch d := &t.drafts[v]; {
		case isBounded(d.domain):
		case refuted || !d.shown && !matters[model.Var(v)]:
			d.domain = model.Of(0) // no value would make a difference
		case t.trial != 0:
			d.domain = d.domain.Intersect(model.Between(-t.trial, t.trial))
		default:
			const advice = "%.60s has no %s, and none follows from the constraints; declare it with a range, as in var 0..1000"
			panic(fault{d.at, fmt.Sprintf(advice, d.name, missingBound(d.domain)), true})
		}
	}
}

func missingBound(d model.Domain) string {
	switch {
	case d.Min() > -model.MaxValue:
		return "upper bound"
	case d.Max() < model.MaxValue:
		return "lower bound"
	}
	return "bounds"
}

func (b *bounder) run(ctx context.Context, rules []rule) {
	b.definitions = definitionsIn(rules)
	var queue []int
	waiting := make([]bool, len(rules))
	for i, r := range rules {
		if _, isOr := r.Constraint.(model.Or); isOr || len(b.readers) > 0 {
			queue, waiting[i] = append(queue, i), true
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		stopIfDone(ctx)
		const stepsForEachRule = 200
		b.rule, b.steps, waiting[queue[0]] = queue[0], stepsForEachRule, false
		found := b.implied(rules[b.rule].Constraint, true)
		for _, v := range found.variables() {
			domain := &b.drafts[v].domain
			before := looseEnds(*domain)
			if *domain = domain.Intersect(found[v]); domain.Len() == 0 {
				return
			}
			if looseEnds(*domain) == before {
				continue
			}
			for _, reader := range b.readers[v] {
				if !waiting[reader] {
					queue, waiting[reader] = append(queue, reader), true
				}
			}
			b.readers[v] = nil
		}
	}
}

func definitionsIn(rules []rule) map[model.Var][2]model.Constraint {
	definitions := map[model.Var][2]model.Constraint{}
	for _, r := range rules {
		switch c := r.Constraint.(type) {
		case model.Iff:
			if v, ok := c.A.(model.Var); ok {
				definitions[v] = [2]model.Constraint{c.B, model.Not{Of: c.B}}
			}
		case model.If:
			if v, ok := c.When.(model.Var); ok {
				definitions[v] = [2]model.Constraint{c.Then, nil}
			}
		}
	}
	return definitions
}

// read returns the span of a variable, and notes that the current rule depends on it.
func (b *bounder) read(v model.Var) span {
	domain := b.drafts[v].domain
	if looseEnds(domain) > 0 {
		b.readers[v] = append(b.readers[v], b.rule)
	}
	return spanOf(domain.Min(), domain.Max())
}
