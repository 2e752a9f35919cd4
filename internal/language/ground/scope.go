package ground

import (
	"context"

	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/model"
)

// A Scope grounds formulas over the variables of a model that is there already, such
// as the cells of a Sudoku. It is not safe for concurrent use.
type Scope struct{ g *grounder }

// Names say what a Scope's formulas may mention.
type Names struct {
	Constants map[string]int
	Variables map[string]model.Var
	// Grids are families of two indices, which count from 1. No grid may be empty.
	Grids map[string][][]model.Var
	// Limit, if positive, lowers the limits as Options.Limit does.
	Limit int
	// Stored is as in Options.
	Stored bool
}

// An Instance is one part of a rule: all of it, or one pass through its forall.
type Instance struct {
	// Values are those of the loops, as in "i=1, j=2", or "".
	Values  string
	Formula model.Constraint
}

// NewScope returns a scope that adds any helpers that it needs to m.
func NewScope(m *model.Model, names Names) *Scope {
	g := newGrounder(context.Background(), m)
	g.lowerLimits(names.Limit)
	g.stored, g.dropsOperands = names.Stored, names.Stored
	for name, n := range names.Constants {
		g.globals[name] = &symbol{name: name, value: number(n)}
	}
	for name, v := range names.Variables {
		g.globals[name] = &symbol{name: name, value: integer(v), varies: true, size: 1}
	}
	for name, rows := range names.Grids {
		f := &Family{Name: name}
		for _, row := range rows {
			f.vars = append(f.vars, row...)
		}
		axes := []*list{{first: number(1), length: len(rows)}, {first: number(1), length: len(rows[0])}}
		g.globals[name] = &symbol{name: name, value: f.whole(axes), varies: true}
	}
	return &Scope{g}
}

// Declare adds the params, enums, defs, atoms and vars of a text that starts at the position.
func (s *Scope) Declare(text string, at source.Position) error {
	src := &language.Source{Text: text, Start: at}
	statements, err := language.ParseModel(s.g.ctx, src)
	if err != nil {
		return err
	}
	return s.g.catch(func() {
		for _, statement := range statements {
			if !statement.Declares() {
				src.Fail(statement.Name.At, "expected param, enum, def, atom or var")
			}
			isFamily := statement.Keyword == language.AtomDecl || statement.Keyword == language.Var
			if s.g.declare(src, statement); isFamily {
				s.g.addFamily(s.g.families[len(s.g.families)-1])
			}
		}
	})
}

// Add grounds a formula, which may start with a "name":, and hands each instance to
// add with that name. If add gives the model arithmetic that could overflow, that
// comes back as an error.
func (s *Scope) Add(text string, at source.Position, add func(name string, in Instance)) error {
	rule, err := language.ParseRule(&language.Source{Text: text, Start: at})
	if err != nil {
		return err
	}
	s.g.nests = nil
	return s.g.catch(func() {
		n := s.g.resolve(rule.Body)
		s.g.measureRule(n)
		s.g.eachInstance(n, func(c model.Constraint) {
			add(rule.Name.Text, Instance{string(s.g.appendBound(nil)), s.g.withDefinitions(c)})
		})
	})
}

// Warnings are about what is allowed, but likely a slip, in the formula that was added last.
func (s *Scope) Warnings() []error { return s.g.emptyLoops() }

// RuleName returns the name that a formula starts with, or "". It checks only the syntax.
func RuleName(text string, at source.Position) (string, error) {
	rule, err := language.ParseRule(&language.Source{Text: text, Start: at})
	return rule.Name.Text, err
}
