package view

import (
	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/model"
)

// A Table shows the unknowns of one name, for a problem that has no board. They
// are the variables from First on, row by row. A single unknown has one row and
// one column, whose labels are empty.
type Table struct {
	Name    string    `json:"name"`
	Rows    []string  `json:"rows"`
	Columns []string  `json:"columns"`
	First   model.Var `json:"first"`
	Atom    bool      `json:"atom"`
	// Words names the values, unless they are numbers.
	Words map[int]string `json:"words,omitempty"`
}

// OfAtoms returns the view of formulas over these atoms.
func OfAtoms(names []string) *View {
	v := &View{
		Kind: "formula", Summary: "formulas", High: 1, Rules: []string{}, Units: [][]model.Var{},
		Variables: []Variable{}, Givens: make(Values, len(names)), Layout: NewLayout(),
	}
	for _, name := range names {
		v.Variables = append(v.Variables, Variable{Name: name, Clues: []string{}})
	}
	v.Tables = singles(v.Variables, func(model.Var) bool { return true })
	return v
}

// singles returns a table for each variable of the answer.
func singles(variables []Variable, isAtom func(model.Var) bool) []Table {
	tables := []Table{}
	for i, x := range variables {
		if x.Helper || len(tables) == MaxTables {
			continue
		}
		t := Table{Name: x.Name, Rows: []string{""}, Columns: []string{""}, First: model.Var(i), Atom: isAtom(model.Var(i))}
		if t.Atom {
			t.Words = map[int]string{0: "false", 1: "true"}
		}
		tables = append(tables, t)
	}
	return tables
}

// hasBoard reports whether any variable has a position.
func hasBoard(m *model.Model) bool {
	for v := range model.Var(m.NumVars()) {
		if meta.PositionOf(m, v) != (meta.Position{}) {
			return true
		}
	}
	return false
}

// MaxTables is more than fit on any screen.
const MaxTables = 1000
