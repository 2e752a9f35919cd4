package grade

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/language/ground"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/internal/teach/implication"
	"github.com/clausal-sat/clausal/model"
)

// This file compares two models by their variables, and not by their clauses.

// A pair is a reference and a file that are both models.
type pair struct {
	*Exercise
	file  *theory.Theory
	names *names
	// weak asks whether the file implies the reference, and strong the reverse.
	weak, strong implication.Question
}

// pairWith matches the variables by name. It returns nil unless both sides are models that
// share a variable, and mean the same by each name that they share.
func (e *Exercise) pairWith(t *theory.Theory, o Options) *pair {
	if e.problem == nil || t.Problem == nil || !declaredAlike(e.problem, t.Problem, o.IgnoreCase) {
		return nil
	}
	reference, file := modelOf(e.problem), modelOf(t.Problem)
	p := &pair{
		Exercise: e, file: t, names: matchNames(answerNames(reference), answerNames(file), o.IgnoreCase),
		weak:   implication.Question{Premises: file.Extend(), Conclusion: reference, Shared: map[model.Var]model.Var{}, Solver: o.Solver},
		strong: implication.Question{Premises: reference, Conclusion: file, Shared: map[model.Var]model.Var{}, Solver: o.Solver},
	}
	for own, known := range p.names.matches {
		p.weak.Shared[model.Var(known)], p.strong.Shared[model.Var(own)] = model.Var(own), model.Var(known)
	}
	if len(p.weak.Shared) == 0 || len(p.weak.Shared) < len(p.strong.Shared) { // two names differ in case alone
		return nil
	}
	for v := range answerVars(reference) {
		if _, isShared := p.weak.Shared[v]; !isShared { // the file says nothing of it
			p.weak.Shared[v] = p.weak.Premises.NewVar(reference.Name(v), reference.Domains()[v])
		}
	}
	return p
}

func answerNames(m *model.Model) []string { return lists.Map(slices.Collect(answerVars(m)), m.Name) }

// declaredAlike reports false if one side has the atoms at(e,s) where the other has a var
// at(e), or if a number stands for other members of an enum. Those match only as atoms.
func declaredAlike(reference, file *ground.Problem, ignoreCase bool) bool {
	members := func(p *ground.Problem, f *ground.Family) (list []string) {
		if isEnum(p, f.First) {
			for value := range modelOf(p).Domains()[f.First].Values() {
				list = append(list, fmt.Sprint(value, " ", f.Spell(value)))
			}
		}
		return list
	}
	for _, a := range shownFamilies(reference) {
		for _, b := range shownFamilies(file) {
			isSame := a.Name == b.Name || ignoreCase && strings.EqualFold(a.Name, b.Name)
			if isSame && (len(a.Axes) != len(b.Axes) || !slices.Equal(members(reference, a), members(file, b))) {
				return false
			}
		}
	}
	return true
}

func (p *pair) compare(ctx context.Context) Report {
	report := Report{Numbering: namedNumbering, Extra: p.file.Formula.NumVars() - p.file.NumAtoms(), Notes: lists.Map(p.file.Warnings, error.Error)}
	report.askBoth(func() (*Counterexample, error) {
		allowed, err := p.tooWeak(ctx)
		p.judgeRulesByVariables(ctx, &report, allowed == nil && err == nil)
		return allowed, err
	}, func() (*Counterexample, error) { return p.tooStrong(ctx) })

	isWrong := report.Counterexample != nil
	if size := p.names.outOfRange(); size != "" && isWrong {
		report.warn("%s", size)
	} else if missing := p.names.missing(); missing != nil && isWrong {
		report.warn("the file is for another size, or lacks a variable: it does not declare %s", p.names.known[missing[0]])
	}
	report.checkSolutions(ctx, &p.solvable, p.solving(p.strong.Premises), p.solving(p.weak.Premises))
	report.Notes = append(report.Notes, p.names.nearMisses(isWrong)...)
	return report
}

func (p *pair) solving(m *model.Model) func(context.Context) cnf.Verdict {
	return func(ctx context.Context) cnf.Verdict {
		if values, err := implication.Solve(ctx, p.weak.Solver, m); err != nil {
			return cnf.Unknown
		} else if values == nil {
			return cnf.Unsatisfiable
		}
		return cnf.Satisfiable
	}
}

func (p *pair) tooWeak(ctx context.Context) (*Counterexample, error) {
	found, err := p.weak.Refute(ctx)
	if found == nil {
		return nil, err
	}
	c := p.counterexampleOf(TooWeak, func(v model.Var) int { return found.Values[p.weak.Shared[v]] })
	if c.Rule = namesOf(found.Rules); found.Rules == nil {
		c.Rule = declaration(p.weak.Conclusion, found.Outside)
	}
	p.markVars(c, varsOf(found))
	return c, nil
}

func (p *pair) tooStrong(ctx context.Context) (*Counterexample, error) {
	found, err := p.strong.Refute(ctx)
	if found == nil {
		return nil, err
	}
	c, file := p.counterexampleOf(TooStrong, func(v model.Var) int { return found.Values[v] }), p.file.Problem
	for _, rule := range found.Rules {
		if len(rule.Clues) > 0 {
			c.Lines = append(c.Lines, file.RuleAt(rule.Clues[0]).Line)
		}
	}
	if c.Lines = slices.Compact(c.Lines); c.Lines != nil {
		c.Line, c.Clause = c.Lines[0], found.Rules[0].Name
	} else {
		c.Line, c.Clause = file.LineOf(found.Outside), declaration(p.strong.Conclusion, found.Outside)
		c.Lines = []int{c.Line}
	}
	isNamed := func(v model.Var) bool { return isEnum(file, v) }
	if len(found.Rules) == 1 && !slices.ContainsFunc(varsOf(found), isNamed) { // a model knows only the numbers of an enum
		c.Meaning = describe(p.strong.Conclusion, found.Rules[0].Constraint)
	}
	var vars []model.Var
	for _, own := range varsOf(found) {
		if v, isShared := p.strong.Shared[own]; isShared {
			vars = append(vars, v)
		}
	}
	p.markVars(c, vars)
	return c, nil
}

// varsOf returns the conclusion's variables that a counterexample is about.
func varsOf(found *implication.Counterexample) (vars []model.Var) {
	if found.Rules == nil {
		return []model.Var{found.Outside}
	}
	for _, rule := range found.Rules {
		vars = append(vars, rule.Constraint.Scope()...)
	}
	return vars
}

// namesOf names rules that are broken only together.
func namesOf(rules []model.Rule) string {
	const mostNamed = 4
	list := lists.Map(rules[:min(len(rules), mostNamed)], func(rule model.Rule) string { return rule.Name })
	if len(rules) > mostNamed {
		list = append(list, fmt.Sprintf("%d more", len(rules)-mostNamed))
	}
	return strings.Join(list, " and ")
}

// declaration spells a variable's domain as a model would.
func declaration(m *model.Model, v model.Var) string {
	domain := m.Domains()[v]
	if domain.Len() == domain.Max()-domain.Min()+1 {
		return fmt.Sprintf("%s in %d..%d", m.Name(v), domain.Min(), domain.Max())
	}
	return m.Name(v) + " in " + strings.ReplaceAll(domain.String(), " ", ", ")
}
