// Package pb states pseudo-Boolean problems as models: those of OPB, and MaxSAT, which is the
// case where every constraint is a clause. Variable i of a file is model.Var(i-1).
package pb

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/internal/text/dimacs"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
)

// The names of the two formats, and of their kinds of puzzle.
const (
	WCNF = "wcnf"
	OPB  = "opb"
)

// A Problem is a file of either format. It implements puzzles.Puzzle.
type Problem struct {
	// Warnings are faults of the header.
	Warnings []error

	kind    string
	text    interface{ String() string }
	model   *model.Model
	numVars int // the file's own, which come before the helpers
}

// Kind returns WCNF or OPB.
func (p *Problem) Kind() string { return p.kind }

// String returns the problem in its format, without comments.
func (p *Problem) String() string { return p.text.String() }

// Model implements puzzles.Puzzle.
func (p *Problem) Model() (*model.Model, error) { return p.model, nil }

// Solution implements puzzles.Puzzle.
func (p *Problem) Solution(values model.Assignment) (puzzles.Solution, error) {
	if err := p.model.Check(values); err != nil {
		return nil, err
	}
	return p.SolutionOf(values), nil
}

// SolutionOf is Solution for values that have been checked.
func (p *Problem) SolutionOf(values model.Assignment) Solution {
	return Solution{p.kind, values[:p.numVars]}
}

// A Solution has a value for each variable of a file.
type Solution struct {
	kind   string
	values []int
}

// Literals lists each variable, negated if it is false: -3 in WCNF, and -x3 in OPB.
func (s Solution) Literals() []string {
	literals := make([]string, len(s.values))
	for i, value := range s.values {
		if literals[i] = strconv.Itoa(i + 1); s.kind == OPB {
			literals[i] = "x" + literals[i]
		}
		if value == 0 {
			literals[i] = "-" + literals[i]
		}
	}
	return literals
}

// String returns the "v" lines of the format's competition.
func (s Solution) String() string {
	if s.kind == WCNF {
		line := []byte("v ")
		for _, value := range s.values {
			line = append(line, '0'+byte(value))
		}
		return string(line)
	}
	const literalsPerLine = 400 // which stay below 4,096 characters
	var lines []string
	for literals := range slices.Chunk(s.Literals(), literalsPerLine) {
		lines = append(lines, strings.Join(literals, " "))
	}
	return "v " + strings.Join(lines, "\nv ")
}

// A term is a multiple of a literal.
type term struct {
	coefficient int
	lit         cnf.Lit
}

// A constraint compares a sum with a bound. Its number is its place in the file, from 1.
type constraint struct {
	number int
	terms  []term
	op     model.Op
	bound  int
}

// A builder gathers a problem. Until the number of the file's variables is known, the
// helpers are numbered from firstHelper.
type builder struct {
	numVars     int
	helpers     []string
	clauses     model.Clauses
	constraints []constraint

	objective              []term
	constant               int
	hasObjective, maximize bool
}

const firstHelper = dimacs.MaxVars + 1

func (b *builder) addClause(lits ...cnf.Lit) {
	for _, lit := range lits {
		b.clauses = append(b.clauses, int32(lit))
	}
	b.clauses = append(b.clauses, 0)
}

// someOf returns a literal that holds exactly when one of the literals does. A new one is
// the negation of a helper with that name.
func (b *builder) someOf(lits []cnf.Lit, noneHolds func() string) cnf.Lit {
	if len(lits) == 1 {
		return lits[0]
	}
	none := cnf.Lit(firstHelper + len(b.helpers))
	b.helpers = append(b.helpers, noneHolds())
	b.addClause(append(slices.Clip(lits), none)...)
	for _, lit := range lits {
		b.addClause(-lit, -none)
	}
	return -none
}

// renumbered returns the literal with the helpers right after the file's variables.
func (b *builder) renumbered(lit cnf.Lit) cnf.Lit {
	switch gap := cnf.Lit(firstHelper - 1 - b.numVars); {
	case lit >= firstHelper:
		return lit - gap
	case lit <= -firstHelper:
		return lit + gap
	}
	return lit
}

// overVariables returns a sum of literals as one of variables and a constant, since ~x is 1 - x.
func (b *builder) overVariables(terms []term) (sum []model.Term, constant int) {
	sum = make([]model.Term, len(terms))
	for i, t := range terms {
		if t.lit < 0 {
			constant, t.coefficient = constant+t.coefficient, -t.coefficient
		}
		sum[i] = model.Var(b.renumbered(t.lit).Var() - 1).Times(t.coefficient)
	}
	return sum, constant
}

func (b *builder) model(ctx context.Context) (*model.Model, error) {
	const bytesPerVariable = 120
	if err := limit.Reserve(ctx, b.numVars+len(b.helpers), bytesPerVariable); err != nil {
		return nil, err
	}
	m := new(model.Model)
	for i := range b.numVars {
		m.NewBool("x" + strconv.Itoa(i+1))
	}
	for _, name := range b.helpers {
		m.NewHelperBool(name)
	}
	for i, lit := range b.clauses {
		b.clauses[i] = int32(b.renumbered(cnf.Lit(lit)))
	}
	if len(b.clauses) > 0 {
		m.Require("the clauses", b.clauses)
	}
	for i, c := range b.constraints {
		if err := limit.Step(ctx, i); err != nil {
			return nil, err
		}
		terms, constant := b.overVariables(c.terms)
		m.Require("constraint "+strconv.Itoa(c.number), model.Linear{Terms: terms, Op: c.op, Total: c.bound - constant})
	}
	terms, constant := b.overVariables(b.objective)
	if objective := append(model.Sum(model.Exprs(terms)), model.Const(constant+b.constant)); b.maximize {
		m.Maximize(objective)
	} else if b.hasObjective {
		m.Minimize(objective)
	}
	return m, nil
}
