package ground

import (
	"context"
	"maps"
	"slices"

	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/model"
)

// Goal grounds more rules with the problem's names, and returns the claim that they all
// hold, over an extension of its model. The text may be a model of its own: where it
// declares a name again, the problem's meaning stands.
func (p *Problem) Goal(ctx context.Context, name, text string) (*model.Model, model.Constraint, error) {
	goal, err := parse(ctx, name, text, p.keywordsAsNames()...)
	if err != nil {
		return nil, nil, err
	}
	g := newGrounder(ctx, p.model.Extend())
	g.globals, g.enums = maps.Clone(p.grounder.globals), slices.Clip(p.grounder.enums)
	g.minuses = slices.Clip(p.grounder.minuses)
	g.src = p.src
	claim := model.And{}
	err = g.catch(func() {
		for _, s := range goal.statements {
			switch {
			case s.Keyword == language.Show, s.Keyword == language.Rule && s.Body.IsPreference():
			case s.Keyword == language.Rule:
				n := g.resolve(s.Body)
				g.measureRule(n)
				g.eachInstance(n, func(c model.Constraint) {
					for _, definition := range g.definitions {
						g.model.Require("the goal", definition)
					}
					claim = append(claim, c)
				})
			case s.Keyword == language.Draw:
			case !s.Declares():
				goal.src.Fail(s.Name.At, "a goal has no objective")
			case g.globals[s.Name.Text] != nil && s.Keyword != language.Def:
			case s.Keyword == language.AtomDecl || s.Keyword == language.Var:
				goal.src.Fail(s.Name.At, "the theory has no %s, and a goal can speak only of the theory's atoms and vars", s.Name.Text)
			default:
				delete(g.globals, s.Name.Text)
				g.declare(goal.src, s)
			}
		}
		whole := &node{Expr: &language.Expr{Source: goal.src}}
		g.catchOverflow(whole, func() { g.model.Extend().Require("", claim) })
	})
	return g.model, claim, err
}

// keywordsAsNames returns those words that could start a statement, but that the model has declared.
func (p *Problem) keywordsAsNames() []string {
	return slices.DeleteFunc([]string{language.Show, "prefer"}, func(word string) bool { return p.grounder.globals[word] == nil })
}
