package cnf

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"strconv"
	"unicode/utf8"

	"github.com/clausal-sat/clausal/internal/text/source"
)

// Limits on DIMACS text. A solver takes about 200 bytes for each variable up to
// the highest, so one mistyped number must not be believed; and the literals of
// the largest textbook encoding, 64x64, must fit.
const (
	maxVars     = 1 << 22
	maxLiterals = 1 << 27
	maxComments = 1 << 23
	maxLine     = 64 << 20 // minisat writes a whole answer on one line
)

// lineReader reads DIMACS text a line at a time, and knows where it is.
type lineReader struct {
	lines *source.Lines
	line  []byte // the current one, valid until the next
	at    source.Position
}

func newLineReader(name string, r io.Reader) *lineReader {
	lines := source.NewLines(name, r)
	lines.Limit = maxLine
	return &lineReader{lines: lines, at: source.Position{File: name}}
}

// next returns the next line that is not empty, without its outer spaces.
func (r *lineReader) next() ([]byte, bool) {
	for line, at, ok := r.lines.Bytes(); ok; line, at, ok = r.lines.Bytes() {
		r.line, r.at = line, at
		if text := bytes.TrimSpace(line); len(text) > 0 && text[0] != 'c' { // a comment stays as it was written
			r.line = source.Plain(line)
		}
		if text := bytes.TrimSpace(r.line); len(text) > 0 {
			return text, true
		}
	}
	return nil, false
}

func (r *lineReader) err() error { return r.lines.Err() }

// literals yields the numbers in text, which is a slice of the current line.
func (r *lineReader) literals(text []byte, separator func(rune) bool) iter.Seq2[Lit, error] {
	return func(yield func(Lit, error) bool) {
		for rest := bytes.TrimLeftFunc(text, separator); len(rest) > 0; rest = bytes.TrimLeftFunc(rest, separator) {
			if lit, length := plainLiteral(rest); length > 0 {
				if rest = rest[length:]; !yield(lit, nil) {
					return
				}
				continue
			}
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

// plainLiteral is the fast path of literals. It reads a number in range and the one
// space after it, and returns a length of 0 for anything else.
func plainLiteral(text []byte) (lit Lit, length int) {
	sign, digits := Lit(1), text
	if text[0] == '-' {
		sign, digits = -1, text[1:]
	}
	for i, c := range digits {
		if c == ' ' && i > 0 {
			return sign * lit, len(text) - len(digits) + i + 1
		}
		if lit = 10*lit + Lit(c-'0'); c < '0' || c > '9' || lit > maxVars {
			return 0, 0
		}
	}
	if len(digits) == 0 {
		return 0, 0
	}
	return sign * lit, len(text)
}

// errorAt points at a word, which is a slice of the current line.
func (r *lineReader) errorAt(word []byte, cause string) error {
	at := r.at
	at.Column = utf8.RuneCount(r.line[:cap(r.line)-cap(word)]) + 1
	return at.Errorf("%s", cause)
}
