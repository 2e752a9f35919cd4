package implication

import (
	"context"
	"maps"
	"slices"

	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/internal/partition"
	"github.com/clausal-sat/clausal/model"
)

// A conjunct is a rule of the conclusion, or one side of an "and" that is a rule.
type conjunct struct {
	model.Constraint
	rule    int
	helpers []model.Var
}

// A part is conjuncts that are linked by their helpers. Parts share no helper, so each
// holds or fails on its own.
type part struct {
	conjuncts []conjunct
	// steps has the helpers in an order in which each can be guessed from those before it.
	steps []step
	// guesses says that one of the guesses so far meets the conjuncts. It is proved if
	// the premises plainly say so.
	guesses model.Or
	proved  bool
	// next is the strategy of the next guess.
	next strategy
}

// A step says what there is to go by in guessing a helper.
type step struct {
	helper model.Var
	// ready lists the conjuncts in which it is the last helper to be guessed.
	ready []int
	// value, if not nil, is the only value that the conjunct definition allows it.
	value      model.Expr
	definition int
}

func conjunctsOf(c model.Constraint) (list []model.Constraint) {
	all, isAnd := c.(model.And)
	if !isAnd {
		return []model.Constraint{c}
	}
	for _, side := range all {
		list = append(list, conjunctsOf(side)...)
	}
	return list
}

// parts splits the conclusion. Those with no helper come first, as they are the quickest
// to check and to explain.
func (q Question) parts(ctx context.Context) (parts []*part, err error) {
	var linked []conjunct
	sets := partition.New(q.Conclusion.NumVars())
	for i, rule := range q.Conclusion.Rules() {
		if err := limit.Step(ctx, i); err != nil {
			return nil, err
		}
		for _, c := range conjunctsOf(rule.Constraint) {
			helpers := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(c.Scope()))), func(v model.Var) bool {
				_, isShared := q.Shared[v]
				return isShared
			})
			if len(helpers) == 0 {
				parts = append(parts, &part{conjuncts: []conjunct{{c, i, nil}}})
				continue
			}
			for _, v := range helpers {
				sets.Join(int(helpers[0]), int(v))
			}
			linked = append(linked, conjunct{c, i, helpers})
		}
	}
	partOf := map[int]*part{}
	for _, c := range linked {
		set := sets.Leader(int(c.helpers[0]))
		if partOf[set] == nil {
			partOf[set] = new(part)
			parts = append(parts, partOf[set])
		}
		partOf[set].conjuncts = append(partOf[set].conjuncts, c)
	}
	return parts, nil
}

// plan fills the steps. A helper that a conjunct defines goes first, then one about which
// some conjunct is ready, and failing both the one with the fewest values.
func (p *part) plan(ctx context.Context, m *model.Model) error {
	uses := map[model.Var][]int{}         // of the helpers that have no step yet
	open := make([]int, len(p.conjuncts)) // how many of those each conjunct has
	var newlyReady []int
	for i, c := range p.conjuncts {
		for _, v := range c.helpers {
			uses[v] = append(uses[v], i)
		}
		if open[i] = len(c.helpers); open[i] == 1 {
			newlyReady = append(newlyReady, i)
		}
	}
	isOpen := func(v model.Var) bool { return uses[v] != nil }
	isReady := func(i int) bool { return open[i] == 1 }
	take := func(s step) {
		for _, i := range uses[s.helper] {
			if isReady(i) {
				s.ready = append(s.ready, i)
			}
			if open[i]--; isReady(i) {
				newlyReady = append(newlyReady, i)
			}
		}
		delete(uses, s.helper)
		p.steps = append(p.steps, s)
	}
	left := slices.Sorted(maps.Keys(uses))
	for turn := 0; len(uses) > 0; turn++ {
		if err := limit.Step(ctx, turn); err != nil {
			return err
		}
		if len(newlyReady) > 0 {
			i := newlyReady[0]
			if newlyReady = newlyReady[1:]; isReady(i) {
				c := p.conjuncts[i]
				v := c.helpers[slices.IndexFunc(c.helpers, isOpen)]
				if value := definition(c.Constraint, v, m); value != nil {
					take(step{helper: v, value: value, definition: i})
				}
			}
			continue
		}
		left = slices.DeleteFunc(left, func(v model.Var) bool { return !isOpen(v) })
		if i := slices.IndexFunc(left, func(v model.Var) bool { return slices.ContainsFunc(uses[v], isReady) }); i >= 0 {
			take(step{helper: left[i]})
		} else {
			take(step{helper: slices.MinFunc(left, func(a, b model.Var) int { return m.Domains()[a].Len() - m.Domains()[b].Len() })})
		}
	}
	return nil
}

// definition returns the only value that c can allow the variable, or nil if c is not of
// the form "v <-> formula" or "k*v + others = 0".
func definition(c model.Constraint, v model.Var, m *model.Model) model.Expr {
	if iff, ok := c.(model.Iff); ok && m.IsBool(v) {
		for _, sides := range [][2]model.Constraint{{iff.A, iff.B}, {iff.B, iff.A}} {
			if name, ok := sides[0].(model.Var); ok && name == v && !slices.Contains(sides[1].Scope(), v) {
				return model.Truth{Of: sides[1]}
			}
		}
	}
	if all := comparisons(c); len(all) == 1 {
		if low, high := all[0].bounds(v); low != nil {
			return high
		}
	}
	return nil
}
