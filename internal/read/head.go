package read

import (
	"bytes"
	"io"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/read/lenient"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/internal/text/gridtext"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// A head is the start of a text, which is all that detection looks at.
type head struct {
	name string
	// statements are the first lines, trimmed, that are no comment and no header of DIMACS.
	statements []string
	// hasHeader says that there is a "p cnf" line, with no puzzle above it.
	hasHeader bool
	// headerLast says that no statement follows it.
	headerLast bool
}

// maxStatements is enough to tell any two formats apart, and keeps detection cheap.
const maxStatements = 40

// readHead returns the head, and a reader of the whole text. A program that feeds
// puzzles through a pipe may wait for each answer, so nothing is waited for beyond
// a line that may be one. Formulas are read to their end in any case.
func readHead(name string, text io.Reader, o Options) (head, io.Reader) {
	start, text := source.Head(text, func(start []byte, long bool) bool {
		if !long && o.Want != Puzzles {
			return false
		}
		h := parseHead(name, start)
		return len(h.statements) > 0 && (long || detect(h, o).streams)
	})
	return parseHead(name, start), text
}

func parseHead(name string, start []byte) head {
	h := head{name: name}
	lines := source.NewLines(name, bytes.NewReader(start))
	lines.Limit = len(start)
	for next, ok := lines.Next(); ok && len(h.statements) < maxStatements; next, ok = lines.Next() {
		line := strings.TrimSpace(source.Visible(next.Text))
		switch {
		case theory.IsHeader(line):
			h.hasHeader, h.headerLast = h.hasHeader || !h.mayHoldPuzzle(), true
		case !theory.IsRemark(line) && !isDIMACSComment(line):
			h.statements, h.headerLast = append(h.statements, shortened(line)), false
		}
	}
	return h
}

// shortened cuts a very long line between two words. Its start says what it is.
func shortened(line string) string {
	const longest = 16 << 10
	if len(line) <= longest {
		return line
	}
	if end := strings.LastIndex(line[:longest], " 0 "); end > 0 {
		return line[:end+len(" 0")]
	}
	return line
}

func (h head) mayHoldPuzzle() bool {
	return slices.ContainsFunc(h.statements, func(line string) bool {
		return !isRemarkOfDIMACS(line) && !isClause(line) && lenient.MayBePuzzle(gridtext.Split(source.Line{Text: line}))
	})
}

// isDIMACSComment leaves out an equation whose first letter is c, and takes in a
// ruled line.
func isDIMACSComment(line string) bool {
	rest, ok := strings.CutPrefix(line, "c")
	if text := strings.TrimSpace(rest); ok && text != rest {
		return !strings.ContainsAny(text[:1], "+-*/%^=<>&|") || !strings.ContainsAny(text, "=<>&|") || !strings.ContainsFunc(text, isLetterButX)
	}
	return ok && (rest == "" || len(rest) > 4 && strings.Trim(rest, "=") == "")
}
