package grade

import (
	"context"
	"strings"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/language/ground"
	"github.com/clausal-sat/clausal/internal/partition"
	"github.com/clausal-sat/clausal/internal/read/modelfile"
	"github.com/clausal-sat/clausal/model"
)

// This file says which rules of a model the file implies.

// A RuleReport says whether every solution of the file meets a rule of the reference.
type RuleReport struct {
	Rule string `json:"rule"`
	// Implied is nil if that is undecided.
	Implied *bool `json:"implied"`
}

const implied, notImplied = "implied", "not implied"

func (r RuleReport) status() string {
	switch {
	case r.Implied == nil:
		return "undecided"
	case *r.Implied:
		return implied
	}
	return notImplied
}

// The rules that the declaration of a var stands for. They are reported only if in doubt.
const (
	oneValueRule = "each var has one value"
	domainRule   = "each var is in its domain"
)

// A ruleGroup is rules that are judged as one: those of one name, and those that share a
// helper. A helper means only what all its rules say of it together.
type ruleGroup struct {
	names []string
	rules []ground.Rule
}

func groupRules(p *ground.Problem) (groups []*ruleGroup) {
	m, rules := modelOf(p), p.Rules()
	sets, firstWith := partition.New(len(rules)), map[any]int{} // by name and by helper
	link := func(i int, shared any) {
		if _, known := firstWith[shared]; !known {
			firstWith[shared] = i
		}
		sets.Join(i, firstWith[shared])
	}
	for i, rule := range rules {
		link(i, rule.Name)
		for k := rule.FirstRule; k < rule.EndRule && hasHelpers(m); k++ {
			for _, v := range m.Rules()[k].Constraint.Scope() {
				if m.IsHelper(v) {
					link(i, v)
				}
			}
		}
	}
	groupOf := map[int]*ruleGroup{}
	for i, rule := range rules {
		if sets.Leader(i) == i {
			groupOf[i] = new(ruleGroup)
			groups = append(groups, groupOf[i])
		}
		group := groupOf[sets.Leader(i)]
		if group.rules = append(group.rules, rule); firstWith[rule.Name] == i {
			group.names = append(group.names, rule.Name)
		}
	}
	return groups
}

// withOnly returns the reference without the rules of the other groups.
func (e *Exercise) withOnly(kept *ruleGroup) *model.Model {
	var dropped []model.Clue
	for _, group := range e.groups {
		for _, rule := range group.rules {
			for clue := rule.FirstClue; clue < rule.EndClue && group != kept; clue++ {
				dropped = append(dropped, clue)
			}
		}
	}
	return modelOf(e.problem).Without(dropped...)
}

func hasHelpers(m *model.Model) bool { return m.NumVars() > 0 && m.IsHelper(model.Var(m.NumVars()-1)) }

// judgeRules reports on each rule, in the order of the text. It asks implies about the
// reference with one group at a time, unless all are known to be implied.
func (e *Exercise) judgeRules(ctx context.Context, r *Report, all bool, implies func(context.Context, *model.Model) *bool) {
	answers := map[string]*bool{}
	for i, group := range e.groups {
		answer := new(true)
		if !all {
			share, cancel := shareOf(ctx, min(len(e.groups)-i, 3))
			answer = implies(share, e.withOnly(group))
			cancel()
		}
		for _, name := range group.names {
			answers[name] = answer
		}
		if len(group.names) > 1 && answer != nil && !*answer {
			r.note("these rules share helpers, and so are judged as one: %s", strings.Join(group.names, "; "))
		}
	}
	r.Rules = []RuleReport{}
	for _, rule := range e.problem.Rules() {
		if answer, isFirst := answers[rule.Name]; isFirst {
			r.Rules = append(r.Rules, RuleReport{rule.Name, answer})
			delete(answers, rule.Name)
		}
	}
}

func (p *pair) judgeRulesByVariables(ctx context.Context, r *Report, all bool) {
	p.judgeRules(ctx, r, all, func(ctx context.Context, m *model.Model) *bool {
		q := p.weak
		q.Conclusion = m
		found, err := q.RefuteRules(ctx)
		return isImplied(found != nil, err)
	})
	if all {
		return
	}
	if found, err := p.weak.RefuteDomains(ctx); found != nil || err != nil {
		r.Rules = append(r.Rules, RuleReport{domainRule, isImplied(found != nil, err)})
	}
}

func (g *grading) judgeRulesByClauses(ctx context.Context, r *Report, inFile *search, all bool) {
	// A rule about vars means nothing unless each has one value, so that is assumed.
	oneEach, meets := new(projection), new(true)
	if !all {
		oneEach.clauses = inFile.oneValueEach(g.cells)
		meets = inFile.implies(ctx, oneEach)
	}
	if meets == nil || !*meets {
		assumed := *inFile.allowed
		assumed.formula = assumed.formula.Clone()
		for _, clause := range oneEach.clauses {
			assumed.formula.Add(clause...)
		}
		inFile = g.newSearch(ctx, &assumed)
		defer func() { r.Rules = append(r.Rules, RuleReport{oneValueRule, meets}) }()
	}
	g.judgeRules(ctx, r, all, func(ctx context.Context, m *model.Model) *bool {
		t, err := modelfile.Theory(ctx, g.problem, m)
		if err != nil {
			return nil
		}
		rule := project(ctx, t.Formula, len(g.atoms))
		rule.original = newOriginal(m, g.denseReading())
		return inFile.implies(ctx, rule.against(ctx, inFile.allowed))
	})
}

func (q *search) implies(ctx context.Context, rule *projection) *bool {
	values, _, err := q.outside(ctx, rule)
	return isImplied(values != nil, err)
}

// isImplied returns nil if an error has left that open.
func isImplied(isRefuted bool, err error) *bool {
	if !isRefuted && err != nil {
		return nil
	}
	return new(!isRefuted)
}

// oneValueEach claims that each cell has exactly one true atom. It leaves out those that
// are vars of the search's own model, since a wide one would take thousands of clauses.
func (q *search) oneValueEach(cells []cnf.Clause) (claims []cnf.Clause) {
	declared := newClauseSet()
	if own := q.allowed.original; own != nil {
		for _, cell := range own.cells {
			declared.add(cell)
		}
	}
	for _, cell := range cells {
		if !declared.has(cell) {
			claims = append(append(claims, cell), atMostOne(cell)...)
		}
	}
	return claims
}
