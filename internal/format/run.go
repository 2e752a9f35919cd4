package format

import (
	"encoding/binary"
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
		r.rows.PassedPlain(run.first.Line + n - 1)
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

// eachByte times a byte is a word with that byte eight times.
const eachByte = 0x0101_0101_0101_0101

// parsePlain reads 81 digits and blanks. It leaves a line with both dots and
// zeros to the full reader, for which 0 may be a value. It takes eight cells at
// a time, because a branch on each cell would often be mispredicted.
func parsePlain(line []byte, cells *[81]byte) bool {
	if len(line) != len(cells) && !gridtext.IsPlain(line) {
		return false
	}
	var wrong, dots, zeros uint64
	for at := 0; at < len(cells); at += 8 {
		from := min(at, len(cells)-8) // the last word overlaps the one before
		text := binary.LittleEndian.Uint64(line[from:])
		isDigit := text >> 4 & eachByte // 0x30 to 0x39, and not '.', which is 0x2e
		isDot := isDigit ^ eachByte
		values := text & (isDigit * 0x0f)
		binary.LittleEndian.PutUint64(cells[from:], values)

		spelled, aboveNine := isDigit*'0'|values|isDot*'.', (values+6*eachByte)>>4&eachByte
		wrong |= text ^ spelled | aboveNine
		dots |= isDot
		zeros |= isDigit &^ ((values + 15*eachByte) >> 4)
	}
	return wrong == 0 && (dots == 0 || zeros == 0)
}
