package sudoku

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
)

// A Solution is a filled grid, with the puzzle that gives it its shape.
type Solution struct {
	Puzzle *Puzzle
	Grid   [][]int
	// Extra has the values of the variables that the puzzle's Definitions add to the answer,
	// each spelled like "x=3".
	Extra []string
}

// Solution lays a solution of the model on the board. It returns a *Solution.
func (p *Puzzle) Solution(values model.Assignment) (puzzles.Solution, error) {
	s := &Solution{Puzzle: p, Grid: p.Grid(values)}
	own, err := p.ownRules(nil)
	if own != nil {
		for v := model.Var(len(p.Cells())); int(v) < min(own.base.NumVars(), len(values)); v++ {
			if !own.base.IsHelper(v) {
				s.Extra = append(s.Extra, fmt.Sprint(own.base.Name(v), "=", values[v]))
			}
		}
	}
	return s, err
}

// String returns the rows of values, with two spaces between boxes and an empty
// line between bands. A jigsaw has lines drawn around its regions.
func (s *Solution) String() string { return s.Puzzle.Draw(s.Grid, "0") }

// Draw lays a grid of the puzzle's shape out as a Solution's String does, with
// the given text for a blank.
func (p *Puzzle) Draw(grid [][]int, blank string) string {
	cells := p.spell(grid, blank)
	if p.Regions != nil {
		return p.drawRegions(cells)
	}
	boxed := p.Box.Rows > 1 && p.Box.Columns > 1
	var lines []string
	for r, row := range cells {
		if boxed && r > 0 && r%p.Box.Rows == 0 {
			lines = append(lines, "")
		}
		for c := p.Box.Columns; boxed && c < len(row); c += p.Box.Columns {
			row[c] = " " + row[c]
		}
		lines = append(lines, strings.TrimRight(strings.Join(row, " "), " "))
	}
	return strings.Join(lines, "\n")
}

// spell returns the text of each place of the grid, all of one width.
func (p *Puzzle) spell(grid [][]int, blank string) [][]string {
	width := len(strconv.Itoa(p.Size))
	cells := make([][]string, len(grid))
	for r, row := range grid {
		cells[r] = make([]string, len(row))
		for c, value := range row {
			text := strconv.Itoa(value)
			switch value {
			case Gap:
				text = " "
			case Blank:
				text = blank
			}
			if len(text) < width {
				text = fmt.Sprintf("%*s", width, text)
			}
			cells[r][c] = text
		}
	}
	return cells
}

func (p *Puzzle) drawRegions(cells [][]string) string {
	// wall returns the first text if two cells are in different regions.
	wall := func(a, b Cell, line, open string) string {
		if p.Region(a) != p.Region(b) {
			return line
		}
		return open
	}
	width := len(cells[0][0]) + 2
	var lines []string
	for r := 1; r <= p.Size+1; r++ {
		var border, row string
		for c := 1; c <= p.Size+1; c++ {
			here, above, left, aboveLeft := Cell{r, c}, Cell{r - 1, c}, Cell{r, c - 1}, Cell{r - 1, c - 1}
			across := wall(here, above, "-", wall(left, aboveLeft, "-", ""))
			down := wall(here, left, "|", wall(above, aboveLeft, "|", ""))
			border += corners[across+down] + strings.Repeat(wall(here, above, "-", " "), width)
			row += wall(here, left, "|", " ")
			if p.has(here) {
				row += " " + cells[r-1][c-1] + " "
			}
		}
		lines = append(lines, strings.TrimRight(border, " "), row)
	}
	return strings.Join(lines[:len(lines)-1], "\n")
}

// corners holds what is drawn where four cells meet, by the walls that end there.
var corners = map[string]string{"": " ", "-": "-", "|": "|", "-|": "+"}
