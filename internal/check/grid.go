package check

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

const (
	red   = "\x1b[1;31m"
	plain = "\x1b[0m"
)

// drawGrid prints a grid with the cells of the clues in brackets.
func drawGrid(p *sudoku.Puzzle, grid [][]int, clues []NamedClue, colour bool) string {
	marked := map[[2]int]bool{}
	for _, clue := range clues {
		for _, cell := range clue.Cells {
			marked[cell] = true
		}
	}
	startsBox := func(i, side int) bool { return i > 0 && side > 1 && i%side == 0 }
	width := len(strconv.Itoa(p.Size))
	var text strings.Builder
	for r, row := range grid {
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
