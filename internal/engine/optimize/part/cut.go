package part

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/model"
)

// A Part is a small model. Each of its solutions, pasted into the one that it was cut from,
// gives another solution of the large model.
type Part struct {
	Model *model.Model
	// Start has the values that its variables had. They are no solution, as it asks for a change.
	Start model.Assignment
	// Work estimates what it takes to cut and to presolve, in propagations of a SAT solver.
	Work int64
	// free has the variable of the large model for each of its first ones.
	free []model.Var
}

// Paste writes a solution of the part into that of the large model.
func (p *Part) Paste(solution, into model.Assignment) {
	for own, v := range p.free {
		into[v] = solution[own]
	}
}

// A Cutter makes one part at a time.
type Cutter struct {
	*Index
	// Support has the values that a guided way may give each variable.
	Support []model.Domain
	random  *rand.Rand
	// values is the solution at hand, and part what has been cut from it so far.
	values model.Assignment
	part   *Part
	// own has the part's variable for each of the large model's, or none.
	own []model.Var
	// fixed has the value of each variable that only stands for a constant, in a rule that takes none.
	fixed []int
	// Each walk over the model has its own marks, of variables or (spread) of rules.
	seen, followed, queued, spread marks
	// touched has the uses of the free variables.
	touched []use
}

// marks is a set of numbers that is cleared in one step: i is in it if at[i] is now.
type marks struct {
	at  []uint32
	now uint32
}

func (m *marks) clear(size int) {
	if m.now++; m.at == nil {
		m.at = make([]uint32, size)
	}
}

// set marks i, and reports whether it had no mark.
func (m *marks) set(i int32) bool {
	isNew := m.at[i] != m.now
	m.at[i] = m.now
	return isNew
}

// NewCutter returns a Cutter that makes its choices with the given numbers.
func (x *Index) NewCutter(random *rand.Rand) *Cutter {
	return &Cutter{Index: x, random: random, own: slices.Repeat([]model.Var{none}, len(x.Domains))}
}

// Cut frees about so many decisions of a solution, and all that follows from them. In the
// part one of those must change, and the goal must have one of the given values.
func (c *Cutter) Cut(way Way, size int, values model.Assignment, goal model.Domain) *Part {
	c.values, c.part, c.touched = values, &Part{Model: new(model.Model)}, c.touched[:0]
	c.seen.clear(len(c.own))
	c.free(c.Goal)
	var change model.Or
	domains := []model.Domain{c.Domains[c.Goal].Intersect(goal)} // of the goal and the chosen
	for _, v := range way.choose(c, way.group, size) {
		domain := c.Domains[v]
		if way.IsGuided {
			domain = domain.Intersect(c.Support[v].Union(model.Of(values[v])))
		}
		if c.IsDecision(v) && c.own[v] == none && domain.Len() > 1 {
			c.free(v)
			domains = append(domains, domain)
			change = append(change, model.Not{Of: c.own[v].Is(values[v])})
		}
	}
	c.freeDependents(way.group)
	c.fixed = c.fixed[:0]
	rules := append(c.restate(), model.Rule{Name: "a change", Constraint: change})

	p, m := c.part, c.part.Model
	for own, v := range p.free {
		if own == len(domains) {
			domains = append(domains, c.Domains[v])
		}
		switch name := c.Model.Name(v); {
		case v == c.Goal || !c.Model.IsBool(v):
			m.NewVar(name, domains[own])
		case c.IsDecision(v):
			m.NewBool(name)
		default:
			m.NewHelperBool(name)
		}
		p.Start, c.own[v] = append(p.Start, values[v]), none
	}
	for _, value := range c.fixed {
		m.NewHelper("a constant", model.Of(value))
	}
	for _, rule := range rules {
		m.AddRule(rule)
	}
	if m.Minimize(model.Var(0)); c.Model.Objective().Maximize {
		m.Maximize(model.Var(0))
	}
	p.Work += workPerPart + workPerItem*int64(len(rules)+m.NumVars())
	return p
}

const workPerPart, workPerItem = 2000, 40

func (c *Cutter) free(v model.Var) {
	c.own[v], c.part.free = model.Var(len(c.part.free)), append(c.part.free, v)
}

// freeDependents frees each variable whose definition reads a free one, unless the fixed
// ones settle it. It also frees the group's followers in every rule that it meets.
func (c *Cutter) freeDependents(g *group) {
	c.followed.clear(len(c.own))
	c.spread.clear(len(c.rules))
	for next := 0; next < len(c.part.free); {
		c.queued.clear(len(c.own))
		var defined []model.Var
		for ; next < len(c.part.free); next++ {
			for _, u := range c.uses[c.part.free[next]] {
				r := &c.rules[u.rule]
				if c.touched = append(c.touched, u); r.defines != none && c.queued.set(int32(r.defines)) {
					defined = append(defined, r.defines)
				}
				if g.follows != nil && !r.isTotal && c.spread.set(u.rule) {
					c.follow(g, r.scope)
				}
			}
		}
		for _, v := range defined {
			if d := c.Definitions[v]; c.own[v] == none && (c.rules[d.Rule].long != nil || !isConst(c.expr(d.Value))) {
				c.free(v)
			}
		}
	}
}

// follow frees the followers among the variables, and those that their definitions read.
func (c *Cutter) follow(g *group, vars []model.Var) {
	for _, v := range vars {
		switch {
		case !g.follows[v] || !c.followed.set(int32(v)):
		case !c.IsDecision(v):
			c.follow(g, c.rules[c.Definitions[v].Rule].scope)
		case c.own[v] == none:
			c.free(v)
		}
	}
}

// restate returns what is left of the rules that read a free variable.
func (c *Cutter) restate() (rules []model.Rule) {
	slices.SortFunc(c.touched, func(a, b use) int { return cmp.Or(cmp.Compare(a.rule, b.rule), cmp.Compare(a.term, b.term)) })
	for uses := slices.Compact(c.touched); len(uses) > 0; {
		number, count := uses[0].rule, 1
		for count < len(uses) && uses[count].rule == number {
			count++
		}
		rule := c.Model.Rules()[number]
		if long := c.rules[number].long; long != nil {
			rule.Constraint = c.shorten(long, uses[:count])
		}
		left := c.constraint(rule.Constraint)
		if holds, known := truthOf(left); !holds || !known {
			rules = append(rules, model.Rule{Name: rule.Name, Constraint: left, Implied: rule.Implied})
		}
		uses = uses[count:]
	}
	return rules
}

// shorten returns an equation with a constant in place of the terms that are not used. The
// solution meets the equation, so that constant can be had without a look at them.
func (c *Cutter) shorten(e *equation, uses []use) model.Constraint {
	rest, _ := e.total.Value(c.values)
	var sum model.Sum
	for _, u := range uses {
		if u.term != whole {
			value, _ := e.terms[u.term].Value(c.values)
			sum, rest = append(sum, e.terms[u.term]), rest-value
		}
	}
	if e.isLinear {
		total, _ := e.total.Value(nil)
		return model.Linear{Terms: lists.Map(sum, func(t model.Expr) model.Term { return t.(model.Term) }), Total: total - rest}
	}
	return model.Eq(append(sum, model.Const(rest)), e.total)
}
