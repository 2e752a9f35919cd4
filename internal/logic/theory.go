// Package logic is propositional logic as a course writes it: DIMACS, clauses
// over named atoms, and formulas. It reads them, turns them into CNF, and finds
// their models, their minimal contradictions and what follows from them.
package logic

import (
	"fmt"
	"sort"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/source"
)

// A Theory is a list of statements, in CNF.
type Theory struct {
	Formula *cnf.Formula
	// Atoms names variables 1, 2 and so on. The variables after those stand for
	// parts of formulas, and the atoms decide their values. Atoms is nil for plain
	// DIMACS, where every variable is an atom named by its number.
	Atoms      []string
	Statements []Statement
	// File is set if the theory was read from DIMACS.
	File     *cnf.File
	Warnings []error
}

// A Statement is one clause or formula as the user wrote it.
type Statement struct {
	At source.Position
	// Its clauses are those from First up to, and not including, End.
	First, End int

	text    string   // empty for a DIMACS clause
	formula *formula // nil for a DIMACS clause
}

// NumAtoms returns how many of the first variables are the user's own.
func (t *Theory) NumAtoms() int {
	if t.Atoms == nil {
		return t.Formula.NumVars()
	}
	return len(t.Atoms)
}

// Name returns a literal in the user's terms, as in "-kim".
func (t *Theory) Name(lit cnf.Lit) string {
	switch v := int(lit.Var()); {
	case t.Atoms == nil:
		return strconv.Itoa(int(lit))
	case lit < 0:
		return "-" + t.Name(-lit)
	case v <= len(t.Atoms):
		return t.Atoms[v-1]
	default:
		return auxiliaryName(v)
	}
}

// auxiliaryName starts with a character that users' atoms seldom do.
func auxiliaryName(v int) string { return "_" + strconv.Itoa(v) }

// Text returns a statement as it was written.
func (t *Theory) Text(s Statement) string {
	if s.formula != nil {
		return s.text
	}
	return t.Formula.Clause(s.First).String()
}

// StatementOf returns the statement that a clause came from.
func (t *Theory) StatementOf(clause int) Statement {
	return t.Statements[sort.Search(len(t.Statements), func(i int) bool { return t.Statements[i].End > clause })]
}

// A Line is a statement as a report quotes it.
type Line struct {
	Number int    `json:"line"`
	Text   string `json:"text"`
}

func (l Line) String() string { return fmt.Sprintf("line %d: %s", l.Number, l.Text) }

func (t *Theory) lines(statements []Statement) []Line {
	lines := make([]Line, len(statements))
	for i, s := range statements {
		lines[i] = Line{s.At.Line, source.OneLine(t.Text(s))}
	}
	return lines
}

// Literals lists each atom, negated where the assignment makes it false.
func (t *Theory) Literals(values cnf.Assignment) []string {
	literals := make([]string, t.NumAtoms())
	for i := range literals {
		lit := cnf.Lit(i + 1)
		if !values.Holds(lit) {
			lit = -lit
		}
		literals[i] = t.Name(lit)
	}
	return literals
}

// spell writes a clause as a line of a file over named atoms.
func (t *Theory) spell(clause cnf.Clause) string {
	names := make([]string, len(clause))
	for i, lit := range clause {
		names[i] = t.Name(lit)
	}
	if len(names) > 0 && names[0] == "c" {
		names[0] = "(c)" // or the line would be a comment
	}
	return strings.Join(names, " | ")
}

// A formula is an atom, or a connective with its operands.
type formula struct {
	connective connective
	atom       string
	operands   []*formula
}

type connective int

// The connectives. "And" and "or" take any number of operands; an implication
// is stored as the "or" that it means.
const (
	atom connective = iota
	not
	and
	or
	iff
)

func apply(c connective, operands ...*formula) *formula {
	return &formula{connective: c, operands: operands}
}

func (f *formula) eachAtom(visit func(name string)) {
	if f.connective == atom {
		visit(f.atom)
	}
	for _, operand := range f.operands {
		operand.eachAtom(visit)
	}
}

// formulaOf returns any statement as a formula.
func (t *Theory) formulaOf(s Statement) *formula {
	if s.formula != nil {
		return s.formula
	}
	clause := apply(or)
	for _, lit := range t.Formula.Clause(s.First) {
		literal := &formula{atom: t.Name(lit.Var().Lit())}
		if lit < 0 {
			literal = apply(not, literal)
		}
		clause.operands = append(clause.operands, literal)
	}
	return clause
}
