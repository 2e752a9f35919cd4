package flatzinc

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/compile/bounds"
	"github.com/clausal-sat/clausal/internal/compile/presolve"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/model"
)

// A model needs bounds for every integer, and FlatZinc may declare one with none. It gets
// those that follow from the constraints. None is assumed unless a Restriction asks for it,
// since a verdict of "unsatisfiable" or "optimal" would then be about some other problem.

// A Restriction leaves out some solutions of a file. The zero Restriction leaves out none.
type Restriction struct {
	// Range, if not 0, is how far an integer that was declared with no bounds may be from
	// 0, or from its one bound. What no solution shows is mostly a sum or a product of
	// others, and may go as far as the square of that.
	Range int
	// Beat, if not nil, is a value of the objective that a solution must improve on.
	Beat *int
}

// bound gives bounds to the integers that have none, or refuses the file.
func (t *translator) bound(objective model.Var) {
	var open []model.Var
	for v, d := range t.drafts {
		if !bounds.Finite(d.domain) {
			open = append(open, model.Var(v))
		}
	}
	t.hasUnbounded = len(open) > 0
	t.inferBounds()
	if t.Range != 0 {
		t.assumeRanges(open...)
		t.inferBounds()
	}
	if open = slices.DeleteFunc(open, func(v model.Var) bool { return bounds.Finite(t.drafts[v].domain) }); len(open) == 0 {
		return
	}
	firstUse := map[model.Var]*call{}
	for _, r := range slices.Backward(t.rules) {
		for _, v := range r.Scope() {
			if !bounds.Finite(t.drafts[v].domain) {
				firstUse[v] = r.from
			}
		}
	}
	open = slices.DeleteFunc(open, func(v model.Var) bool {
		d := &t.drafts[v]
		isIdle := firstUse[v] == nil && !d.shown && v != objective
		if isIdle {
			d.domain = model.Of(0) // no value would make a difference
		}
		return isIdle
	})
	if len(open) > 0 {
		t.refuseUnbounded(open, firstUse[open[0]])
	}
}

// inferBounds narrows the integers that are unbounded, or so wide that a product of two
// could overflow. The others stay as they were declared.
func (t *translator) inferBounds() {
	const widest = 1 << 30
	isLoose := func(d draft) bool { return d.domain.Min() < -widest || d.domain.Max() > widest }
	if !slices.ContainsFunc(t.drafts, isLoose) {
		return
	}
	t.reserve(len(t.drafts)+len(t.rules), bytesPerPart)
	domains, err := presolve.InferBounds(t.ctx,
		lists.Map(t.drafts, func(d draft) model.Domain { return d.domain }),
		lists.Map(t.rules, func(r rule) model.Constraint { return r.Constraint }))
	stopOn(err)
	if domains == nil {
		domains = make([]model.Domain, len(t.drafts))
	}
	for v, d := range t.drafts {
		if isLoose(d) {
			t.drafts[v].domain = domains[v]
		}
	}
}

// assumeRanges keeps the variables to the Restriction's Range.
func (t *translator) assumeRanges(vars ...model.Var) {
	for _, v := range vars {
		d, reach := &t.drafts[v], t.Range
		if !d.shown {
			reach *= min(reach, farthest/reach)
		}
		low, high := min(d.domain.Max(), 0)-reach, max(d.domain.Min(), 0)+reach
		d.domain = d.domain.Intersect(model.Between(max(low, 1-model.MaxValue), min(high, model.MaxValue-1)))
	}
}

// farthest is the greatest Range. It leaves room for coefficients.
const farthest = 1 << 52

// refuseUnbounded names the first of the variables that the model's author would know. If
// MiniZinc introduced them all, it points at a constraint, which may be nil, that uses the first.
func (t *translator) refuseUnbounded(open []model.Var, use *call) {
	names := map[model.Var]string{}
	for i, v := range t.variables {
		if v.sort != setSort && !bounds.Finite(t.drafts[t.places[i]].domain) {
			names[t.places[i]] = cmp.Or(names[t.places[i]], v.authorsName())
		}
	}
	for _, v := range open {
		d := t.drafts[v]
		if d.shown && !isIntroduced(d.name) {
			names[v] = d.name
		}
		if names[v] != "" {
			const advice = "%.60s has no %s, and none follows from the constraints; declare it with a range, as in var 0..1000"
			panic(fault{d.at, fmt.Sprintf(advice, names[v], missingBound(d.domain)), true})
		}
	}
	d := t.drafts[open[0]]
	if use == nil {
		use = &call{name: "declaration", at: d.at}
	}
	const advice = "a value in this %s has no %s within ±%d; give the variables that it is worked out from tighter bounds"
	panic(fault{use.at, fmt.Sprintf(advice, use.name, missingBound(d.domain), model.MaxValue), true})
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

// isIntroduced reports whether MiniZinc made the name up, so that it is in no model.
func isIntroduced(name string) bool { return strings.HasPrefix(name, "X_INTRODUCED_") }

// authorsName returns what the MiniZinc model calls v, or "" if it has no name there.
func (v variable) authorsName() string {
	switch {
	case !isIntroduced(v.name):
		return v.name
	case v.array != "":
		return "an entry of " + v.array
	}
	return ""
}
