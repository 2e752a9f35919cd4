package language

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/clausal-sat/clausal/internal/abort"
	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// A Source is a text in the model language, with the place where it starts.
// Syntax refers to it by byte offsets.
type Source struct {
	Text  string
	Start source.Position

	// lineEnds has the offset of each line break, once a position has been asked for.
	lineEnds []int
}

// MaxText bounds a model and its data, whose syntax takes some 150 times their size.
const MaxText = 8 << 20

// ReadText reads a model or its data, in any encoding that people save text in.
func ReadText(name string, r io.Reader) (string, error) {
	var text strings.Builder
	lines := source.NewLines(name, r)
	for line, ok := lines.Next(); ok; line, ok = lines.Next() {
		if text.WriteString(line.Text + "\n"); text.Len() > MaxText {
			return "", source.Position{File: name}.Errorf("the text is longer than the limit of %d MiB", MaxText>>20)
		}
	}
	return text.String(), lines.Err()
}

// NewSource returns a whole file, with look-alike characters in their plain forms.
func NewSource(name, text string) (*Source, error) {
	text, err := ReadText(name, strings.NewReader(text))
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = source.Visible(line)
	}
	src := &Source{Text: norm.NFC.String(strings.Join(lines, "\n")), Start: source.Position{File: name, Line: 1, Column: 1}}
	src.Line(0) // from here on it never changes, so goroutines can share it
	return src, err
}

// lineStart returns the offset of the line that holds the offset.
func (s *Source) lineStart(offset int) int { return strings.LastIndexByte(s.Text[:offset], '\n') + 1 }

// indent returns the width of what stands before the offset in its line.
func (s *Source) indent(offset int) int {
	return utf8.RuneCountInString(ExpandTabs(s.Text[s.lineStart(offset):offset]))
}

// ExpandTabs replaces tabs by spaces, up to stops that are eight columns apart.
func ExpandTabs(text string) string {
	const stop = 8
	if !strings.Contains(text, "\t") {
		return text
	}
	var expanded strings.Builder
	column := 0
	for _, r := range text {
		width := 1
		if r == '\t' {
			r, width = ' ', stop-column%stop
		}
		if column += width; r == '\n' {
			column = 0
		}
		for range width {
			expanded.WriteRune(r)
		}
	}
	return expanded.String()
}

// Line returns the number of the line that holds an offset.
func (s *Source) Line(offset int) int {
	if s.lineEnds == nil {
		s.lineEnds = make([]int, 0, strings.Count(s.Text, "\n"))
		for i := range len(s.Text) {
			if s.Text[i] == '\n' {
				s.lineEnds = append(s.lineEnds, i)
			}
		}
	}
	breaksBefore, _ := slices.BinarySearch(s.lineEnds, offset)
	return s.Start.Line + breaksBefore
}

// Position returns the place of an offset.
func (s *Source) Position(offset int) source.Position {
	at, start := s.Start, s.lineStart(offset)
	if start > 0 {
		at.Line, at.Column = s.Line(offset), 1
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
	before := ExpandTabs(string(left))
	return s.Position(offset).Errorf("%s\n  %s%s\n  %*s^", fmt.Sprintf(format, args...), before, string(right), utf8.RuneCountInString(before), "")
}

// Fail ends the innermost call of [abort.Catch] with an error at the offset.
func (s *Source) Fail(offset int, format string, args ...any) {
	abort.On(s.Errorf(offset, format, args...))
}

// StopAt aborts with an error of package limit, unless it is nil. Lack of memory is given the
// position of the offset.
func (s *Source) StopAt(offset int, err error) {
	if errors.Is(err, limit.ErrMemory) {
		err = fmt.Errorf("%v: %w", s.Position(offset), err)
	}
	abort.On(err)
}
