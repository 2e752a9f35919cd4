package read_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

const small = "...4.3....2.2..."

// The samples are patterns, not proper puzzles: reading does not care.
var (
	nine    = sample(9, func(r, c int) bool { return (r*5+c*c)%3 == 0 })
	sixteen = sample(16, func(r, c int) bool { return (r*7+c*3)%5 < 2 })
	// hollow has no givens in its first, fourth and last rows.
	hollow = sample(9, func(r, c int) bool { return r != 0 && r != 3 && r != 8 && (r+c)%2 == 0 })

	nineLine = join(spell(nine, "."), "", "")
)

// sample returns the cells of a valid grid that keep chooses.
func sample(size int, keep func(r, c int) bool) [][]int {
	box := sudoku.DefaultBox(size)
	grid := make([][]int, size)
	for r := range grid {
		grid[r] = make([]int, size)
		for c := range size {
			if keep(r, c) {
				grid[r][c] = (r*box.Columns+r/box.Rows+c)%size + 1
			}
		}
	}
	return grid
}

// spell writes values as numbers, or as the characters of symbols.
func spell(grid [][]int, blank string, symbols ...string) [][]string {
	cells := make([][]string, len(grid))
	for r, row := range grid {
		for _, value := range row {
			text := fmt.Sprint(value)
			if value == 0 {
				text = blank
			} else if symbols != nil {
				text = symbols[0][value-1 : value]
			}
			cells[r] = append(cells[r], text)
		}
	}
	return cells
}

func join(cells [][]string, betweenCells, betweenRows string) string {
	var rows []string
	for _, row := range cells {
		rows = append(rows, strings.Join(row, betweenCells))
	}
	return strings.Join(rows, betweenRows)
}

func rowsOf(grid [][]int, blank, between string) string {
	return join(spell(grid, blank), between, "\n") + "\n"
}

// framed puts text before and after each line.
func framed(text, before, after string) string {
	return before + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", after+"\n"+before) + after + "\n"
}

// boxed writes a 9x9 grid with a bar between boxes and a rule between bands.
func boxed(grid [][]int, blank, between, bar, rule string) string {
	var text string
	for r, row := range spell(grid, blank) {
		if r == 3 || r == 6 {
			text += rule + "\n"
		}
		text += join(slices.Collect(slices.Chunk(row, 3)), between, bar) + "\n"
	}
	return text
}

// withLine replaces a line, counted from 1, by any number of others.
func withLine(text string, n int, lines ...string) string {
	return strings.Join(slices.Replace(strings.Split(text, "\n"), n-1, n, lines...), "\n")
}

func fullWidth(text string) string {
	return regexp.MustCompile(`[0-9.]`).ReplaceAllStringFunc(text, func(c string) string { return string(rune(c[0]) + 0xfee0) })
}

func readAll(text string, o read.Options) []read.Item {
	return slices.Collect(read.Items("in", strings.NewReader(text), o))
}

// summary gives each item as its error, its givens or its text.
func summary(items []read.Item) []string {
	var lines []string
	for _, item := range items {
		switch p, isGrid := item.Puzzle.(*sudoku.Puzzle); {
		case item.Err != nil:
			lines = append(lines, item.Err.Error())
		case isGrid:
			lines = append(lines, show(p.Givens))
		default:
			lines = append(lines, item.Puzzle.String())
		}
	}
	return lines
}

func show(grid [][]int) string {
	if len(grid) <= 9 {
		return join(spell(grid, "."), "", "")
	}
	return join(spell(grid, "."), " ", " ")
}
