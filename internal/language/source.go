package language

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/clausal-sat/clausal/internal/text/source"
)

// A Source is a text in the model language, with the place where it starts.
// Syntax refers to it by byte offsets.
type Source struct {
	Text  string
	Start source.Position

	// The line that was last asked for, as positions are mostly wanted in order.
	knownOffset, knownLine int
}

// lineStart returns the offset of the line that holds the offset.
func (s *Source) lineStart(offset int) int { return strings.LastIndexByte(s.Text[:offset], '\n') + 1 }

// indent returns the width of what stands before the offset in its line.
func (s *Source) indent(offset int) int {
	return utf8.RuneCountInString(expandTabs(s.Text[s.lineStart(offset):offset]))
}

// expandTabs sets tab stops eight columns apart.
func expandTabs(line string) string {
	const stop = 8
	var text strings.Builder
	for {
		before, after, found := strings.Cut(line, "\t")
		if text.WriteString(before); !found {
			return text.String()
		}
		text.WriteString(strings.Repeat(" ", stop-text.Len()%stop))
		line = after
	}
}

// lineOf is for the parser, which goes through the text once, and from its start.
func (s *Source) lineOf(offset int) int {
	s.knownLine += strings.Count(s.Text[s.knownOffset:offset], "\n")
	s.knownOffset = offset
	return s.Start.Line + s.knownLine
}

// Position returns the place of an offset.
func (s *Source) Position(offset int) source.Position {
	at, start := s.Start, s.lineStart(offset)
	if start > 0 {
		at.Line, at.Column = at.Line+strings.Count(s.Text[:start], "\n"), 1
	}
	at.Column = max(at.Column, 1) + utf8.RuneCountInString(s.Text[start:offset])
	return at
}

// Errorf returns an error that shows the line of the offset, with a caret below it.
func (s *Source) Errorf(offset int, format string, args ...any) *source.Error {
	const around = 60 // characters shown on either side, as a line of data may be long
	after, _, _ := strings.Cut(s.Text[offset:], "\n")
	left, right := []rune(s.Text[s.lineStart(offset):offset]), []rune(after)
	if len(left) > 2*around {
		left = append([]rune("..."), left[len(left)-around:]...)
	}
	if len(right) > 2*around {
		right = append(right[:around], []rune("...")...)
	}
	before := expandTabs(string(left))
	return s.Position(offset).Errorf("%s\n  %s%s\n  %*s^", fmt.Sprintf(format, args...), before, string(right), utf8.RuneCountInString(before), "")
}

// A failure carries an error up through a recursive descent, as in go/parser.
type failure struct{ err error }

// Fail ends the innermost call of Catch with an error at the offset.
func (s *Source) Fail(offset int, format string, args ...any) {
	Throw(s.Errorf(offset, format, args...))
}

// Throw ends the innermost call of Catch with the error.
func Throw(err error) { panic(failure{err}) }

// Catch runs work, and returns the error that it throws.
func Catch(work func()) (err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case failure:
			err = r.err
		default:
			panic(r)
		}
	}()
	work()
	return nil
}
