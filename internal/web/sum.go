package web

import (
	"fmt"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles/cryptarithm"
)

// maxColumnRules keeps the rules of a long product from filling the page.
const maxColumnRules = 12

func (v *view) describeSum(p *cryptarithm.Puzzle, m *model.Model) {
	v.Title, v.Low, v.High = p.String(), 0, p.Options().Base-1
	v.Rules = append(v.Rules, "Each letter stands for a different digit.")
	if !p.Options().LeadingZeros {
		v.Rules = append(v.Rules, "No word starts with 0.")
	}
	for _, clue := range m.Clues() {
		if strings.Contains(clue, "column") && len(v.Rules) < maxColumnRules {
			v.Rules = append(v.Rules, clue)
		}
	}
	if addition, ok := p.Addition(); ok {
		v.Layout = sumLayout(addition, m)
	} else {
		v.Layout = tileLayout(m, isCarry)
	}
}

func isCarry(name string) bool { return strings.Contains(name, "carry") }

// sumLayout stacks the words as on paper, under a row of carries.
func sumLayout(addition cryptarithm.Addition, m *model.Model) layout {
	named := map[string]model.Var{}
	for v := range model.Var(m.NumVars()) {
		named[m.Name(v)] = v
	}
	words := append(slices.Clip(addition.Addends), addition.Total)
	longest := slices.MaxFunc(words, func(a, b []string) int { return len(a) - len(b) })

	l := newLayout()
	l.Rows, l.Columns = len(words)+1, len(longest)+1
	for from := l.Columns - 2; from > 0; from-- {
		if carry, ok := named[fmt.Sprint("carry", from)]; ok {
			l.place(1, l.Columns-from, carry)
		}
	}
	for i, word := range words {
		for j, symbol := range word {
			row, column := i+2, l.Columns-len(word)+j+1
			if letter, ok := named[symbol]; ok {
				l.place(row, column, letter)
			} else {
				l.Signs = append(l.Signs, sign{row, column, symbol})
			}
		}
	}
	l.Signs, l.Lines = append(l.Signs, sign{l.Rows - 1, 1, "+"}), []int{l.Rows}
	return l
}
