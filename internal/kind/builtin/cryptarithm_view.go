package builtin

import (
	"slices"

	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/internal/write/view"
	"github.com/clausal-sat/clausal/model"
)

// maxColumnRules keeps the rules of a long product from filling the page.
const maxColumnRules = 12

// Describe implements view.Describer.
func (p sum) Describe(v *view.View, m *model.Model) {
	v.Low, v.High = 0, p.Options().Base-1
	v.Rules = append(v.Rules, "Each letter stands for a different digit.")
	if !p.Options().LeadingZeros {
		v.Rules = append(v.Rules, "No word starts with 0.")
	}
	if layout, ok := paperLayout(p.Puzzle, m); ok {
		v.Layout = layout
	}
	offBoard := func(x model.Var) bool { return !v.Layout.Shows(x) }
	for _, rule := range m.Rules() {
		// A column that only works out a part of the puzzle is no clue of its own.
		isClue := len(rule.Clues) == 1 && m.Clues()[rule.Clues[0]] == rule.Name
		if rule.Role == meta.RoleColumn && isClue && len(v.Rules) < maxColumnRules && !slices.ContainsFunc(rule.Constraint.Scope(), offBoard) {
			v.Rules = append(v.Rules, rule.Name)
		}
	}
	for _, slot := range v.Layout.Slots {
		if domain := m.Domains()[slot.Variable]; m.IsHelper(slot.Variable) && domain.Len() > 0 {
			carry := &v.Variables[slot.Variable]
			carry.Range, carry.Borrows = []int{domain.Min(), domain.Max()}, domain.Min() < 0 && domain.Max() <= 0
		}
	}
}
