package presolve

import (
	"context"
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/bounds"
	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/model"
)

// InferBounds is for a reader whose format lets an integer have no bounds, which a model
// does not. A domain that reaches ±model.MaxValue has no bound on that side. InferBounds
// returns the domains that follow from the rules, in which some may still have none, or
// nil if it shows that there is no solution. It assumes nothing.
func InferBounds(ctx context.Context, domains []model.Domain, rules []model.Constraint) ([]model.Domain, error) {
	if slices.Contains(domains, model.Domain{}) {
		return nil, nil
	}
	n := bounds.NewNetwork(domains)
	for i, c := range rules {
		if err := limit.Step(ctx, i); err != nil {
			return nil, err
		}
		n.Add(c, c.Scope()...)
	}
	n.WakeAll()
	ok, err := n.Propagate(ctx)
	// A bound may hold in each of several cases, as when one rule sets a price for weekdays
	// and another for the weekend. Each round must bound a variable, so the rounds end.
	for before := len(domains) + 1; ok; {
		open := unbounded(n.Domains)
		if len(open) == 0 || len(open) == before {
			return n.Domains, nil
		}
		before = len(open)
		for _, cases := range splitsNear(n, rules, open) {
			const workPerCase = 1000
			for len(open) > 0 && bounds.Finite(n.Domains[open[0]]) {
				open = open[1:]
			}
			if ok && len(open) > 0 {
				ok, err = n.Split(ctx, cases, workPerCase)
			}
		}
	}
	return nil, err
}

func unbounded(domains []model.Domain) (open []model.Var) {
	for v, domain := range domains {
		if !bounds.Finite(domain) {
			open = append(open, model.Var(v))
		}
	}
	return open
}

// splitsNear returns ways to split the problem into cases, nearest to the given variables
// first. It follows rules from Boolean to Boolean, and splits on the clauses and the
// integers that it meets.
func splitsNear(n *bounds.Network, rules []model.Constraint, from []model.Var) (splits [][]model.Constraint) {
	const farthest = 8
	seenRule, seenVar := make([]bool, len(rules)), make([]bool, len(n.Domains))
	for range farthest {
		var near []model.Constraint
		for _, v := range from {
			for _, i := range n.Watchers(v) {
				if !seenRule[i] {
					seenRule[i], near = true, append(near, rules[i])
				}
			}
		}
		from = nil
		for _, c := range near {
			if options, isClause := c.(model.Or); isClause {
				splits = append(splits, options)
			}
			for _, v := range c.Scope() {
				if !seenVar[v] && n.Domains[v].Len() > 1 {
					seenVar[v], splits = true, append(splits, casesOf(n, rules, v))
					if n.Domains[v] == model.Range(0, 1) {
						from = append(from, v)
					}
				}
			}
		}
	}
	return splits
}

// casesOf splits a small domain into its values, and a wide one where the conditions on
// it, such as v <= 10, change.
func casesOf(n *bounds.Network, rules []model.Constraint, v model.Var) (cases []model.Constraint) {
	domain := n.Domains[v]
	if domain.Len() <= model.MaxSpan && bounds.Finite(domain) {
		for value := range domain.Values() {
			cases = append(cases, v.Is(value))
		}
		return cases
	}
	starts := []int{domain.Min(), domain.Max() + 1}
	for _, i := range n.Watchers(v) {
		definition, _ := rules[i].(model.Iff)
		if not, isNot := definition.B.(model.Not); isNot {
			definition.B = not.Of
		}
		if in, ok := definition.B.(model.In); ok && in.Var == v {
			for low, high := range in.Values.Intersect(domain).Intervals() {
				starts = append(starts, low, high+1)
			}
		}
	}
	starts = slices.Compact(slices.Sorted(slices.Values(starts)))
	for i, start := range starts[1:] {
		cases = append(cases, model.In{Var: v, Values: model.Between(starts[i], start-1)})
	}
	return cases
}
