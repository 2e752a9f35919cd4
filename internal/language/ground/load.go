package ground

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/model"
)

// Options say how a model is loaded.
type Options struct {
	// Params override the model's params, as -D does. Data does so too, but yields to Params.
	Params Params
	Data   Data
	// Defaults are for the params that have no value by any other way.
	Defaults []Param
	// Lenient lets Params and Data hold names that the model lacks, as when they are meant
	// for another model.
	Lenient bool
	// Limit, if positive, lowers MaxInstances, and the other limits in proportion.
	Limit int
	// SkipRules leaves out the rules and the objective, for whoever needs only the names.
	SkipRules bool
	// Stored says that the text comes from a DIMACS header. It is read as the release that
	// wrote it did, so nothing in it is refused as ambiguous.
	Stored bool
	// OnLoad, if not nil, is called for each text that is read as a model, unless it proves to have no param.
	OnLoad func()
}

// Load grounds a model. The name is for messages.
func Load(ctx context.Context, name, text string, o Options) (*Problem, error) {
	syntax, err := o.parse(ctx, name, text)
	if err != nil {
		return nil, err
	}
	return syntax.load(ctx, o)
}

// A parsed model is not yet ground. A sweep grounds one many times.
type parsed struct {
	src        *language.Source
	statements []language.Statement
}

// parse also tells OnLoad.
func (o Options) parse(ctx context.Context, name, text string) (parsed, error) {
	s, err := parse(ctx, name, text)
	isParam := func(s language.Statement) bool { return s.Keyword == language.Param }
	if o.OnLoad != nil && (err != nil || slices.ContainsFunc(s.statements, isParam)) {
		o.OnLoad()
	}
	return s, err
}

func parse(ctx context.Context, name, text string, known ...string) (s parsed, err error) {
	if s.src, err = language.NewSource(name, text); err != nil {
		return s, err
	}
	if s.statements, err = language.ParseModel(ctx, s.src, known...); err == nil && len(s.statements) == 0 {
		err = source.Position{File: name}.Errorf("the model is empty")
	}
	return s, err
}

// A loader fills a Problem.
type loader struct {
	*Problem
	options Options
	// resolved has the body of each statement that declares nothing.
	resolved []*node
	// costs has what each preference adds to the objective.
	costs          model.Sum
	lastPreference *node
	// The names and clues of many instances share one allocation.
	names strings.Builder
	clues []model.Clue
	name  []byte
}

func (s parsed) load(ctx context.Context, o Options) (*Problem, error) {
	g := newGrounder(ctx, new(model.Model))
	g.lowerLimits(o.Limit)
	g.src = s.src
	g.stored, g.dropsOperands = o.Stored, o.Stored && !strings.Contains(s.src.Text, keptOperandsMark)
	l := loader{Problem: &Problem{parsed: s, grounder: g, model: g.model, evaluating: new(sync.Mutex)}, options: o, resolved: make([]*node, len(s.statements))}
	problem := l.Problem
	meta.Of(g.model).ValueName = func(v int32, value int) string { return problem.familyOf(model.Var(v)).Spell(value) }
	if err := g.catch(func() {
		l.options.Data = o.Data.forParams(s.statements)
		l.checkNames()
		l.declarations()
		l.checkUnusedKeys()
		l.bodies()
		l.addCosts()
	}); err != nil {
		return nil, err
	}
	l.warnings = slices.Concat(l.warnings, g.emptyLoops(), g.unmentioned())
	if err := l.tryDisplays(ctx); err != nil {
		return nil, err
	}
	return l.Problem, nil
}

// declarations reads the whole text for its names, and only then adds variables, so
// that those of the answer come before all helpers.
func (l *loader) declarations() {
	g := l.grounder
	for _, s := range slices.Backward(l.statements) {
		if s.Declares() {
			g.later[s.Name.Text] = s.Line
		}
	}
	for i, s := range l.statements {
		switch {
		case s.Keyword == language.Param:
			l.param(s)
		case s.Declares():
			g.declare(l.src, s)
		case s.Keyword == language.Draw:
			l.drawings = append(l.drawings, g.resolveDrawing(l.src, s.Drawing))
		case l.options.SkipRules:
		case s.Keyword == language.Show:
			l.resolveDisplay(s)
		default:
			l.resolved[i] = g.resolve(s.Body)
		}
	}
	for _, helpers := range []bool{false, true} {
		for _, f := range g.families {
			if f.Helper == helpers {
				g.addFamily(f)
				l.added = append(l.added, f)
			}
		}
	}
}

// bodies grounds the rules and the objective.
func (l *loader) bodies() {
	g := l.grounder
	first := slices.IndexFunc(l.resolved, func(n *node) bool { return n != nil })
	if first < 0 {
		return
	}
	meta.Of(l.model).ExpectedRules = g.dryRun(l.resolved[first], func() { // all rules together, before any is built
		for i, n := range l.resolved {
			if n != nil {
				g.attempt(func() { g.measure(n, l.statements[i].Keyword == language.Rule) })
			}
		}
	})
	for i, s := range l.statements {
		switch n := l.resolved[i]; {
		case n == nil:
		case s.Body.IsPreference():
			l.preferences(s, n)
		case s.Keyword == language.Rule:
			l.rule(s, n)
		default:
			l.objective(s, n)
		}
	}
}

func (l *loader) rule(s language.Statement, n *node) {
	g, m := l.grounder, l.model
	r := Rule{
		Name: ruleName(s), Line: s.Line, LastLine: s.LastLine,
		FirstClue: model.Clue(len(m.Clues())), FirstRule: len(m.Rules()),
	}
	g.eachInstance(n, func(c model.Constraint) {
		name := r.Name
		if len(g.bound) > 0 {
			l.name = append(g.appendBound(append(append(l.name[:0], name...), " ("...)), ')')
			name = l.storeName(l.name)
		}
		m.AddRule(model.Rule{Name: name, Constraint: g.withDefinitions(c), Clues: l.listOfOne(m.NewClue(name))})
	})
	r.EndClue, r.EndRule = model.Clue(len(m.Clues())), len(m.Rules())
	l.rules = append(l.rules, r)
}

// chunk is how many bytes of names, or how many clues, are allocated at once.
const chunk = 1 << 14

func (l *loader) storeName(name []byte) string {
	if l.names.Cap()-l.names.Len() < len(name) {
		l.names.Reset()
		l.names.Grow(chunk)
	}
	l.names.Write(name)
	return l.names.String()[l.names.Len()-len(name):]
}

func (l *loader) listOfOne(clue model.Clue) []model.Clue {
	if len(l.clues) == 0 {
		l.clues = make([]model.Clue, chunk)
	}
	one := l.clues[:1:1]
	one[0], l.clues = clue, l.clues[1:]
	return one
}

func (l *loader) objective(s language.Statement, n *node) {
	g, m := l.grounder, l.model
	if m.Objective().Expr != nil {
		l.src.Fail(s.Name.At, "a model has one objective, and this is the second; add the two up, with weights")
	}
	g.catchOverflow(n, func() {
		g.definitions = nil
		if e := g.operand(n).expr(); s.Keyword == language.Maximize {
			m.Maximize(e)
		} else {
			m.Minimize(e)
		}
		for _, definition := range g.definitions {
			m.Require("the objective", definition)
		}
	})
}
