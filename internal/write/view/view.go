// Package view describes a puzzle for the web page to show.
package view

import (
	"math"

	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
)

// A View is all that the page needs to show a puzzle of any kind.
type View struct {
	Kind      string        `json:"kind"`
	Text      string        `json:"text"`
	Title     string        `json:"title"`
	Summary   string        `json:"summary"`
	Rules     []string      `json:"rules"`
	Low       int           `json:"low"`
	High      int           `json:"high"`
	Variables []Variable    `json:"variables"`
	Givens    Values        `json:"givens"`
	Units     [][]model.Var `json:"units"`
	Layout    Layout        `json:"layout"`
	// Tables take the place of the Layout for a problem that has no board.
	Tables []Table `json:"tables,omitzero"`
}

// A Variable is a variable of the model.
type Variable struct {
	Name   string `json:"name"`
	Helper bool   `json:"helper"`
	// Clues name the marks that the cell belongs to, for those who cannot see them.
	Clues []string `json:"clues"`
	// Borrows marks a carry that is never positive, as in a subtraction.
	Borrows bool `json:"borrows,omitempty"`
	// Range is the least and the greatest value of a carry.
	Range []int `json:"range,omitempty"`
}

// Values has an entry for each variable of a model, which is nil for a blank.
type Values []*int

// A Describer is the ability of a kind of puzzle to say more than its model does.
type Describer interface {
	// Describe adds to a view that holds what the model m says.
	Describe(v *View, m *model.Model)
}

// Editable is the ability of a kind of puzzle to take other givens.
type Editable interface {
	// WithGivens takes a value for each variable, which is 0 for a blank.
	WithGivens([]int) (puzzles.Puzzle, error)
}

// Of returns the view of a puzzle.
func Of(p puzzles.Puzzle) (*View, error) {
	m, err := p.Model()
	if err != nil {
		return nil, err
	}
	v := &View{Kind: p.Kind(), Text: p.String(), Title: p.String(), Summary: p.Kind(), Rules: []string{}, Givens: Givens(m), Layout: Tiles(m)}
	v.listVariables(m)
	if describer, ok := kind.Can[Describer](p); ok {
		describer.Describe(v, m)
	} else if !hasBoard(m) {
		v.Title, v.Layout, v.Tables = "", NewLayout(), singles(v.Variables, m.IsBool)
	}
	return v, nil
}

// Givens returns the values that the puzzle states outright.
func Givens(m *model.Model) Values {
	givens := make(Values, m.NumVars())
	for _, rule := range m.Rules() {
		if in, ok := rule.Constraint.(model.In); ok && rule.Role == meta.RoleGiven {
			givens[in.Var] = new(in.Values.Min())
		}
	}
	return givens
}

// UnitOf returns the variables that a stated rule makes differ, if it does.
func UnitOf(rule model.Rule) []model.Var {
	switch rule.Constraint.(type) {
	case model.AllDifferent, model.DistinctSum:
		if !rule.Implied {
			return rule.Constraint.Scope()
		}
	}
	return nil
}

func (v *View) listVariables(m *model.Model) {
	v.Low, v.High, v.Units = math.MaxInt, 0, [][]model.Var{}
	for i, domain := range m.Domains() {
		helper := m.IsHelper(model.Var(i))
		v.Variables = append(v.Variables, Variable{Name: m.Name(model.Var(i)), Helper: helper, Clues: []string{}})
		if !helper {
			v.Low, v.High = min(v.Low, domain.Min()), max(v.High, domain.Max())
		}
	}
	v.Low = min(v.Low, v.High)
	for _, rule := range m.Rules() {
		if unit := UnitOf(rule); unit != nil {
			v.Units = append(v.Units, unit)
		}
		if (rule.Role == meta.RoleMark || rule.Role == meta.RoleCage) && !rule.Implied {
			v.noteClue(rule.Name, rule.Constraint.Scope())
		}
	}
}

// noteClue lists a clue for its cells. A clue may be several rules in a row.
func (v *View) noteClue(name string, cells []model.Var) {
	for _, cell := range cells {
		if x := &v.Variables[cell]; len(x.Clues) == 0 || x.Clues[len(x.Clues)-1] != name {
			x.Clues = append(x.Clues, name)
		}
	}
}
