package format

import (
	"sync"

	"github.com/clausal-sat/clausal/internal/gridtext"
	"github.com/clausal-sat/clausal/internal/source"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// maxRun is long enough to keep the kernel's lanes full, and short enough to
// share a small file among the cores.
const maxRun = 512

// A Run is classic 9x9 puzzles from consecutive lines, read with no allocation
// for each. A grid is its cells in reading order, with 0 for a blank.
type Run struct {
	Grids [][81]byte
	first source.Position
}

var spareRuns = sync.Pool{New: func() any { return &Run{Grids: make([][81]byte, 0, maxRun)} }}

// Release lets a later Run reuse the memory of this one.
func (r *Run) Release() {
	r.Grids = r.Grids[:0]
	spareRuns.Put(r)
}

// Item returns puzzle i as it is read without Options.Runs.
func (r *Run) Item(i int) Item {
	item := Item{Puzzle: classic(&r.Grids[i]), At: r.first}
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

func classic(cells *[81]byte) *sudoku.Puzzle {
	p, _ := sudoku.New(9) // a valid size
	for at, value := range cells {
		p.Givens[at/9][at%9] = int(value)
	}
	return p
}

// readRuns yields the plain lines that come next, if there are any. A run waits
// for its first line only, so an answer never waits for the next puzzle.
func (r *reader) readRuns() {
	if !r.Runs || r.From != "" && r.From != "line" || r.Symbols != "" || len(r.Rules) > 0 || r.table.found {
		return
	}
	for r.rows.Idle() && !r.stopped {
		run := r.gatherRun()
		n := len(run.Grids)
		if n == 0 {
			run.Release()
			return
		}
		r.items += n
		r.last, r.lastLine, r.setOff = oneLine, run.first.Line+n-1, false
		r.stopped = !r.yield(Item{Run: run, At: run.first})
	}
}

func (r *reader) gatherRun() *Run {
	run := spareRuns.Get().(*Run)
	for n := 0; n == 0 || n < maxRun && r.lines.Ready(); n++ {
		line, at, ok := r.lines.Bytes()
		if !ok {
			break
		}
		if !parsePlain(line, &run.Grids[:n+1][n]) {
			r.rows.Unread(gridtext.Split(source.Decode(line, at)))
			break
		}
		if run.Grids = run.Grids[:n+1]; n == 0 {
			run.first, run.first.Column = at, 1
		}
	}
	return run
}

// A cell's code is its value in the low four bits, and what kind of character
// it was above them. A table, because a branch on each cell is mispredicted.
const (
	valueBits = 0x0f
	isDot     = 0x10
	isZero    = 0x20
	isOther   = isDot | isZero
)

var cellCodes = func() (codes [256]byte) {
	for c := range codes {
		codes[c] = isOther
	}
	for value := range byte(10) {
		codes['0'+value] = value
	}
	codes['.'], codes['0'] = isDot, isZero
	return codes
}()

// parsePlain reads 81 digits and blanks. It leaves a line with both dots and
// zeros to the full reader, for which 0 may be a value.
func parsePlain(line []byte, cells *[81]byte) bool {
	if len(line) != len(cells) && !gridtext.IsPlain(line) {
		return false
	}
	text := (*[81]byte)(line)
	var kinds byte
	for at := 0; at < len(cells)-2; at += 3 {
		a, b, c := cellCodes[text[at]], cellCodes[text[at+1]], cellCodes[text[at+2]]
		cells[at], cells[at+1], cells[at+2] = a&valueBits, b&valueBits, c&valueBits
		kinds |= a | b | c
	}
	return kinds&isOther != isOther
}
