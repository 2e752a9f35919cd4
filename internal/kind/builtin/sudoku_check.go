package builtin

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

const (
	red   = "\x1b[1;31m"
	plain = "\x1b[0m"
)

// This file implements check.Board, check.Editable and check.Restater.

// Rows lays the values on the board, with nil where a Samurai has no cell.
func (p grid) Rows(values model.Assignment) [][]*int {
	filled := p.Grid(values)
	rows := make([][]*int, len(filled))
	for r, row := range filled {
		rows[r] = make([]*int, len(row))
		for c := range row {
			if row[c] != sudoku.Gap {
				rows[r][c] = &row[c]
			}
		}
	}
	return rows
}

// Marked prints the values, or the givens if they are nil, with the marked cells in brackets.
func (p grid) Marked(values model.Assignment, marked map[[2]int]bool, colour bool) string {
	rows := p.Givens
	if values != nil {
		rows = p.Grid(values)
	}
	startsBox := func(i, side int) bool { return i > 0 && side > 1 && i%side == 0 }
	width := len(strconv.Itoa(p.Size))
	var text strings.Builder
	for r, row := range rows {
		if startsBox(r, p.Box.Rows) {
			text.WriteByte('\n')
		}
		line := " "
		for c, value := range row {
			if startsBox(c, p.Box.Columns) {
				line += " "
			}
			switch cell := fmt.Sprintf("%*s", width, symbol(value)); {
			case !marked[[2]int{r + 1, c + 1}]:
				line += " " + cell + " "
			case colour:
				line += red + "[" + cell + "]" + plain
			default:
				line += "[" + cell + "]"
			}
		}
		text.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return text.String()
}

func symbol(value int) string {
	switch value {
	case sudoku.Gap:
		return " "
	case sudoku.Blank:
		return "."
	}
	return strconv.Itoa(value)
}

// Doubt points out cages that overlap. The rules allow it, but it is the usual mark
// of a mistyped cell, which no correction of a sum would mend.
func (p grid) Doubt() string {
	cages := map[sudoku.Cell]int{}
	for _, clue := range p.Clues {
		if clue.Key == "cage" {
			for _, cell := range clue.Cells {
				cages[cell]++
			}
		}
	}
	var shared, bare []string
	for _, cell := range p.Cells() {
		if cages[cell] > 1 {
			shared = append(shared, cell.String())
		} else if cages[cell] == 0 {
			bare = append(bare, cell.String())
		}
	}
	if len(shared) == 0 {
		return ""
	}
	doubt := "Is a cell mistyped? In more than one cage: " + strings.Join(shared, " ")
	if len(bare) > 0 && len(bare) <= len(shared) {
		doubt += "\nIn no cage: " + strings.Join(bare, " ")
	}
	return doubt
}

// markIndex returns the place of a clue of m in p.Clues. It is negative for a given.
func (p grid) markIndex(m *model.Model, clue model.Clue) int {
	return len(p.Clues) - (len(m.Clues()) - int(clue))
}

// Erased can say more than m.Without does: under "all-dots", a missing dot is
// itself a clue.
func (p grid) Erased(m *model.Model, clue model.Clue) (*model.Model, error) {
	changed, i := *p.Puzzle, p.markIndex(m, clue)
	if len(p.Rules) == 0 || i < 0 {
		return m.Without(clue), nil
	}
	changed.Clues = slices.Concat(p.Clues[:i], p.Clues[i+1:])
	return changed.Model()
}

// Restated is m.Without, with the sums that the remaining cages imply.
func (p grid) Restated(m *model.Model, without []model.Clue) *model.Model {
	changed, givens := *p.Puzzle, []model.Clue(nil)
	changed.Clues = slices.Clone(p.Clues)
	for _, clue := range slices.Backward(slices.Sorted(slices.Values(without))) {
		if i := p.markIndex(m, clue); i < 0 {
			givens = append(givens, clue)
		} else {
			changed.Clues = slices.Delete(changed.Clues, i, i+1)
		}
	}
	// Under "all-dots", a missing dot would be a new clue.
	if len(givens) < len(without) && len(p.Rules) == 0 {
		// A clue may take its helpers with it, or be one that another clue needs.
		if rest, err := changed.Model(); err == nil && rest.NumVars() == m.NumVars() {
			return rest.Without(givens...)
		}
	}
	return m.Without(without...)
}

// OtherNumbers restates the whole puzzle for each number, so that the rules that
// it implies, which do most to speed up a killer, follow the change.
func (p grid) OtherNumbers(m *model.Model, of model.Clue, yield func(string, *model.Model) bool) {
	changed, index := *p.Puzzle, p.markIndex(m, of)
	changed.Clues = slices.Clone(p.Clues)
	clue, original := &changed.Clues[index], p.Clues[index]
	most := max(p.Size*(p.Size+1)/2, p.Size*len(clue.Cells))
	showsNumber := strings.HasPrefix(original.String(), fmt.Sprint(original.Key, " ", original.Number, " "))
	for clue.Number = 0; clue.Number <= most && showsNumber; clue.Number++ {
		if clue.String() == original.String() {
			continue
		}
		// A number that the clue's kind does not allow is no correction.
		if m, err := changed.Model(); err == nil && !yield(clue.String(), m) {
			return
		}
	}
}
