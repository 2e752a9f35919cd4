package reading

import (
	"sync"

	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// MaxRun is long enough to keep the kernel's lanes full, and short enough to
// share a small file among the cores.
const MaxRun = 512

// A Run is classic 9x9 puzzles from consecutive lines, read with no allocation
// for each. A grid is its cells in reading order, with 0 for a blank.
type Run struct {
	Grids [][81]byte
	// First is where the first of them stands.
	First source.Position
}

var spareRuns = sync.Pool{New: func() any { return &Run{Grids: make([][81]byte, 0, MaxRun)} }}

// NewRun returns an empty Run with room for MaxRun grids.
func NewRun() *Run { return spareRuns.Get().(*Run) }

// Release lets a later Run reuse the memory of this one.
func (r *Run) Release() {
	r.Grids = r.Grids[:0]
	spareRuns.Put(r)
}

// Item returns puzzle i as it is read without Options.Runs.
func (r *Run) Item(i int) Item {
	item := Item{Puzzle: Classic(&r.Grids[i]), At: r.First}
	item.At.Line += i
	return item
}

// Len returns the number of puzzles that the item stands for.
func (i Item) Len() int {
	if i.Run != nil {
		return len(i.Run.Grids)
	}
	return 1
}

// Classic returns the puzzle of a grid of a Run.
func Classic(cells *[81]byte) *sudoku.Puzzle {
	p, _ := sudoku.New(9) // a valid size
	for at, value := range cells {
		p.Givens[at/9][at%9] = int(value)
	}
	return p
}
