package read

import (
	"bytes"
	"io"
	"strings"

	"github.com/clausal-sat/clausal/internal/read/reading"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// A head is the start of a text, which is all that detection looks at.
type head struct {
	name  string
	bytes []byte
}

// headSize holds the comments above the header of any usual DIMACS file.
const headSize = 64 << 10

// readHead returns the head, and a reader of the whole text. A program that feeds
// puzzles through a pipe may wait for each answer, so only their first line is
// waited for. Formulas are read to their end in any case.
func readHead(name string, text io.Reader, want reading.Want) (head, io.Reader) {
	bytes, text := source.Head(text, headSize, func(bytes []byte) bool {
		return want == Puzzles && head{name, bytes}.firstStatement() != ""
	})
	return head{name, bytes}, text
}

func (h head) start() source.Position { return source.Position{File: h.name, Line: 1, Column: 1} }

// lines yields the lines, trimmed.
func (h head) lines(yield func(string) bool) {
	lines := source.NewLines(h.name, bytes.NewReader(h.bytes))
	for line, ok := lines.Next(); ok; line, ok = lines.Next() {
		if !yield(strings.TrimSpace(source.Fold(line.Text))) {
			return
		}
	}
}

// firstStatement returns the first line that is neither empty nor a comment of
// DIMACS, or "".
func (h head) firstStatement() string {
	for line := range h.lines {
		if line != "" && !isDIMACSComment(line) {
			return line
		}
	}
	return ""
}

// isDIMACSComment leaves out an equation whose first letter is c.
func isDIMACSComment(line string) bool {
	rest, ok := strings.CutPrefix(line+" ", "c ")
	rest = strings.TrimSpace(rest)
	return ok && (rest == "" || !strings.ContainsAny(rest[:1], "+-*/%^=<>") || !strings.ContainsAny(rest, "=<>"))
}
