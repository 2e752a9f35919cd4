// Package iss reads the constraint strings of Interactive Sudoku Solver (ISS), and the
// links that carry them. A string is a list such as ".Cage~3~R1C1~R1C2.~R5C5_9": each
// constraint starts with a dot, and a tilde stands before each of its arguments.
//
// A constraint becomes a clue of the puzzle file where there is one, and otherwise a
// require. What those mean is written in the model language, in rules.clausal.
package iss

import (
	"cmp"
	"errors"
	"io"
	"iter"
	"net/url"
	"strings"

	"github.com/clausal-sat/clausal/internal/read/reading"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// Name is the format's value of --from.
const Name = "iss"

// maxString bounds one puzzle's text. The longest in ISS's collections has 30 kB.
const maxString = 1 << 20

var linkPattern = source.Pattern(`(?i)^(?:https?://)?sigh\.github\.io/Interactive-Sudoku-Solver\b`)

// bareNames matches constraints that have no arguments.
var bareNames = source.Pattern(`^(\.[A-Z][a-z][A-Za-z]*)+\.?$`)

// Starts reports whether a text's first lines, comments aside, are a string or a link. A
// row of a grid may start with a dot too, but has no tilde and spells no constraint.
func Starts(lines iter.Seq[string]) bool {
	for line := range lines {
		switch line = strings.TrimSpace(line); {
		case line == "" || line[0] == '#':
		case line[0] != '.' || !bareNames().MatchString(line):
			_, isJigsaw := spellJigsaw(line)
			return isJigsaw || strings.Contains(line, "/") && linkPattern().MatchString(line) || line[0] == '.' && strings.Contains(line, "~")
		case boardRules[strings.Split(line, ".")[1]] != nil:
			return true
		}
	}
	return false
}

// Read yields the puzzles of a text. A link or a short jigsaw is one, and so are all other
// lines up to a line of "---", because ISS's own files spread a string over many.
func Read(name string, text io.Reader, o reading.Options) iter.Seq[reading.Item] {
	return func(yield func(reading.Item) bool) {
		lines := source.NewLines(name, text)
		var puzzle []source.Line
		size, isEmpty := 0, true
		flush := func() bool {
			whole := puzzle
			puzzle, size = nil, 0
			return whole == nil || yield(itemOf(whole, o))
		}
		for line, ok := lines.Next(); ok; line, ok = lines.Next() {
			line.Text = source.Fold(line.Text)
			jigsaw, isJigsaw := spellJigsaw(line.Text)
			content := strings.TrimSpace(line.Text)
			isBlank := content == "" || content[0] == '#'
			isEmpty = isEmpty && (isBlank || content == "---")
			switch {
			case isBlank:
			case content == "---":
				if !flush() {
					return
				}
			case linkPattern().MatchString(content):
				if !flush() || !yield(linkItem(line, content, o)) {
					return
				}
			case isJigsaw:
				if line.Text = jigsaw; !flush() || !yield(itemOf([]source.Line{line}, o)) {
					return
				}
			case size <= maxString:
				puzzle, size = append(puzzle, line), size+len(line.Text)
			}
		}
		if err := lines.Err(); err != nil {
			yield(reading.Item{Err: err})
		} else if isEmpty {
			yield(reading.Item{Err: source.Position{File: name}.Errorf("no puzzle found: the input is empty")})
		} else {
			flush()
		}
	}
}

func linkItem(line source.Line, link string, o reading.Options) reading.Item {
	_, query, _ := strings.Cut(link, "?")
	query, _, _ = strings.Cut(query, "#")
	values, err := url.ParseQuery(query)
	if err != nil {
		return reading.Item{At: line.At(0), Err: line.At(0).Errorf("damaged link: %v", err)}
	}
	if !values.Has("q") {
		return reading.Item{At: line.At(0), Err: line.At(0).Errorf(`the link holds no puzzle; one that does has "?q="`)}
	}
	line.Text = values.Get("q")
	item := itemOf([]source.Line{line}, o)
	if fault, ok := errors.AsType[*source.Error](item.Err); ok {
		fault.Column = 1 // columns of the decoded string mean nothing in the link
	}
	return item
}

func itemOf(lines []source.Line, o reading.Options) reading.Item {
	item := reading.Item{At: lines[0].At(0)}
	constraints, err := parse(lines)
	if err != nil {
		item.Err = err
		return item
	}
	t, err := translate(constraints)
	if err == nil {
		if err = cmp.Or(t.puzzle.AddRules(o.Rules...), t.puzzle.Validate()); err != nil {
			cause, _, _ := strings.Cut(err.Error(), "\n")
			err = item.At.Errorf("%s", cause)
		}
	}
	if item.Err = err; err == nil {
		item.Puzzle = t.puzzle
	}
	return item
}
