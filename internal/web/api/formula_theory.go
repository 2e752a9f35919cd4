package api

import (
	"cmp"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/internal/teach/logic"
	"github.com/clausal-sat/clausal/model"
)

// A theoryFormula is the CNF of formulas or of DIMACS. To the page, its atoms
// are variables from 0, with the values 0 and 1.
type theoryFormula struct{ *theory.Theory }

// atoms lists the user's own variables.
func (f theoryFormula) atoms() []cnf.Lit {
	atoms := make([]cnf.Lit, f.NumAtoms())
	for i := range atoms {
		atoms[i] = cnf.Lit(i + 1)
	}
	return atoms
}

func (f theoryFormula) cnf() *cnf.Formula { return f.Formula }

func (f theoryFormula) meaning(lit cnf.Lit) (meaning, bool) {
	if int(lit.Var()) > f.NumAtoms() {
		return meaning{}, false
	}
	return atomMeaning(lit, model.Var(lit.Var()-1), f.Name(lit.Var().Lit())), true
}

func (f theoryFormula) explain(v cnf.Var) string {
	return cmp.Or(f.Meaning(v), "the file does not say what it stands for")
}

func (f theoryFormula) origin(clause int) (string, []model.Var) {
	var atoms []model.Var
	for _, lit := range f.Formula.Clause(clause) {
		if int(lit.Var()) <= f.NumAtoms() {
			atoms = append(atoms, model.Var(lit.Var()-1))
		}
	}
	return fmt.Sprintf("line %d", f.StatementOf(clause).At.Line), atoms
}

func (f theoryFormula) runs() iter.Seq[run] {
	return func(yield func(run) bool) {
		for i := range f.NumStatements() {
			if s := f.Statement(i); !yield(run{f.nameOf(s), s.First, s.End}) {
				return
			}
		}
	}
}

func (f theoryFormula) nameOf(s theory.Statement) string {
	return fmt.Sprintf("line %d: %.200s", s.At.Line, f.Text(s))
}

func (f theoryFormula) candidates() [][]int { return slices.Repeat([][]int{{0, 1}}, f.NumAtoms()) }

func (f theoryFormula) solution(assignment cnf.Assignment) (model.Assignment, error) {
	values := make(model.Assignment, f.NumAtoms())
	for i, atom := range f.atoms() {
		if assignment.Holds(atom) {
			values[i] = 1
		}
	}
	return values, nil
}

func (theoryFormula) note() string { return "" }

func (f theoryFormula) WriteDIMACS(w io.Writer) error { return logic.WriteDIMACS(w, f.Theory, true) }
