// Package dimacs cuts DIMACS text into lines and literals, for CNF and the formats that
// are derived from it.
package dimacs

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"strconv"
	"unicode"
	"unicode/utf8"

	"github.com/clausal-sat/clausal/internal/text/source"
)

// Limits on DIMACS text. A solver takes about 200 bytes for each variable up to
// the highest, so one mistyped number must not be believed; and the literals of
// the largest textbook encoding, 64x64, must fit.
const (
	MaxVars     = 1 << 22
	MaxLiterals = 1 << 27
	MaxComments = 1 << 23
	maxLine     = 64 << 20 // minisat writes a whole answer on one line
)

// Lines reads DIMACS text a line at a time, and knows where it is.
type Lines struct {
	lines *source.Lines
	line  []byte // the current one, valid until the next
	At    source.Position
	// literals counts those that Clause has read.
	literals int
}

// NewLines returns the lines of r. The name is for messages.
func NewLines(name string, r io.Reader) *Lines {
	lines := source.NewLines(name, r)
	lines.Limit = maxLine
	return &Lines{lines: lines, At: source.Position{File: name}}
}

// Next returns the next line that is not empty, without its outer spaces.
func (r *Lines) Next() ([]byte, bool) {
	for line, at, ok := r.lines.Bytes(); ok; line, at, ok = r.lines.Bytes() {
		r.line, r.At = line, at
		if text := bytes.TrimSpace(line); len(text) > 0 && text[0] != 'c' { // a comment stays as it was written
			r.line = source.Plain(line)
		}
		if text := bytes.TrimSpace(r.line); len(text) > 0 {
			return text, true
		}
	}
	return nil, false
}

// Err returns the error that ended the text early, if any.
func (r *Lines) Err() error { return r.lines.Err() }

// Literals yields the numbers in text, which is a slice of the current line.
func Literals[Lit ~int32](r *Lines, text []byte, separator func(rune) bool) iter.Seq2[Lit, error] {
	return func(yield func(Lit, error) bool) {
		for rest := bytes.TrimLeftFunc(text, separator); len(rest) > 0; rest = bytes.TrimLeftFunc(rest, separator) {
			if lit, length := plainLiteral[Lit](rest); length > 0 {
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
				yield(0, r.ErrorAt(word, fmt.Sprintf("expected a literal such as 5 or -5, found %.20q", word)))
				return
			case err != nil || max(n, -n) > MaxVars:
				yield(0, r.ErrorAt(word, fmt.Sprintf("the literal %.20s is beyond the limit of %d variables", word, MaxVars)))
				return
			case !yield(Lit(n), nil):
				return
			}
		}
	}
}

// plainLiteral is the fast path of Literals. It reads a number in range and the one
// space after it, and returns a length of 0 for anything else.
func plainLiteral[Lit ~int32](text []byte) (lit Lit, length int) {
	sign, digits := Lit(1), text
	if text[0] == '-' {
		sign, digits = -1, text[1:]
	}
	for i, c := range digits {
		if c == ' ' && i > 0 {
			return sign * lit, len(text) - len(digits) + i + 1
		}
		if lit = 10*lit + Lit(c-'0'); c < '0' || c > '9' || lit > MaxVars {
			return 0, 0
		}
	}
	if len(digits) == 0 {
		return 0, 0
	}
	return sign * lit, len(text)
}

// ErrorAt points at a word, which is a slice of the current line.
func (r *Lines) ErrorAt(word []byte, cause string) error {
	at := r.At
	at.Column = utf8.RuneCount(r.line[:cap(r.line)-cap(word)]) + 1
	return at.Errorf("%s", cause)
}

// Clause appends the literals of a clause that is the rest of the current line.
func Clause[Lit ~int32](r *Lines, text []byte, lits []Lit) ([]Lit, error) {
	closed := false
	for lit, err := range Literals[Lit](r, text, unicode.IsSpace) {
		switch r.literals++; {
		case err != nil:
			return nil, err
		case r.literals > MaxLiterals:
			return nil, r.At.Errorf("the formula has more than %d literals", MaxLiterals)
		case closed:
			return nil, r.At.Errorf("more follows the closing 0; each clause needs a line of its own")
		case lit == 0:
			closed = true
		default:
			lits = append(lits, lit)
		}
	}
	if !closed {
		return nil, r.At.Errorf("the line does not end in 0, so the file may be cut short; each clause needs a line of its own")
	}
	return lits, nil
}

// IsComment reports whether a line that Next has returned is a comment.
func IsComment(line []byte) bool { return line[0] == 'c' || line[0] == 'C' || line[0] == '#' }

// Comment returns the text of the current line, which is a comment.
func (r *Lines) Comment() string {
	return source.Decode(bytes.TrimSpace(bytes.TrimSpace(r.line)[1:]), r.At).Text
}
