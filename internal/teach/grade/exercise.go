package grade

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/internal/language/ground"
	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/internal/read/modelfile"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
)

// An Exercise is what an encoding is meant to say. It is safe for concurrent use.
type Exercise struct {
	// rules is the reference. Its first variables are the atoms, which the student
	// shares; any others are its own.
	rules *cnf.Formula
	atoms []atom
	// encoding guards rules, ruleSet and ruleOf, which a model with integers gets only
	// when a file needs them. It cannot if tooWide is set, and then has no atoms either.
	encoding sync.Mutex
	tooWide  error
	// ruleSet holds the clauses of rules, and is built once for a whole class.
	ruleSet func() clauseSet
	// ruleOf names the rule of a clause of the reference.
	ruleOf func(clause int) string
	// projected is the projection of rules, once a grading has had the time to make it.
	projected atomic.Pointer[projection]
	// solvable is set once the rules are known to have a solution.
	solvable atomic.Bool
	// cells are groups of atoms of which exactly one is true: the values of a variable.
	cells []cnf.Clause
	// side is the side of the board, or 0 if atoms have no place on one.
	side int
	// takesGivens is set for Sudoku rules with no givens, to which files often add some.
	takesGivens bool

	// model is set for a reference that is a puzzle, and problem for one that
	// is a model of the language.
	model   *model.Model
	problem *ground.Problem
	// groups are the problem's rules, as they are judged.
	groups []*ruleGroup
}

// An atom is a variable that reference and student have in common.
type atom struct {
	name string
	// place is its row, column and, in a Sudoku, value, each from 1.
	place []int
	// means is what its being true says of the reference.
	means Value
}

var errNoAtoms = errors.New("the exercise has no variables, so there is nothing to encode")

// A Value is that of a variable of the reference's model. Where the reference is a
// formula, Var counts its atoms from 0.
type Value struct {
	Var   model.Var
	Value int
}

// Of returns the exercise of saying the same as a puzzle, a model or a formula.
func Of(ctx context.Context, reference read.Item) (*Exercise, error) {
	if reference.Puzzle == nil {
		return ofTheory(reference.Theory)
	}
	return OfPuzzle(ctx, reference.Puzzle)
}

// IsModel reports whether the exercise is a model, and so is judged rule by rule.
func (e *Exercise) IsModel() bool { return e.problem != nil }

// ofTheory returns the exercise of saying the same as a reference formula.
func ofTheory(t *theory.Theory) (*Exercise, error) {
	if t.NumAtoms() == 0 {
		return nil, errNoAtoms
	}
	e := &Exercise{atoms: make([]atom, t.NumAtoms())}
	for i := range e.atoms {
		e.atoms[i] = atom{name: t.Name(cnf.Lit(i + 1)), means: Value{model.Var(i), 1}}
	}
	e.setRules(t)
	return e, nil
}

func (e *Exercise) setRules(t *theory.Theory) {
	e.rules, e.ruleSet = t.Formula, lazySet(t.Formula)
	e.ruleOf = func(clause int) string { return t.Text(t.StatementOf(clause)) }
}

// maxAtoms keeps the reference, and the sets of clauses made from it, under a gigabyte.
const maxAtoms = 25 * 25 * 25

// Declared is the ability of a kind of problem to state itself in the model language. It is
// then graded by its own names, and rule by rule.
type Declared interface {
	Declarations() *ground.Problem
}

// OfPuzzle returns the exercise of encoding a puzzle, with an atom for each value
// of each of its variables.
func OfPuzzle(ctx context.Context, p puzzles.Puzzle) (*Exercise, error) {
	if declared, ok := kind.Can[Declared](p); ok {
		return ofModel(ctx, declared.Declarations())
	}
	m, err := p.Model()
	if err != nil {
		return nil, err
	}
	if atoms := countAtoms(m); atoms > maxAtoms {
		return nil, fmt.Errorf("the exercise has %d atoms, and grading takes up to %d, which is a 25x25 grid", atoms, maxAtoms)
	} else if atoms == 0 {
		return nil, errNoAtoms
	}
	encoded, err := encode.Encode(ctx, m, encode.Options{Encoding: encode.Extended})
	if err != nil {
		return nil, err
	}
	e := &Exercise{rules: encoded.Formula, ruleSet: lazySet(encoded.Formula), model: m, cells: cellsOf(m)}
	e.ruleOf = func(clause int) string { return ruleName(m, encoded, clause) }
	for i, a := range modelfile.Atoms(m) {
		at := meta.PositionOf(m, a.Var)
		if e.side = max(e.side, at.Row); e.side > 0 && at.Row == 0 {
			return nil, fmt.Errorf("%s has no place on the board, so no numbering has a variable for it: declare it as a helper", m.Name(a.Var))
		}
		e.atoms = append(e.atoms, atom{encoded.Meaning(cnf.Var(i + 1)), placeOf(at, a.Value), Value(a)})
	}
	isGiven := func(r model.Rule) bool { return r.Role == meta.RoleGiven }
	e.takesGivens = meta.PositionOf(m, model.Var(0)).IsCell() && !slices.ContainsFunc(m.Rules(), isGiven)
	return e, nil
}

// placeOf returns the place of the atom that gives a variable its value. For a
// variable that has only a row, as a queen does, the value is the column.
func placeOf(at meta.Position, value int) []int {
	switch {
	case at.IsCell():
		return []int{at.Row, at.Column, value}
	case at.Row > 0:
		return []int{at.Row, value}
	}
	return nil
}

// ruleName tells apart the two halves of "exactly one", which share an origin.
func ruleName(m *model.Model, encoded *encode.Result, i int) string {
	origin, clause := encoded.OriginOf(i), encoded.Formula.Clause(i)
	_, value, _ := encoded.Map.Lookup(clause[0].Var())
	if origin.Rule < 0 {
		if clause[0] < 0 {
			return m.Name(origin.Vars[0]) + " has only one value"
		}
		return origin.Name
	}
	if _, ok := m.Rules()[origin.Rule].Constraint.(model.AllDifferent); !ok {
		return origin.Name
	}
	if clause[0] < 0 {
		return origin.Name + ": " + strconv.Itoa(value) + " occurs at most once"
	}
	return origin.Name + ": " + strconv.Itoa(value) + " occurs at least once"
}
