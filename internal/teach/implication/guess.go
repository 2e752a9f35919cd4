package implication

import (
	"context"
	"slices"

	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/model"
)

// A strategy says what to guess for a helper that no rule defines.
type strategy int

// The strategies, in the order in which they are tried.
const (
	// namesake takes the variable of the premises that has the same name, and else the least.
	namesake strategy = iota
	// least takes the least value that the ready conjuncts allow. It suits a counter or a makespan.
	least
	greatest
	// found takes the values that the solver has found for one solution. It always rules
	// that solution out, so the search ends.
	found
)

// mostTried bounds the domain of a helper whose least value is found by trying each.
const mostTried = 1024

// A joint is the premises, with a copy of the conclusion's helpers for each guess. The
// rules that it adds only give the copies values, so they lose no solution of the premises.
type joint struct {
	*model.Model
	question  Question
	facts     *facts
	namesakes map[model.Var]model.Var
	constants map[int]model.Var
}

func newJoint(ctx context.Context, q Question) (j *joint, err error) {
	j = &joint{Model: q.Premises.Extend(), question: q, namesakes: map[model.Var]model.Var{}, constants: map[int]model.Var{}}
	byName := map[string][]model.Var{} // those that nobody declared may share a name
	for v := range model.Var(j.NumVars()) {
		byName[j.Name(v)] = append(byName[j.Name(v)], v)
	}
	for v := range model.Var(q.Conclusion.NumVars()) {
		if name := q.Conclusion.Name(v); len(byName[name]) > 0 && j.IsBool(byName[name][0]) == q.Conclusion.IsBool(v) {
			j.namesakes[v], byName[name] = byName[name][0], byName[name][1:]
		}
	}
	j.facts, err = newFacts(ctx, j.Model)
	return j, err
}

func (j *joint) constant(value int) model.Var {
	if _, known := j.constants[value]; !known {
		j.constants[value] = j.NewHelper("", model.Among(value))
	}
	return j.constants[value]
}

// A guess is one choice of a part's helpers.
type guess struct {
	*joint
	part   *part
	copies map[model.Var]model.Var
	// rules give the copies their values, and claims say that those meet the part.
	rules, claims model.And
}

// guessAgain adds a guess to the part. The helpers are values that work where the guesses
// so far have failed.
func (j *joint) guessAgain(ctx context.Context, p *part, helpers map[model.Var]int) error {
	hasNamesake := func(s step) bool { _, ok := j.namesakes[s.helper]; return ok }
	if p.next == namesake && !slices.ContainsFunc(p.steps, hasNamesake) {
		p.next = least
	}
	how := p.next
	p.next = min(how+1, found)

	g := &guess{joint: j, part: p, copies: map[model.Var]model.Var{}}
	met := map[int]bool{}
	for _, s := range p.steps {
		if err := limit.Check(ctx); err != nil {
			return err
		}
		switch domain := j.question.Conclusion.Domains()[s.helper]; {
		case how == namesake && hasNamesake(s):
			g.copies[s.helper] = j.namesakes[s.helper]
			g.claim(model.In{Var: g.copies[s.helper], Values: domain})
		case s.value != nil:
			value := renamed(s.value, g.rename)
			g.claim(g.define(s.helper, value))
			if _, isRounded := value.(model.Quotient); !isRounded {
				met[s.definition] = true
			}
		case how == found:
			g.copies[s.helper] = j.constant(helpers[s.helper])
		default:
			g.extreme(s, domain, how == greatest)
		}
	}
	for i, c := range p.conjuncts {
		if !met[i] {
			g.claim(renamed(c.Constraint, g.rename))
		}
	}
	if p.proved = len(g.claims) == 0; !p.proved {
		p.guesses = append(p.guesses, g.claims)
		for _, rule := range g.rules {
			j.Require("a guess", rule)
		}
	}
	return nil
}

func (g *guess) rename(v model.Var) model.Var {
	if same, isShared := g.question.Shared[v]; isShared {
		return same
	}
	return g.copies[v]
}

// claim leaves the solver only what the premises do not plainly say.
func (g *guess) claim(c model.Constraint) {
	g.claims = append(g.claims, slices.DeleteFunc(conjunctsOf(c), g.facts.imply)...)
}

func (g *guess) newCopy(helper model.Var) model.Var {
	if m := g.question.Conclusion; m.IsBool(helper) {
		g.copies[helper] = g.NewHelperBool("")
	} else {
		g.copies[helper] = g.NewHelper("", m.Domains()[helper])
	}
	return g.copies[helper]
}

// define gives the helper a copy that has the value whenever that is in its domain, and
// returns this condition, which the caller must claim.
func (g *guess) define(helper model.Var, value model.Expr) (fits model.Constraint) {
	v := g.newCopy(helper)
	var ranges model.Or
	for low, high := range g.Domains()[v].Intervals() {
		ranges = append(ranges, model.And{model.Ge(value, model.Const(low)), model.Le(value, model.Const(high))})
	}
	if fits = ranges; len(ranges) == 1 {
		fits = ranges[0]
	}
	if truth, ok := value.(model.Truth); ok && g.IsBool(v) {
		g.rules = append(g.rules, model.Iff{A: v, B: truth.Of})
	} else {
		g.rules = append(g.rules, model.If{When: fits, Then: model.Eq(v, value)})
	}
	g.facts.define(v, value)
	return fits
}

// extreme gives the helper a copy with the least value that its ready conjuncts allow, or the greatest.
func (g *guess) extreme(s step, domain model.Domain, isGreatest bool) {
	lows, highs, onlyBounds := g.part.bounds(s)
	end, bounds, within := domain.Min(), lows, model.Ge
	if isGreatest {
		end, bounds, within = domain.Max(), highs, model.Le
	}
	bounds = renamed(bounds, g.rename)
	switch {
	case (!onlyBounds || !isRange(domain)) && domain.Len() <= mostTried:
		g.firstThatWorks(s, domain, isGreatest)
	case len(bounds) == 0:
		g.copies[s.helper] = g.constant(end)
	case len(bounds) == 1 && g.facts.imply(within(bounds[0], model.Const(end))): // a sum stays a sum, for the facts
		g.claim(g.define(s.helper, bounds[0]))
	case isGreatest:
		g.claim(g.define(s.helper, model.Min(append(bounds, model.Const(end)))))
	default:
		g.claim(g.define(s.helper, model.Max(append(bounds, model.Const(end)))))
	}
}

// bounds returns what the ready conjuncts say that the helper is at least and at most, and
// whether that is all that they say.
func (p *part) bounds(s step) (lows, highs []model.Expr, onlyBounds bool) {
	onlyBounds = true
	for _, i := range s.ready {
		before := len(lows) + len(highs)
		for _, c := range comparisons(p.conjuncts[i].Constraint) {
			low, high := c.bounds(s.helper)
			if low != nil {
				lows = append(lows, low)
			}
			if high != nil {
				highs = append(highs, high)
			}
		}
		onlyBounds = onlyBounds && len(lows)+len(highs) > before
	}
	return lows, highs, onlyBounds
}

// firstThatWorks states the ready conjuncts once for each value. If none works, the copy takes the last.
func (g *guess) firstThatWorks(s step, domain model.Domain, downwards bool) {
	values := slices.Collect(domain.Values())
	if downwards {
		slices.Reverse(values)
	}
	works := make([]model.And, len(values)-1)
	for i := range works {
		g.copies[s.helper] = g.constant(values[i])
		for _, ready := range s.ready {
			works[i] = append(works[i], renamed(g.part.conjuncts[ready].Constraint, g.rename))
		}
	}
	v := g.newCopy(s.helper)
	for i := range works {
		noLater := model.In{Var: v, Values: model.Between(min(values[0], values[i]), max(values[0], values[i]))}
		g.rules = append(g.rules, model.If{When: works[i], Then: noLater}, model.If{When: v.Is(values[i]), Then: works[i]})
	}
}
