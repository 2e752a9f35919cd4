package lenient

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/clausal-sat/clausal/internal/read/wording"
	"github.com/clausal-sat/clausal/internal/text/gridtext"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/puzzles/queens"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// bare reads a grid that has no keys, or passes over its title.
func (r *reader) bare(row gridtext.Row) {
	switch {
	case row.Kind == gridtext.Number:
		r.sized(row)
	case row.Kind == gridtext.Cells && strings.Contains(row.Text, "+") && exponent().MatchString(row.Text):
		r.rows.Skip(1)
		r.text(row.Content(), row.Start())
	case row.Kind == gridtext.Cells && !row.MayBeWhole() && r.regionsAhead(row.Width()):
		r.emit(manyLines, row.Start(), nil, row.Start().Errorf("these rows %s", likeRegions))
		r.skipGivens()
	case row.Kind != gridtext.Text || r.grid.Symbols.Spell(row) || r.rows.StartsGrid():
		r.readGrid(row, r.grid)
	default:
		r.words(row)
	}
}

func (r *reader) readGrid(first gridtext.Row, o gridtext.Options) {
	grid, err := r.rows.Grid(o)
	if errors.Is(err, gridtext.ErrNoGrid) {
		r.afterGap = true
		return
	}
	l := manyLines
	if r.rows.Line() == first.Number {
		l = oneLine
		r.labels.addOwn(labelBeside(first.Content()))
	} else if rule, ok := r.strayRule(); ok && err == nil {
		r.untilSeparator()
		err = rule.Start().Errorf(`this rule follows a bare grid; put a line "grid:" above the grid's rows`)
	} else if err == nil && r.regionsAhead(grid.Size()) {
		err = first.Start().Errorf("the rows below this grid %s", likeRegions)
	}
	r.addFootnotes()
	r.emitGrid(l, first.Start(), grid, err)
}

var cellsOfLine = source.Pattern(`[\d._*-]{16,}`)

// labelBeside returns the label of the words beside a grid of one line.
func labelBeside(line string) wording.Label {
	if !strings.ContainsFunc(line, unicode.IsLetter) { // a rating is spared the search
		return wording.Label{}
	}
	return titleLabel(strings.Trim(cellsOfLine().ReplaceAllString(line, ""), " \t,;|:\""))
}

const likeRegions = `look like the regions of a jigsaw, and not like a puzzle; put a line "regions:" above them, and "grid:" above the givens`

// regionsAhead consumes a map of regions, if one comes next.
func (r *reader) regionsAhead(side int) bool {
	lines := r.rows.RegionsAhead(side)
	r.rows.Skip(lines)
	return lines > 0
}

// skipGivens consumes the grid below a map of regions, which is no classic puzzle.
func (r *reader) skipGivens() {
	if next := r.ahead(0); next.Kind == gridtext.Cells {
		for row, _ := r.rows.Peek(0); row.Number < next.Number && row.Kind != gridtext.Filler; row, _ = r.rows.Peek(0) {
			r.rows.Skip(1)
		}
		_, _ = r.rows.Grid(r.grid) // the map's error stands for both
	}
}

func (r *reader) emitGrid(l layout, at source.Position, grid gridtext.Grid, err error) {
	if err == nil && grid.Values[0][0] != 0 && gridtext.IsRegionMap(grid.Values) {
		err = at.Errorf("these cells %s", likeRegions)
	} else if grid.Jigsaw {
		err = at.Errorf(gridtext.DrawnRegions)
	}
	for _, line := range grid.Unread {
		r.labels.addOwn(wording.Label{Text: line, Role: wording.Unread})
	}
	size := grid.Size()
	r.side = size
	p := &sudoku.Puzzle{Size: size, Box: cmp.Or(sudoku.Box(grid.Box), sudoku.DefaultBox(size)), Samurai: grid.Samurai, Givens: grid.Values}
	for _, mark := range grid.Marks {
		cell := sudoku.Cell{Row: mark.Row, Column: mark.Column}
		p.Clues = append(p.Clues, sudoku.Clue{Key: "candidates", Cells: []sudoku.Cell{cell}, Values: mark.Values})
	}
	r.emit(l, at, p, err)
}

// ahead returns the first row from i places ahead that holds something, if it
// has arrived, and else an empty row.
func (r *reader) ahead(i int) gridtext.Row {
	for end := i + lookahead; i < end; i++ {
		if row, ok := r.rows.PeekArrived(i); !ok || row.Kind > gridtext.Filler {
			return row
		}
	}
	return gridtext.Row{}
}

// lookahead is how many lines may stand between a heading and what it heads.
const lookahead = 16

func (r *reader) gridFollows(i int) bool {
	row := r.ahead(i)
	return row.Kind == gridtext.Cells && !row.MayBeWhole()
}

// sized reads a number on a line of its own: the size of the grid below, or
// else a count of puzzles or a puzzle's serial number.
func (r *reader) sized(row gridtext.Row) {
	n, _ := strconv.Atoi(row.Content())
	serial := n < sudoku.MinSize || n == r.number+1
	inList := r.last == oneLine && !r.afterGap && (!serial || r.number == 0)
	r.number = n
	r.rows.Skip(1)
	next, ok := r.rows.Peek(0)
	for ; ok && next.Kind < gridtext.Filler; next, ok = r.rows.Peek(0) {
		r.rows.Skip(1)
	}
	o := r.grid
	switch width := next.Width(); {
	case n > sudoku.MaxSize && width == n && !gridtext.IsPlain(next.Text):
		r.refuse(row.Start(), "a grid has %d to %d rows, not %d", sudoku.MinSize, sudoku.MaxSize, n)
	case next.Kind == gridtext.Cells && width == n && n >= sudoku.MinSize || r.gridFollows(0) && !serial && n <= sudoku.MaxSize:
		o.Size = n
		r.readGrid(row, o)
	case inList && !r.gridFollows(0):
		r.emit(oneLine, row.Start(), nil, row.Start().Errorf("expected a puzzle, found %q", row.Content()))
	default:
		if r.title = row; r.items == 0 && len(r.loneNumbers) < sudoku.MinSize {
			r.loneNumbers = append(r.loneNumbers, row)
		}
	}
}

var sectionPattern = source.Pattern(`^\[([A-Za-z][A-Za-z ]*)\]$`)

// section passes over the parts of an .sdk file that hold a game in progress.
func (r *reader) section(row gridtext.Row) bool {
	if !strings.HasPrefix(row.Content(), "[") {
		return false
	}
	match := sectionPattern().FindStringSubmatch(row.Content())
	if match == nil {
		return false
	}
	r.rows.Skip(1)
	r.afterGap = true
	if !slices.Contains([]string{"state", "pencilmarks", "colours", "colors"}, strings.ToLower(match[1])) {
		if !r.fields.Named(match[1], row.Start()).IsRemark() {
			r.title = row
			r.labels.addHeading(titleLabel(match[1]))
		}
		return true
	}
	// Its rows are as many as the grid's, so that a puzzle below them is not lost.
	for left := cmp.Or(r.side, 9); left > 0; r.rows.Skip(1) {
		row, ok := r.rows.Peek(0)
		if !ok || sectionPattern().MatchString(row.Content()) || row.Kind == gridtext.Text && row.StartsWithWord() {
			break
		}
		if row.Kind == gridtext.Whole {
			left = 0
		} else if row.Kind >= gridtext.Filler {
			left--
		}
	}
	return true
}

var exponent = source.Pattern(`^\s*\d([.,]\d+)?[eE]\+\d\d\s*$`)

// text reads a puzzle that is one string of a table or a document.
func (r *reader) text(text string, at source.Position) {
	switch {
	case strings.Contains(text, "+") && exponent().MatchString(text):
		r.emit(oneLine, at, nil, at.Errorf("a spreadsheet has rounded this puzzle to the number %s; format the column as text and paste it again", text))
	case gridtext.IsSheetError(text):
		r.emit(oneLine, at, nil, at.Errorf("expected a puzzle, found a spreadsheet's error %s", text))
	case strings.ContainsAny(text, "qQ") && queensPattern().MatchString(text):
		p, err := queens.Parse(text)
		r.emit(oneLine, at, p, shift(err, source.Line{File: at.File, Number: at.Line}))
	case isEquation(text):
		p, err := parseEquation(text, r.Cryptarithm, at)
		r.emit(equation, at, p, err)
	default:
		grid, err := gridtext.FromLine(gridtext.Cut(text, at), at, r.grid)
		r.emitGrid(oneLine, at, grid, err)
	}
}
