// Package theory reads propositional logic as a course writes it: DIMACS, clauses
// over named atoms, and formulas. Formulas become a model of atoms, which gets its
// clauses from package encode.
package theory

import (
	"fmt"
	"iter"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/language/ground"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/model"
)

// A Theory is a list of statements, in CNF.
type Theory struct {
	Formula *cnf.Formula
	// Atoms names variables 1, 2 and so on. The variables after those stand for
	// parts of formulas, and the atoms decide their values. Atoms is nil for plain
	// DIMACS, where every variable is an atom named by its number.
	Atoms []string
	// Statements are those of a file over named atoms. A DIMACS file has one for each
	// clause, which NumStatements and Statement make when they are asked for.
	Statements []Statement
	// Shown has the variables that a count is over, in rising order, if the file
	// lists them. It is nil otherwise, and then every atom counts.
	Shown []cnf.Var
	// File is set if the theory was read from DIMACS.
	File     *cnf.File
	Warnings []error
	// Incomplete and Weighted are as in a cnf.File.
	Incomplete, Weighted error
	// Problem is set if the theory is the clauses of a model. Each statement is then an
	// instance of a rule, with its name as the Text, and no Formula.
	Problem *ground.Problem

	// extraPrefix is what generated names need before them to differ from every atom.
	extraPrefix string
	// meaning, if not nil, says what an extra variable stands for, or is "".
	meaning func(cnf.Var) string
}

// OfProblem returns the theory of a model's clauses, as yet with no statements.
func OfProblem(p *ground.Problem, f *cnf.Formula, atoms []string, meaning func(cnf.Var) string) *Theory {
	return &Theory{Formula: f, Atoms: atoms, Problem: p, extraPrefix: prefixBeyond(atoms), meaning: meaning}
}

// A Statement is one clause or formula as the user wrote it.
type Statement struct {
	At source.Position
	// Its clauses are those from First up to, and not including, End.
	First, End int

	Text    string           // empty for a DIMACS clause
	Formula model.Constraint // nil for a DIMACS clause; model.Var 0 is the first atom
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
		return t.extraName(v)
	}
}

// Meaning says what an extra variable stands for, or returns "" if that is not known.
func (t *Theory) Meaning(v cnf.Var) string {
	if t.meaning == nil || int(v) <= len(t.Atoms) {
		return ""
	}
	return source.OneLine(t.meaning(v))
}

// Explained is Name for a person to read. It gives an extra variable by its meaning, as
// in "-(x>=2)", which would not read back as an atom.
func (t *Theory) Explained(lit cnf.Lit) string {
	switch meaning := t.Meaning(lit.Var()); {
	case meaning == "":
		return t.Name(lit)
	case lit < 0:
		return "-(" + meaning + ")"
	default:
		return "(" + meaning + ")"
	}
}

// extraName starts with a character that users' atoms seldom do.
func (t *Theory) extraName(v int) string { return t.extraPrefix + "_" + strconv.Itoa(v) }

// prefixBeyond returns the underscores that keep generated names apart from the atoms.
func prefixBeyond(atoms []string) string {
	most := 0
	for _, name := range atoms {
		if number := strings.TrimLeft(name, "_"); language.IsNumber(number) {
			most = max(most, len(name)-len(number))
		}
	}
	return strings.Repeat("_", most)
}

// Named returns a theory whose variables all have names, for writing its clauses. A
// name that would not read back as one new atom is replaced by a generated one.
func Named(f *cnf.Formula, names []string) *Theory {
	t := &Theory{Formula: f, Atoms: slices.Clone(names), extraPrefix: prefixBeyond(names)}
	taken := map[string]bool{}
	for i, name := range names {
		if !language.IsAtom(name) || language.IsNumber(name) || taken[name] {
			t.Atoms[i] = t.extraName(i + 1)
		}
		taken[name] = true
	}
	return t
}

// NumStatements returns the number of clauses or formulas that the user wrote.
func (t *Theory) NumStatements() int {
	if t.File != nil {
		return len(t.File.Lines)
	}
	return len(t.Statements)
}

// Statement returns statement i, counted from 0.
func (t *Theory) Statement(i int) Statement {
	if t.File != nil {
		return Statement{At: source.Position{File: t.File.Name, Line: int(t.File.Lines[i])}, First: i, End: i + 1}
	}
	return t.Statements[i]
}

// AllStatements yields each statement with its index.
func (t *Theory) AllStatements() iter.Seq2[int, Statement] {
	return func(yield func(int, Statement) bool) {
		for i := range t.NumStatements() {
			if !yield(i, t.Statement(i)) {
				return
			}
		}
	}
}

// Text returns a statement as it was written.
func (t *Theory) Text(s Statement) string {
	if s.Formula != nil || t.Problem != nil {
		return s.Text
	}
	return t.Formula.Clause(s.First).String()
}

// StatementOf returns the statement that a clause came from.
func (t *Theory) StatementOf(clause int) Statement {
	return t.Statement(sort.Search(t.NumStatements(), func(i int) bool { return t.Statement(i).End > clause }))
}

// A Line is a statement as a report quotes it.
type Line struct {
	Number int    `json:"line"`
	Text   string `json:"text"`
}

func (l Line) String() string {
	if l.IsUnnamedRule() {
		return l.Text
	}
	return fmt.Sprintf("line %d: %s", l.Number, l.Text)
}

// IsUnnamedRule reports whether the text gives the line already, as "line 7 (i=2)" does.
func (l Line) IsUnnamedRule() bool {
	return strings.HasPrefix(l.Text+" (", fmt.Sprintf("line %d (", l.Number))
}

// Lines quotes the statements.
func (t *Theory) Lines(statements []Statement) []Line {
	return lists.Map(statements, func(s Statement) Line { return Line{s.At.Line, source.OneLine(t.Text(s))} })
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

// ClausesOf returns the clauses of the statements.
func (t *Theory) ClausesOf(statements ...Statement) (clauses []cnf.Clause) {
	for _, s := range statements {
		for i := s.First; i < s.End; i++ {
			clauses = append(clauses, t.Formula.Clause(i))
		}
	}
	return clauses
}
