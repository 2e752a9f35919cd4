package gridtext

import (
	"slices"
	"strconv"
)

// decode turns a square table of cells into values.
func decode(table [][]Cell, o Options) (Grid, error) {
	if o.Layout == Candidates || o.Symbols == nil && !o.Samurai && isCandidateGrid(table) {
		return candidates(table)
	}
	if g, ok := digitGrid(table); ok && o.Symbols == nil {
		return g, nil
	}
	g := Grid{Samurai: o.Samurai || o.Size != samuraiSide && hasSamuraiGaps(table)}
	g.Values = square(make([]int, len(table)*len(table)), len(table))
	symbols, err := chooseSymbols(table, g.Size(), o.Symbols)
	if err != nil {
		return Grid{}, err
	}
	for r, row := range table {
		for c, cell := range row {
			value, ok := symbols.value(cell.Text)
			switch {
			case !ok:
				return Grid{}, cell.At.Errorf("r%dc%d holds %.20q, expected %v or a blank", r+1, c+1, cell.Text, symbols)
			case g.Samurai && isGap(r, c) && value != 0:
				return Grid{}, cell.At.Errorf("r%dc%d lies between the grids of a samurai, but holds %s", r+1, c+1, cell.Text)
			case g.Samurai && isGap(r, c):
				value = gap
			}
			g.Values[r][c] = value
		}
	}
	return g, nil
}

// digitGrid is the short way for the usual grid: digits, and one kind of blank.
func digitGrid(table [][]Cell) (Grid, bool) {
	size := len(table)
	if size > 9 {
		return Grid{}, false
	}
	values, blank := make([]int, size*size), "?"
	for r, row := range table {
		for c, cell := range row {
			switch text := cell.Text; {
			case len(text) == 1 && '1' <= text[0] && int(text[0]-'0') <= size:
				values[r*size+c] = int(text[0] - '0')
			case blank == "?" && (text == "" || text == "0" || text == "."):
				blank = text
			case text != blank || text == "?":
				return Grid{}, false
			}
		}
	}
	return Grid{Values: square(values, size)}, true
}

// hasSamuraiGaps reports whether a 21x21 table is a samurai: no value exceeds
// 9, and the gaps are blank. A table with few givens may be so by chance, so
// it must also spell its gaps otherwise than its blanks.
func hasSamuraiGaps(table [][]Cell) bool {
	if len(table) != samuraiSide {
		return false
	}
	givens, distinct := 0, true
	for r, row := range table {
		for c, cell := range row {
			blank := cell.Text == "0" || IsBlank(cell.Text)
			switch {
			case exceeds(cell, 9) || isGap(r, c) && !blank:
				return false
			case !blank:
				givens++
			case !isGap(r, c) && cell.Text == table[0][9].Text:
				distinct = false
			}
		}
	}
	return distinct || givens >= 40
}

// isCandidateGrid reports whether every cell lists digits, and some several. A
// grid with blanks is none: there, "12" is a slip of the finger.
func isCandidateGrid(table [][]Cell) bool {
	if len(table) > 9 {
		return false
	}
	several := false
	for _, row := range table {
		for _, cell := range row {
			if IsBlank(cell.Text) || number(cell.Text) == "0" || !allDigits(cell.Text) {
				return false
			}
			several = several || len(cell.Text) > 1 && isCandidates(cell.Text)
		}
	}
	return several
}

func candidates(table [][]Cell) (Grid, error) {
	size := len(table)
	g := Grid{Values: square(make([]int, size*size), size)}
	if size > 9 {
		return Grid{}, table[0][0].At.Errorf("a candidate grid has at most 9 rows; use the puzzle file's candidates key")
	}
	for r, row := range table {
		for c, cell := range row {
			if cell.Text == "0" || IsBlank(cell.Text) {
				continue
			}
			var values []int
			for _, digit := range cell.Text {
				value := int(digit - '0')
				if value < 1 || value > size || slices.Contains(values, value) {
					return Grid{}, cell.At.Errorf("r%dc%d holds %.20q, expected different candidates from 1 to %d", r+1, c+1, cell.Text, size)
				}
				values = append(values, value)
			}
			g.restrict(r, c, values)
		}
	}
	return g, nil
}

func (g *Grid) restrict(r, c int, values []int) {
	if len(values) == 1 {
		g.Values[r][c] = values[0]
	} else if len(values) < len(g.Values) {
		slices.Sort(values)
		g.Marks = append(g.Marks, Mark{r + 1, c + 1, values})
	}
}

// isPencilMarks reports whether 729 cells are nine places for each cell of a
// 9x9 grid, each holding its own digit or a blank, and no cell is left without.
func isPencilMarks(cells []Cell) bool {
	for cell := range slices.Chunk(cells, 9) {
		values := ownDigits(cell)
		others := slices.DeleteFunc(slices.Clone(cell), func(c Cell) bool { return c.Text == "0" || IsBlank(c.Text) })
		if len(values) == 0 || len(values) != len(others) {
			return false
		}
	}
	return true
}

func ownDigits(places []Cell) (values []int) {
	for i, place := range places {
		if place.Text == strconv.Itoa(i+1) {
			values = append(values, i+1)
		}
	}
	return values
}

func pencilMarks(cells []Cell) Grid {
	g := Grid{Values: square(make([]int, 81), 9)}
	for i := range 81 {
		g.restrict(i/9, i%9, ownDigits(cells[9*i:9*i+9]))
	}
	return g
}
