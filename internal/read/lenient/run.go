package lenient

import (
	"bytes"
	"encoding/binary"
	"unicode"

	"github.com/clausal-sat/clausal/internal/read/reading"
	"github.com/clausal-sat/clausal/internal/text/gridtext"
	"github.com/clausal-sat/clausal/internal/text/source"
)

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
		r.rows.PassedPlain(run.First.Line + n - 1)
		r.last, r.lastLine, r.afterGap = oneLine, run.First.Line+n-1, false
		r.stopped = !r.yield(reading.Item{Run: run, At: run.First})
	}
}

func (r *reader) gatherRun() *reading.Run {
	run := reading.NewRun()
	for n := 0; n == 0 || n < reading.MaxRun && r.lines.Ready(); n++ {
		line, at, ok := r.lines.Bytes()
		if !ok {
			break
		}
		if cells := &run.Grids[:n+1][n]; !parsePlain(line, cells) || mayBeRegions(cells) || hasRuleBeside(line) {
			r.rows.Unread(r.rows.Split(source.Decode(line, at)))
			break
		}
		if run.Grids = run.Grids[:n+1]; n == 0 {
			run.First, run.First.Column = at, 1
		}
	}
	return run
}

// mayBeRegions reports whether the first cell has a neighbour like it, as in every map
// of regions and in no sound puzzle.
func mayBeRegions(cells *[81]byte) bool {
	return (cells[0] == cells[1] || cells[0] == cells[9]) && cells[0] != 0
}

// hasRuleBeside reports whether the text after a plain line's cells needs a warning.
func hasRuleBeside(line []byte) bool {
	if len(line) == 81 {
		return false
	}
	beside, _, _ := bytes.Cut(line[81:], []byte("#"))
	return bytes.ContainsFunc(beside, unicode.IsLetter) && namesRule(string(beside)) // a rating is spared the search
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
