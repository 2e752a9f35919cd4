package sudoku

import (
	"cmp"
	"slices"
)

// This file says what each rule means by looking at a full grid. It shares
// nothing with the models, which the tests hold against it.

type board struct {
	*Puzzle
	grid [][]int
}

func (b board) at(row, column int) int {
	if row < 1 || column < 1 || row > len(b.grid) || column > len(b.grid) {
		return Gap
	}
	return b.grid[row-1][column-1]
}

func (b board) values(cells []Cell) (values []int) {
	for _, cell := range cells {
		values = append(values, b.at(cell.Row, cell.Column))
	}
	return values
}

func (b board) boxOf(cell Cell) [2]int {
	if b.Regions != nil {
		return [2]int{b.Regions[cell.Row-1][cell.Column-1]}
	}
	return [2]int{(cell.Row - 1) / b.Box.Rows, (cell.Column - 1) / b.Box.Columns}
}

func (b board) looking(from Cell) (values []int) {
	for i := 1; i <= b.Size; i++ {
		if from.Row == 0 || from.Row > b.Size {
			values = append(values, b.at(i, from.Column))
		} else {
			values = append(values, b.at(from.Row, i))
		}
	}
	if max(from.Row, from.Column) > b.Size {
		slices.Reverse(values)
	}
	return values
}

func added(values []int) (sum int) {
	for _, value := range values {
		sum += value
	}
	return sum
}

func allDiffer(values []int) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(values)))) == len(values)
}

func occurrences(values []int, value int) int {
	return len(slices.DeleteFunc(slices.Clone(values), func(other int) bool { return other != value }))
}

func gapBetween(x, y int) int { return max(x, y) - min(x, y) }

// every reports whether holds accepts each number below n.
func every(n int, holds func(i int) bool) bool {
	for i := range n {
		if !holds(i) {
			return false
		}
	}
	return true
}

// reading returns the number that a clue with a number shows on this grid.
func (b board) reading(c Clue) int {
	line := b.looking(c.Cells[0])
	switch c.Key {
	case "sandwich":
		i, j := slices.Index(line, 1), slices.Index(line, b.Size)
		return added(line[min(i, j)+1 : max(i, j)])
	case "x-sum":
		return added(line[:line[0]])
	case "skyscraper":
		visible := 0
		for i, value := range line {
			if value == slices.Max(line[:i+1]) {
				visible++
			}
		}
		return visible
	}
	return added(b.values(c.Cells))
}

func (b board) meetsClue(c Clue) bool {
	v := b.values(c.Cells)
	n := len(v)
	switch c.Key {
	case "cage":
		return allDiffer(v) && (c.Number == NoSum || added(v) == c.Number)
	case "sum", "sandwich", "skyscraper", "x-sum":
		return b.reading(c) == c.Number
	case "distinct":
		return allDiffer(v)
	case "even", "odd":
		return every(n, func(i int) bool { return (v[i]&1 == 1) == (c.Key == "odd") })
	case "thermo", "less":
		return slices.IsSorted(v) && allDiffer(v)
	case "arrow":
		circle := 0
		for _, digit := range v[:c.Circle] {
			circle = 10*circle + digit
		}
		return circle == added(v[c.Circle:])
	case "white-dot":
		return gapBetween(v[0], v[1]) == cmp.Or(c.Number, 1)
	case "black-dot":
		return slices.Max(v) == cmp.Or(c.Number, 2)*slices.Min(v)
	case "x":
		return added(v) == 10
	case "v":
		return added(v) == 5
	case "whisper":
		return every(n-1, func(i int) bool { return 2*gapBetween(v[i], v[i+1]) >= cmp.Or(2*c.Number, b.Size) })
	case "require":
		return b.meetsRequire(c)
	case "zipper":
		return every(n/2, func(i int) bool { return v[i]+v[n-1-i] == v[0]+v[n-1] }) && (n%2 == 0 || v[n/2] == v[0]+v[n-1])
	case "modular":
		return every(n, func(i int) bool {
			return every(i, func(j int) bool { return i-j >= c.Number || gapBetween(v[i], v[j])%c.Number != 0 })
		})
	case "lockout":
		return gapBetween(v[0], v[n-1]) >= c.Number &&
			every(n-2, func(i int) bool { return v[i+1] < min(v[0], v[n-1]) || max(v[0], v[n-1]) < v[i+1] })
	case "double-arrow":
		return added(v[1:n-1]) == v[0]+v[n-1]
	case "nabner":
		return allDiffer(v) && every(n, func(i int) bool { return !slices.Contains(v, v[i]+1) })
	case "counting-circles":
		return every(n, func(i int) bool { return occurrences(v, v[i]) == v[i] })
	case "renban":
		return allDiffer(v) && slices.Max(v)-slices.Min(v) == n-1
	case "palindrome":
		return every(n, func(i int) bool { return v[i] == v[n-1-i] })
	case "between":
		return every(n-2, func(i int) bool { return min(v[0], v[n-1]) < v[i+1] && v[i+1] < max(v[0], v[n-1]) })
	case "quad":
		return every(b.Size, func(i int) bool { return occurrences(v, i+1) >= occurrences(c.Values, i+1) })
	case "candidates":
		return slices.Contains(c.Values, v[0])
	case "region-sum":
		sums := []int{v[0]}
		for i := 1; i < n; i++ {
			if b.boxOf(c.Cells[i]) != b.boxOf(c.Cells[i-1]) {
				sums = append(sums, 0)
			}
			sums[len(sums)-1] += v[i]
		}
		return slices.Min(sums) == slices.Max(sums)
	case "entropic":
		return every(n-2, func(i int) bool {
			three := slices.Sorted(slices.Values(v[i : i+3]))
			return 3*three[0] <= b.Size && b.Size < 3*three[1] && 3*three[1] <= 2*b.Size && 2*b.Size < 3*three[2]
		})
	case "column-indexer":
		return every(n, func(i int) bool { return b.at(c.Cells[i].Row, v[i]) == c.Cells[i].Column })
	case "row-indexer":
		return every(n, func(i int) bool { return b.at(v[i], c.Cells[i].Column) == c.Cells[i].Row })
	}
	panic("the oracle lacks the clue " + c.Key)
}

// meetsRule looks at every two cells, since each board rule is about pairs.
func (b board) meetsRule(name string) bool {
	cells := b.Cells()
	return every(len(cells), func(i int) bool {
		return every(i, func(j int) bool { return !b.clash(name, cells[i], cells[j]) })
	})
}

func (b board) clash(rule string, p, q Cell) bool {
	x, y := b.at(p.Row, p.Column), b.at(q.Row, q.Column)
	down, across := gapBetween(p.Row, q.Row), gapBetween(p.Column, q.Column)
	bare := func(keys ...string) bool {
		return down+across == 1 && !slices.ContainsFunc(b.Clues, func(c Clue) bool {
			return slices.Contains(keys, c.Key) && slices.Contains(c.Cells, p) && slices.Contains(c.Cells, q)
		})
	}
	switch rule {
	case "diagonal":
		return b.clash("diagonal-down", p, q) || b.clash("diagonal-up", p, q)
	case "diagonal-down":
		return x == y && p.Row == p.Column && q.Row == q.Column
	case "diagonal-up":
		return x == y && p.Row+p.Column == b.Size+1 && q.Row+q.Column == b.Size+1
	case "windoku":
		rows, columns := windowRows[b.Size], windowColumns[b.Size]
		return x == y && rows[p.Row-1] != '.' && rows[p.Row-1] == rows[q.Row-1] &&
			columns[p.Column-1] != '.' && columns[p.Column-1] == columns[q.Column-1]
	case "disjoint-groups":
		return x == y && b.placeInBox(p) == b.placeInBox(q)
	case "anti-knight":
		return x == y && down*across == 2
	case "anti-king":
		return x == y && max(down, across) == 1
	case "non-consecutive":
		return bare() && gapBetween(x, y) == 1
	case "all-white-dots":
		return bare("white-dot", "black-dot") && gapBetween(x, y) == 1
	case "all-black-dots":
		return bare("white-dot", "black-dot") && max(x, y) == 2*min(x, y)
	case "all-dots":
		return b.clash("all-white-dots", p, q) || b.clash("all-black-dots", p, q)
	case "all-xv":
		return bare("x", "v") && (x+y == 5 || x+y == 10)
	}
	panic("the oracle lacks the rule " + rule)
}

var (
	windowRows    = map[int]string{4: ".aa.", 6: ".aa...", 9: ".aaa.bbb."}
	windowColumns = map[int]string{4: ".aa.", 6: ".aaa..", 9: ".aaa.bbb."}
)

func (b board) placeInBox(cell Cell) (place int) {
	for i := range (cell.Row-1)*b.Size + cell.Column - 1 {
		if b.boxOf(Cell{i/b.Size + 1, i%b.Size + 1}) == b.boxOf(cell) {
			place++
		}
	}
	return place
}

func (b board) meetsAll() bool {
	return every(len(b.Clues), func(i int) bool { return b.meetsClue(b.Clues[i]) }) &&
		every(len(b.Rules), func(i int) bool { return b.meetsRule(b.Rules[i]) })
}

// fillings returns the first ways to fill a single grid by its givens, rows,
// columns and boxes alone.
func fillings(p *Puzzle, limit int) (grids [][][]int) {
	b, cells := board{p, nil}, p.Cells()
	values := slices.Concat(p.Givens...)
	peers := make([][]int, len(cells))
	for i, own := range cells {
		for j, cell := range cells {
			if cell.Row == own.Row || cell.Column == own.Column || p.hasRegions() && b.boxOf(cell) == b.boxOf(own) {
				peers[i] = append(peers[i], j)
			}
		}
	}
	var fill func()
	fill = func() {
		i := slices.Index(values, Blank)
		if i < 0 {
			grids = append(grids, p.Grid(values))
			return
		}
		taken := make([]bool, p.Size+1)
		for _, j := range peers[i] {
			taken[values[j]] = true
		}
		for values[i] = 1; values[i] <= p.Size && len(grids) < limit; values[i]++ {
			if !taken[values[i]] {
				fill()
			}
		}
		values[i] = Blank
	}
	fill()
	return grids
}
