package render

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// The widths of strokes, in cells.
const (
	hairline = 0.014
	thin     = 0.024
	thick    = 0.068
	frame    = 0.1
)

// A board is the drawing of a grid puzzle while it is made.
type board struct {
	Drawing
	puzzle *sudoku.Puzzle
	// These say what is taken, so that marks in one place stand side by side.
	cages   map[sudoku.Cell]int     // how many outlines are around a cell
	corners map[sudoku.Cell]float64 // the width of the sums in a cell's corner
	spots   map[Point]int           // the marks on a border or outside the grid
	// These say what lies below, so that marks on top of each other stay visible.
	crowded    map[Point]bool
	rings      map[Point][]string // the kinds of round mark in a cell
	segments   map[segment]string // the topmost kind of line between two cells
	hasCircles bool
}

// Sudoku draws a well-formed puzzle. The solution may be nil.
func Sudoku(p *sudoku.Puzzle, solution [][]int) *Drawing {
	side := float64(len(p.Givens))
	b := &board{
		Drawing:  Drawing{Version: Version, Bounds: square(Point{side / 2, side / 2}, side+frame)},
		puzzle:   p,
		cages:    map[sudoku.Cell]int{},
		corners:  map[sudoku.Cell]float64{},
		spots:    map[Point]int{},
		rings:    map[Point][]string{},
		segments: map[segment]string{},
	}
	for _, note := range slices.Concat(p.Notes, p.Unapplied) {
		b.note(plain(note))
	}
	b.noteShape()
	b.grid()
	for _, rule := range p.Rules {
		b.rule(rule)
	}
	clues := b.drawClones(p.Clues)
	b.crowded = crowdedCells(clues)
	for _, clue := range clues {
		b.note(clueNote(clue, p.Size))
	}
	for _, clue := range paintingOrder(clues) {
		b.clue(clue)
	}
	for _, definition := range p.Definitions {
		b.noteFormula("Where: ", definition)
	}
	b.values(solution)
	slices.SortStableFunc(b.Shapes, func(s, t Shape) int { return cmp.Compare(s.Layer, t.Layer) })
	return &b.Drawing
}

func (b *board) add(layer Layer, shapes ...Shape) {
	for _, s := range shapes {
		s.Layer = layer
		b.Shapes = append(b.Shapes, s)
	}
}

// origins returns the top left corner of each grid on the board.
func (b *board) origins() []Point {
	if b.puzzle.Samurai {
		return []Point{{0, 0}, {12, 0}, {6, 6}, {0, 12}, {12, 12}}
	}
	return []Point{{0, 0}}
}

func (b *board) grid() {
	size := float64(b.puzzle.Size)
	for _, o := range b.origins() {
		for i := 1.0; i < size; i++ {
			b.add(Grid,
				line(Faint, hairline, o.plus(Point{i, 0}), o.plus(Point{i, size})),
				line(Faint, hairline, o.plus(Point{0, i}), o.plus(Point{size, i})))
		}
	}
	for _, region := range b.regions() {
		b.enclose(Grid, region, 0, Shape{Stroke: Ink, Width: thick})
	}
	for _, o := range b.origins() {
		b.add(Grid, block("", Rect{o[0], o[1], size, size}).edged(Ink, frame))
	}
}

// regions returns the cells of each box or jigsaw region.
func (b *board) regions() [][]sudoku.Cell {
	p := b.puzzle
	if p.Regions == nil && !hasBoxes(p) {
		return nil
	}
	regions := make([][]sudoku.Cell, len(p.Givens)*len(p.Givens))
	for _, c := range p.Cells() {
		regions[p.Region(c)] = append(regions[p.Region(c)], c)
	}
	return slices.DeleteFunc(regions, func(cells []sudoku.Cell) bool { return cells == nil })
}

// hasBoxes reports whether there are boxes that are more than a row or column.
func hasBoxes(p *sudoku.Puzzle) bool { return p.Box.Rows > 1 && p.Box.Columns > 1 }

// enclose draws the outline of the cells in a style.
func (b *board) enclose(layer Layer, cells []sudoku.Cell, inset float64, style Shape) {
	for _, loop := range outline(cells, inset) {
		style.Kind, style.Points = Polygon, loop
		b.add(layer, style)
	}
}

func (b *board) rule(name string) {
	b.note(cmp.Or(ruleNotes[name], "Also: "+name+"."))
	size := float64(b.puzzle.Size)
	for _, o := range b.origins() {
		if name == "diagonal" || name == "diagonal-down" {
			b.add(Lines, line(Grey, thick, o, o.plus(Point{size, size})))
		}
		if name == "diagonal" || name == "diagonal-up" {
			b.add(Lines, line(Grey, thick, o.plus(Point{0, size}), o.plus(Point{size, 0})))
		}
	}
	if name == "windoku" {
		for _, window := range b.puzzle.Windows() {
			b.enclose(Shading, window, 0, Shape{Fill: Shade})
		}
	}
}

func (b *board) values(solution [][]int) {
	size := 0.64
	if b.puzzle.Size > 9 || len(b.cages) > 0 {
		size = 0.54
	}
	for _, c := range b.puzzle.Cells() {
		at := centre(c)
		if len(b.corners) > 0 {
			at[1] += 0.05 // clear of the sums
		}
		if given := b.puzzle.Givens[c.Row-1][c.Column-1]; given != sudoku.Blank {
			value := label(strconv.Itoa(given), at, size)
			value.Bold = true
			b.add(Values, value)
		} else if solution != nil {
			value := label(strconv.Itoa(solution[c.Row-1][c.Column-1]), at, size)
			value.Fill = Answer
			b.add(Values, value)
		}
	}
}
