package pb

import (
	"context"
	"slices"
	"strconv"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/internal/text/dimacs"
	"github.com/clausal-sat/clausal/model"
)

// maxSpelledOut is the size, in literals, of the largest file whose clauses and sums are a rule
// each, which presolve and all the optimiser's searches can read. A larger one has a single rule
// for each of the two. Tests lower it.
var maxSpelledOut = 1_000_000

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
	numVars int
	// Each of the clauses has a number, as a constraint does.
	clauses model.Clauses
	numbers []int32
	// Each helper has a name, and one of the definitions. It holds when that clause is false.
	helpers     []string
	definitions model.Clauses
	constraints []constraint

	objective              []term
	constant               int
	hasObjective, maximize bool
}

const firstHelper = dimacs.MaxVars + 1

func withClause(list model.Clauses, lits []cnf.Lit) model.Clauses {
	for _, lit := range lits {
		list = append(list, int32(lit))
	}
	return append(list, 0)
}

func (b *builder) addClause(number int, lits []cnf.Lit) {
	b.clauses, b.numbers = withClause(b.clauses, lits), append(b.numbers, int32(number))
}

// noneOf returns a literal that holds exactly when none of the literals does. A new one has that name.
func (b *builder) noneOf(lits []cnf.Lit, name func() string) cnf.Lit {
	if len(lits) == 1 {
		return -lits[0]
	}
	b.helpers, b.definitions = append(b.helpers, name()), withClause(b.definitions, lits)
	return cnf.Lit(firstHelper + len(b.helpers) - 1)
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

// model returns all that was gathered.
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
	const literalsPerVariable = 4 // that take as much memory
	size := len(b.clauses) + len(b.definitions) + literalsPerVariable*m.NumVars()
	sums := make(model.And, len(b.constraints))
	for i, c := range b.constraints {
		if err := limit.Step(ctx, i); err != nil {
			return nil, err
		}
		terms, constant := b.overVariables(c.terms)
		sums[i] = model.Linear{Terms: terms, Op: c.op, Total: c.bound - constant}
		size, b.constraints[i].terms = size+len(terms), nil
	}
	if size > maxSpelledOut {
		m.Require("the clauses", b.allClauses())
		m.Require("the constraints", sums)
	} else {
		b.spellOut(m, sums)
	}
	terms, constant := b.overVariables(b.objective)
	if objective := append(model.Sum(model.Exprs(terms)), model.Const(constant+b.constant)); b.maximize {
		m.Maximize(objective)
	} else if b.hasObjective {
		m.Minimize(objective)
	}
	return m, nil
}

// spellOut requires each clause, sum and definition by a rule of its own.
func (b *builder) spellOut(m *model.Model, sums model.And) {
	for i, clause := range b.clauses.Unpack() {
		m.Require("constraint "+strconv.Itoa(int(b.numbers[i])), clause)
	}
	for i, sum := range sums {
		m.Require("constraint "+strconv.Itoa(b.constraints[i].number), sum)
	}
	for i, clause := range b.definitions.Unpack() {
		m.Require(b.helpers[i], model.Iff{A: model.Var(b.numVars + i), B: model.Not{Of: clause}})
	}
}

// allClauses returns the clauses, with those that the definitions amount to.
func (b *builder) allClauses() model.Clauses {
	all, helper := slices.Grow(b.clauses, 4*len(b.definitions)-2*len(b.helpers)), int32(b.numVars)
	for clause := range b.definitions.All() {
		helper++
		all = append(append(all, clause...), helper, 0)
		for _, lit := range clause {
			all = append(all, -lit, -helper, 0)
		}
	}
	return all
}
