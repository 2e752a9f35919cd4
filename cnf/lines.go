package cnf

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"strconv"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/clausal-sat/clausal/internal/source"
)

// Limits on DIMACS text. A solver takes about 200 bytes for each variable up to
// the highest, so one mistyped number must not be believed; and the literals of
// the largest textbook encoding, 64x64, must fit.
const (
	maxVars     = 1 << 22
	maxLiterals = 1 << 27
	maxLine     = 64 << 20 // minisat writes a whole answer on one line
)

// lineReader reads DIMACS text a line at a time, and knows where it is.
type lineReader struct {
	*bufio.Scanner
	at source.Position
}

func newLineReader(name string, r io.Reader) *lineReader {
	lines := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, maxLine)
	lines.Split(splitLines)
	return &lineReader{lines, source.Position{File: name}}
}

// splitLines ends a line at LF, CRLF or CR.
func splitLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	i := bytes.IndexAny(data, "\r\n")
	if i >= 0 && data[i] == '\r' && i+1 < len(data) && data[i+1] != '\n' {
		return i + 1, data[:i], nil
	}
	return bufio.ScanLines(data, atEOF)
}

// next returns the next line that is not empty, without its outer spaces.
func (r *lineReader) next() ([]byte, bool) {
	for r.Scan() {
		r.at.Line++
		if line := bytes.TrimSpace(r.Bytes()); len(line) > 0 {
			return line, true
		}
	}
	return nil, false
}

func (r *lineReader) err() error {
	if errors.Is(r.Err(), bufio.ErrTooLong) {
		r.at.Line++
		return r.at.Errorf("the line is longer than %d MB", maxLine>>20)
	}
	if r.Err() != nil {
		return r.at.Errorf("%v", r.Err())
	}
	return nil
}

// literals yields the numbers in text, which is a slice of the current line.
func (r *lineReader) literals(text []byte, separator func(rune) bool) iter.Seq2[Lit, error] {
	return func(yield func(Lit, error) bool) {
		for rest := bytes.TrimLeftFunc(text, separator); len(rest) > 0; rest = bytes.TrimLeftFunc(rest, separator) {
			word := rest
			if end := bytes.IndexFunc(rest, separator); end >= 0 {
				word = rest[:end]
			}
			rest = rest[len(word):]
			n, err := strconv.ParseInt(string(word), 10, 32)
			switch {
			case errors.Is(err, strconv.ErrSyntax):
				yield(0, r.errorAt(word, fmt.Sprintf("expected a literal such as 5 or -5, found %.20q", word)))
				return
			case err != nil || max(n, -n) > maxVars:
				yield(0, r.errorAt(word, fmt.Sprintf("the literal %.20s is beyond the limit of %d variables", word, maxVars)))
				return
			case !yield(Lit(n), nil):
				return
			}
		}
	}
}

// errorAt points at a word, which is a slice of the current line.
func (r *lineReader) errorAt(word []byte, cause string) error {
	line := r.Bytes()
	at := r.at
	at.Column = utf8.RuneCount(line[:cap(line)-cap(word)]) + 1
	return at.Errorf("%s", cause)
}
