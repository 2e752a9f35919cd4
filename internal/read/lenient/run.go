package lenient

import (
	"bytes"
	"encoding/binary"
	"unicode"

	"github.com/clausal-sat/clausal/internal/read/reading"
	"github.com/clausal-sat/clausal/internal/text/gridtext"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// readRuns yields the plain lines that come next, if there are any. A run waits
// for its first line only, so an answer never waits for the next puzzle.
func (r *reader) readRuns() {
	if !r.Runs || r.From != "" && r.From != "line" || r.Symbols != "" || len(r.Rules) > 0 || r.table.found || r.labels.pending() {
		return
	}
	for !r.stopped {
		run := r.gatherRun()
		n := len(run.Grids)
		if n == 0 {
			run.Release()
			return
		}
		item := reading.Item{Run: run, At: run.First}
		r.labels.take()
		r.items, r.latest = r.items+n, plainGrid
		r.rows.PassedPlain(run.First.Line + n - 1)
		r.last, r.lastLine, r.afterGap = oneLine, run.First.Line+n-1, false
		if r.rows.Idle() || r.footnotes() == nil {
			r.stopped = !r.yield(item)
			continue
		}
		// The words below belong to the last puzzle, which therefore leaves the run.
		last := run.Item(n - 1)
		run.Grids, r.items = run.Grids[:n-1], r.items-1
		r.stopped = n > 1 && !r.yield(item)
		r.addFootnotes()
		r.emit(oneLine, last.At, last.Puzzle, nil)
	}
}

// plainGrid has the rules of every puzzle of a run.
var plainGrid = &sudoku.Puzzle{Box: sudoku.DefaultBox(9)}

func (r *reader) gatherRun() *reading.Run {
	run := reading.NewRun()
	for n := 0; n == 0 || n < reading.MaxRun && (!r.rows.Idle() || r.lines.Ready()); n++ {
		at, ok := r.nextPlain(&run.Grids[:n+1][n])
		if !ok {
			break
		}
		if run.Grids = run.Grids[:n+1]; n == 0 {
			run.First, run.First.Column = at, 1
		}
	}
	return run
}

// nextPlain consumes the next line if it is a classic puzzle and no more.
func (r *reader) nextPlain(cells *[81]byte) (source.Position, bool) {
	isPlain := func(line []byte) bool { return parsePlain(line, cells) && !mayBeRegions(cells) && !hasRuleBeside(line) }
	if !r.rows.Idle() {
		row, _ := r.rows.Peek(0)
		if row.Kind != gridtext.Whole || !isPlain([]byte(row.Raw)) {
			return source.Position{}, false
		}
		r.rows.Skip(1)
		return row.At(0), true
	}
	line, at, ok := r.lines.Bytes()
	if ok && !isPlain(line) {
		r.rows.Unread(r.rows.Split(source.Decode(line, at)))
		return at, false
	}
	return at, ok
}

// mayBeRegions reports whether the first cell has a neighbour like it, as in every map
// of regions and in no sound puzzle.
func mayBeRegions(cells *[81]byte) bool {
	return (cells[0] == cells[1] || cells[0] == cells[9]) && cells[0] != 0
}

// hasRuleBeside reports whether the text after a plain line's cells may state a rule.
func hasRuleBeside(line []byte) bool {
	if len(line) == 81 {
		return false
	}
	beside, _, _ := bytes.Cut(line[81:], []byte("#"))
	return bytes.ContainsFunc(beside, unicode.IsLetter) && isSet(labelBeside(string(beside)))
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
