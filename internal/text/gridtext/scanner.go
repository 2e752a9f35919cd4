package gridtext

import (
	"slices"

	"github.com/clausal-sat/clausal/internal/text/source"
)

// A LineReader is a text, as source.Lines reads it.
type LineReader interface {
	Next() (source.Line, bool)
	// Ready reports whether Next would return without waiting.
	Ready() bool
}

// A Scanner reads the lines of a text as rows, and rows as grids. It waits for
// input only while a grid is incomplete. What has arrived beyond the grid it
// does look at, to catch a grid that has too many rows.
type Scanner struct {
	// Warn, if not nil, is told of cells that are passed over, with a *source.Error.
	Warn func(error)

	lines LineReader
	ahead []Row
	line  int
	// list is the last line that proved to be a grid and not a row.
	list struct{ line, cells int }
}

// NewScanner returns a scanner of the lines.
func NewScanner(lines LineReader) *Scanner { return &Scanner{lines: lines} }

// Over returns a scanner of lines that are already in memory.
func Over(lines []source.Line) *Scanner { return NewScanner((*stored)(&lines)) }

type stored []source.Line

func (s *stored) Ready() bool { return true }

func (s *stored) Next() (line source.Line, ok bool) {
	if ok = len(*s) > 0; ok {
		line, *s = (*s)[0], (*s)[1:]
	}
	return line, ok
}

// Peek returns the row i places ahead, from 0, or false if the text ends first.
func (s *Scanner) Peek(i int) (Row, bool) {
	for len(s.ahead) <= i {
		line, ok := s.lines.Next()
		if !ok {
			return Row{}, false
		}
		s.ahead = append(s.ahead, s.Split(line))
	}
	return s.ahead[i], true
}

// PeekArrived is Peek, but returns false rather than wait for input.
func (s *Scanner) PeekArrived(i int) (Row, bool) {
	for len(s.ahead) <= i {
		if !s.lines.Ready() {
			return Row{}, false
		}
		if _, ok := s.Peek(len(s.ahead)); !ok {
			return Row{}, false
		}
	}
	return s.ahead[i], true
}

// Next consumes a row.
func (s *Scanner) Next() (Row, bool) {
	row, ok := s.Peek(0)
	if ok {
		s.Skip(1)
	}
	return row, ok
}

// Skip consumes n rows that have been peeked at.
func (s *Scanner) Skip(n int) {
	if n > 0 && s.ahead[n-1].Kind >= Filler {
		s.line = s.ahead[n-1].Number
	}
	if n == len(s.ahead) {
		s.ahead = s.ahead[:0]
	} else {
		s.ahead = s.ahead[n:]
	}
}

// Line returns the number of the last line consumed that held something.
func (s *Scanner) Line() int { return s.line }

// Unread puts rows back in front.
func (s *Scanner) Unread(rows ...Row) { s.ahead = slices.Insert(s.ahead, 0, rows...) }

// PassedPlain tells the scanner of a plain line that was read past it.
func (s *Scanner) PassedPlain(line int) { s.list.line, s.list.cells = line, 81 }

// Idle reports whether the scanner holds no row that it has peeked at.
func (s *Scanner) Idle() bool { return len(s.ahead) == 0 }

// Split is the function Split, with a warning for a comment that may be none.
func (s *Scanner) Split(line source.Line) Row {
	row := Split(line)
	if row.Kind == Comment && s.Warn != nil && hidesPuzzle(row.Text) {
		s.Warn(row.Start().Errorf("this line may hold a puzzle, but is read as a comment; if it is one, put a space after the #"))
	}
	return row
}
