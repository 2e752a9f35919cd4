// Package ground turns the model language into a model. To ground a rule is to run its
// loops, so that "forall i in 1..3: p(i)" becomes the instances p(1), p(2) and p(3). Whatever
// is constant is worked out on the way, and the rest becomes constraints.
//
// A statement goes through three steps. Its names are looked up (resolve.go). Its loops are
// run without building anything, to see that it is within the limits (measure.go). Then it is
// evaluated (evaluate.go). A fault at any depth is thrown, and caught where the package is entered.
//
// A new function is a row of the table in functions.go. A new format of data adds a Datum
// for each name (data.go). A new statement has a case in loader.declarations or loader.bodies.
package ground

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/clausal-sat/clausal/internal/abort"
	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/language/machine"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/model"
)

// A grounder holds the names of one model, and the state of its evaluation.
type grounder struct {
	ctx   context.Context
	model *model.Model
	// src is the model's text, or nil. See vocabulary for words.
	src   *language.Source
	words *vocabulary

	globals map[string]*symbol
	// later has the line of every declaration, for a name that is used too early.
	later map[string]int
	// defining is the def that is being resolved, if any.
	defining string
	// locals are in scope while resolving, and bound have their values while evaluating.
	locals, bound []*symbol
	enums         []enum // from 1
	families      []*Family
	nests         []*nest
	negations     []any   // by variable
	minuses       []*node // from 1
	machines      map[any]*machine.Machine

	limit, used budget
	// nextCheck is the total of used at which time and memory are checked again.
	nextCheck int
	// earlierTerms are those of the instances and declarations that are done.
	earlierTerms  int
	variableCount int
	// definitions give their values to the helpers of the instance at hand.
	definitions []model.Constraint

	// solution, if not nil, has the values that the variables stand for, and awaitsSolution
	// is set while what will be evaluated so is resolved. See solved.go.
	solution       model.Assignment
	awaitsSolution bool

	// stored is Options.Stored. For the other two, see mustKeep.
	stored, dropsOperands, keptOperand bool
}

func newGrounder(ctx context.Context, m *model.Model) *grounder {
	return &grounder{
		ctx: ctx, model: m, globals: map[string]*symbol{}, later: map[string]int{}, enums: make([]enum, 1),
		minuses: make([]*node, 1), machines: map[any]*machine.Machine{},
		limit: budget{MaxInstances, MaxTerms, MaxSteps},
	}
}

// catch returns the error that work throws, and leaves the grounder fit for more.
func (g *grounder) catch(work func()) error {
	defer func() { g.locals, g.bound, g.defining = nil, nil, "" }()
	return abort.Catch(work)
}

// fail throws an error at the node, with the values of the loops around it.
func (g *grounder) fail(n *node, format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	if len(g.bound) > 0 {
		message += " (" + string(g.appendBound(nil)) + ")"
	}
	n.Source.Fail(n.At, "%s", message)
}

// appendBound spells the loop values, as in "i=0, j=2", and a row in its own words.
func (g *grounder) appendBound(text []byte) []byte {
	for i, s := range g.bound {
		row := s.row()
		switch {
		case row != nil && slices.ContainsFunc(g.bound[:i], func(outer *symbol) bool { return outer.row() == row }):
			continue // it has been passed on to a def
		case i > 0 && (row != nil || g.bound[i-1].row() != nil):
			text = append(text, "; "...)
		case i > 0:
			text = append(text, ", "...)
		}
		if row == nil {
			text = append(append(text, s.name...), '=')
		}
		text = g.appendValue(text, s.value, len(text)+shortSpelling)
	}
	return text
}

// attempt runs work, and gives it up quietly at a fault. Passing a limit is no such
// fault, and is thrown on.
func (g *grounder) attempt(work func()) {
	bound := len(g.bound)
	err := abort.Catch(work)
	if _, isFault := errors.AsType[*source.Error](err); err != nil && (!isFault || g.used.exceeds(g.limit)) {
		abort.On(err)
	}
	g.bound = g.bound[:bound]
}

// catchOverflow runs work that hands arithmetic to package model, which panics at what
// could overflow.
func (g *grounder) catchOverflow(n *node, work func()) {
	defer func() {
		if r := recover(); r == model.ErrOverflow { //nolint:errorlint // it is the value of a panic
			g.fail(n, "this arithmetic could pass %d, and would not be exact", model.MaxValue)
		} else if r != nil {
			panic(r)
		}
	}()
	work()
}

// eachInstance visits the instances of a rule, with their loop values in g.bound.
// An instance that is true whatever the variables are is left out.
func (g *grounder) eachInstance(rule *node, visit func(model.Constraint)) {
	g.catchOverflow(rule, func() { g.split(rule, visit) })
	g.refuseCountingDown(rule)
}

// splits reports whether a rule has several instances: a forall, or an "and" of them.
func (n *node) splits() bool {
	return n.Op == language.OpForall || n.Op == language.OpAnd && slices.ContainsFunc(n.args, (*node).splits)
}

func (g *grounder) split(n *node, visit func(model.Constraint)) {
	switch {
	case n.Op == language.OpForall:
		g.run(n.nest, func() { g.split(n.args[0], visit) })
	case n.splits():
		for _, part := range n.args {
			g.split(part, visit)
		}
	default:
		g.spend(n, budget{instances: 1})
		g.definitions = g.definitions[:0]
		if v := g.logical(n); v.kind != isTruth || v.n == 0 {
			visit(v.constraint())
		}
		g.earlierTerms = g.used.terms
	}
}

// withDefinitions joins an instance with the definitions of its helpers.
func (g *grounder) withDefinitions(c model.Constraint) model.Constraint {
	if len(g.definitions) == 0 {
		return c
	}
	return append(model.And{c}, g.definitions...)
}
