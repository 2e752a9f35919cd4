package render

import (
	"cmp"
	"math"
	"slices"

	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

func (p Point) plus(q Point) Point    { return Point{p[0] + q[0], p[1] + q[1]} }
func (p Point) minus(q Point) Point   { return Point{p[0] - q[0], p[1] - q[1]} }
func (p Point) times(k float64) Point { return Point{p[0] * k, p[1] * k} }
func (p Point) length() float64       { return math.Hypot(p[0], p[1]) }

// turned returns p turned a quarter clockwise.
func (p Point) turned() Point { return Point{-p[1], p[0]} }

// towards returns the step of length 1 from p to q, or none if they are equal.
func (p Point) towards(q Point) Point {
	if p == q {
		return Point{}
	}
	step := q.minus(p)
	return step.times(1 / step.length())
}

func centre(c sudoku.Cell) Point { return Point{float64(c.Column) - 0.5, float64(c.Row) - 0.5} }

func centres(cells []sudoku.Cell) []Point {
	return lists.Map(cells, centre)
}

// middle returns the point halfway between the cells.
func middle(cells []sudoku.Cell) Point {
	var sum Point
	for _, c := range cells {
		sum = sum.plus(centre(c))
	}
	return sum.times(1 / float64(len(cells)))
}

func square(centre Point, side float64) Rect {
	return Rect{centre[0] - side/2, centre[1] - side/2, side, side}
}

// union returns the least rectangle that holds both.
func (r Rect) union(s Rect) Rect {
	x, y := min(r.X, s.X), min(r.Y, s.Y)
	return Rect{x, y, max(r.X+r.Width, s.X+s.Width) - x, max(r.Y+r.Height, s.Y+s.Height) - y}
}

func readingOrder(a, b sudoku.Cell) int {
	return cmp.Or(a.Row-b.Row, a.Column-b.Column)
}

// arrowhead returns the two barbs of an arrow that points along a unit step.
func arrowhead(tip, step Point, size float64) []Point {
	back, side := tip.minus(step.times(size)), step.turned().times(size*0.75)
	return []Point{back.plus(side), tip, back.minus(side)}
}

// A border is one side of a cell, walked with the cell on the right hand.
type border struct{ cell, step Point }

// outline returns the corners of each loop that borders a set of cells, moved
// inwards by inset. Cells that are joined side to side and enclose no others
// have one loop.
func outline(cells []sudoku.Cell, inset float64) [][]Point {
	inside := map[Point]bool{}
	for _, c := range cells {
		inside[centre(c)] = true
	}
	walked := map[border]bool{}
	var loops [][]Point
	for _, c := range cells {
		for _, step := range []Point{{1, 0}, {-1, 0}} {
			start := border{centre(c), step}
			if !walked[start] && !inside[start.cell.minus(step.turned())] {
				loops = append(loops, walk(start, inside, walked, inset))
			}
		}
	}
	return loops
}

// walk follows the borders from start until it is back, and returns the corners.
func walk(start border, inside map[Point]bool, walked map[border]bool, inset float64) (corners []Point) {
	for b := start; !walked[b]; {
		walked[b] = true
		left, ahead := b.step.turned().times(-1), b.cell.plus(b.step)
		edge := b.cell.plus(left.times(0.5 - inset))
		switch {
		case !inside[ahead]:
			corners = append(corners, edge.plus(b.step.times(0.5-inset)))
			b.step = b.step.turned()
		case inside[ahead.plus(left)]:
			corners = append(corners, edge.plus(b.step.times(0.5+inset)))
			b = border{ahead.plus(left), left}
		default:
			b.cell = ahead
		}
	}
	return corners
}

// touching reports whether each cell is a king's move from the one before.
func touching(cells []sudoku.Cell) bool {
	for i := 1; i < len(cells); i++ {
		if centre(cells[i]).minus(centre(cells[i-1])).length() > 1.5 {
			return false
		}
	}
	return true
}

// aroundOnePoint reports whether the cells are two that share a side, or four
// that share a corner.
func aroundOnePoint(cells []sudoku.Cell) bool {
	reach := 0.51
	if len(cells) == 4 {
		reach = 0.71
	}
	point := middle(cells)
	return len(slices.Compact(slices.SortedFunc(slices.Values(cells), readingOrder))) == len(cells) &&
		!slices.ContainsFunc(cells, func(c sudoku.Cell) bool { return centre(c).minus(point).length() > reach })
}

// joined reports whether the cells form one piece, side to side.
func joined(cells []sudoku.Cell) bool {
	// Loops around a piece run clockwise, and those around a hole the other way.
	pieces := 0
	for _, loop := range outline(cells, 0) {
		area := 0.0
		for i, p := range loop {
			q := loop[(i+1)%len(loop)]
			area += p[0]*q[1] - q[0]*p[1]
		}
		if area > 0 {
			pieces++
		}
	}
	return pieces == 1
}
