package builtin

import (
	"slices"

	"github.com/clausal-sat/clausal/internal/write/view"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles/cryptarithm"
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
	for _, rule := range m.Rules() {
		// A column that only works out a part of the puzzle is no clue of its own.
		isClue := len(rule.Clues) == 1 && m.Clues()[rule.Clues[0]] == rule.Name
		if rule.Role == model.RoleColumn && isClue && len(v.Rules) < maxColumnRules {
			v.Rules = append(v.Rules, rule.Name)
		}
	}
	if addition, ok := p.Addition(); ok {
		v.Layout = sumLayout(addition, m)
	}
}

// sumLayout stacks the words as on paper, under a row of carries.
func sumLayout(addition cryptarithm.Addition, m *model.Model) view.Layout {
	letters, carries := map[string]model.Var{}, map[int][]model.Var{}
	for v := range model.Var(m.NumVars()) {
		if from := m.Position(v).Column; from > 0 {
			carries[from] = append(carries[from], v)
		} else if !m.IsHelper(v) {
			letters[m.Name(v)] = v
		}
	}
	words := append(slices.Clip(addition.Addends), addition.Total)
	longest := slices.MaxFunc(words, func(a, b []string) int { return len(a) - len(b) })

	l := view.NewLayout()
	l.Rows, l.Columns = len(words)+1, len(longest)+1
	for from := l.Columns - 2; from > 0; from-- {
		if len(carries[from]) == 1 { // a carry of several digits has no room
			l.Place(1, l.Columns-from, carries[from][0])
		}
	}
	for i, word := range words {
		for j, symbol := range word {
			row, column := i+2, l.Columns-len(word)+j+1
			if letter, ok := letters[symbol]; ok {
				l.Place(row, column, letter)
			} else {
				l.Signs = append(l.Signs, view.Sign{Row: row, Column: column, Text: symbol})
			}
		}
	}
	l.Signs, l.Lines = append(l.Signs, view.Sign{Row: l.Rows - 1, Column: 1, Text: "+"}), []int{l.Rows}
	return l
}
