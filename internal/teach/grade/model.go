package grade

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/language/ground"
	"github.com/clausal-sat/clausal/internal/read/modelfile"
	"github.com/clausal-sat/clausal/model"
)

// These keep the sets that are made of a model's clauses under a gigabyte.
const (
	maxClauses = 3_000_000
	maxValues  = 256
)

// ofModel returns the exercise of saying what a model says of its atoms, and of the
// values of its vars. Its helpers are its own, as a student's extra variables are theirs.
func ofModel(ctx context.Context, p *ground.Problem) (*Exercise, error) {
	m, _ := p.Model() // a Problem is well formed
	for v, domain := range m.Domains() {
		if v := model.Var(v); domain.Len() > maxValues && !m.IsHelper(v) {
			return nil, fmt.Errorf("%s has %d values, and each would be an atom: grading takes up to %d", m.Name(v), domain.Len(), maxValues)
		}
	}
	t, err := modelfile.Theory(ctx, p, m)
	if err != nil {
		return nil, err
	}
	if t.Formula.NumClauses() > maxClauses {
		return nil, fmt.Errorf("the exercise has %d clauses, and grading takes up to %d", t.Formula.NumClauses(), maxClauses)
	}
	e, err := OfTheory(t)
	if err != nil {
		return nil, err
	}
	e.problem, e.cells = p, cellsOf(m)
	for i, a := range modelfile.Atoms(m) {
		e.atoms[i].means = Value(a)
	}
	e.placeAtoms()
	return e, nil
}

// cellsOf returns the atoms of each var, such as x=1 and x=2.
func cellsOf(m *model.Model) (cells []cnf.Clause) {
	atoms := modelfile.Atoms(m)
	for i, a := range atoms {
		if m.IsBool(a.Var) {
			continue
		}
		if i == 0 || atoms[i-1].Var != a.Var {
			cells = append(cells, nil)
		}
		cells[len(cells)-1] = append(cells[len(cells)-1], cnf.Lit(i+1))
	}
	return cells
}

func (e *Exercise) shownFamilies() []*ground.Family {
	return slices.DeleteFunc(slices.Clone(e.problem.Families()), func(f *ground.Family) bool { return f.Helper })
}

// placeAtoms gives the atoms places if they are one family, with up to three indices.
// The value of a var counts as one more index.
func (e *Exercise) placeAtoms() {
	families := e.shownFamilies()
	var extents []int
	for _, axis := range families[0].Axes {
		extents = append(extents, len(axis))
	}
	if !families[0].Atom && len(e.cells) > 0 {
		extents = append(extents, len(e.cells[0]))
	}
	if len(families) > 1 || len(extents) == 0 || len(extents) > 3 {
		return
	}
	for i := range e.atoms {
		place, rest := make([]int, len(extents)), i
		for axis, extent := range slices.Backward(extents) {
			place[axis], rest = rest%extent+1, rest/extent
		}
		e.atoms[i].place = place
	}
	if len(extents) > 1 && slices.Min(extents) == slices.Max(extents) {
		e.side = extents[0]
	}
}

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

// oneValueRule is the rule that the declaration of a var stands for.
const oneValueRule = "each var has one value"

// impliedRules judges the rules one by one, unless all are known to be implied. Rules
// of one name count as one.
func (g *grading) impliedRules(ctx context.Context, inFile *search, all bool) []RuleReport {
	reports := []RuleReport{}
	for _, rule := range g.problem.Rules() {
		if !slices.ContainsFunc(reports, func(r RuleReport) bool { return r.Rule == rule.Name }) {
			reports = append(reports, RuleReport{Rule: rule.Name})
		}
	}
	if all {
		for i := range reports {
			reports[i].Implied = new(true)
		}
		return reports
	}
	// A rule about vars means nothing unless each has one value, so that is assumed.
	oneEach := &projection{clauses: inFile.oneValueEach(g.cells)}
	meets := inFile.implies(ctx, oneEach)
	if meets == nil || !*meets {
		assumed := *inFile.allowed
		assumed.formula = assumed.formula.Clone()
		for _, clause := range oneEach.clauses {
			assumed.formula.Add(clause...)
		}
		inFile = g.newSearch(ctx, &assumed)
	}
	for i := range reports {
		share, cancel := shareOf(ctx, min(len(reports)-i, 3))
		m := g.withOnly(reports[i].Rule)
		if t, err := modelfile.Theory(share, g.problem, m); err == nil {
			rule := project(share, t.Formula, len(g.atoms))
			rule.stated = stateRules(g.problem, m, len(g.atoms), g.denseReading())
			reports[i].Implied = inFile.implies(share, rule.against(share, inFile.allowed))
		}
		cancel()
	}
	if meets == nil || !*meets {
		reports = append(reports, RuleReport{oneValueRule, meets})
	}
	return reports
}

// shareOf gives a step one of so many parts of the time that is left, so that it cannot
// use up that of the steps after it.
func shareOf(ctx context.Context, parts int) (context.Context, context.CancelFunc) {
	if end, ok := ctx.Deadline(); ok {
		return context.WithTimeout(ctx, time.Until(end)/time.Duration(parts))
	}
	return context.WithCancel(ctx)
}

func (q *search) implies(ctx context.Context, rule *projection) *bool {
	values, _, err := q.outside(ctx, rule)
	if values == nil && err != nil {
		return nil
	}
	return new(values == nil)
}

// withOnly returns the reference with one rule. A helper means what the rules above
// have said of it, so those that share helpers with this one are kept too.
func (e *Exercise) withOnly(name string) *model.Model {
	m, _ := e.problem.Model() // a Problem is well formed
	helpers := map[model.Var]bool{}
	var dropped []model.Clue
	for _, rule := range slices.Backward(e.problem.Rules()) {
		var own []model.Var
		if rule.Name == name || len(helpers) > 0 {
			for _, instance := range m.Rules()[rule.FirstRule:rule.EndRule] {
				own = append(own, slices.DeleteFunc(slices.Clone(instance.Constraint.Scope()), func(v model.Var) bool { return !m.IsHelper(v) })...)
			}
		}
		if rule.Name != name && !slices.ContainsFunc(own, func(v model.Var) bool { return helpers[v] }) {
			for clue := rule.FirstClue; clue < rule.EndClue; clue++ {
				dropped = append(dropped, clue)
			}
			continue
		}
		for _, v := range own {
			helpers[v] = true
		}
	}
	return m.Without(dropped...)
}
