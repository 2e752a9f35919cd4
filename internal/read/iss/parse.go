package iss

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clausal-sat/clausal/internal/text/source"
)

// A constraint is one item of a string. Or, And and Replicate hold others, up to an End.
type constraint struct {
	name     string
	args     []string
	children []constraint
	at       source.Position
}

func (c constraint) errorf(format string, args ...any) error {
	return c.at.Errorf("%.40s: %s", c.name, fmt.Sprintf(format, args...))
}

// maxDepth bounds how far constraints nest.
const maxDepth = 50

// parse ignores white space wherever it stands, as ISS does.
func parse(lines []source.Line) ([]constraint, error) {
	var texts [][]byte
	var starts []source.Position
	size := 0
	for _, line := range lines {
		if size += len(line.Text); size > maxString {
			return nil, lines[0].At(0).Errorf("the puzzle is longer than the limit of %d MiB", maxString>>20)
		}
		at := line.At(0)
		for _, char := range line.Text {
			switch {
			case char == '.':
				texts, starts = append(texts, nil), append(starts, at)
			case unicode.IsSpace(char):
			case texts == nil:
				return nil, at.Errorf(`expected a constraint, which starts with a dot, as in ".Cage~3~R1C1~R1C2"`)
			default:
				texts[len(texts)-1] = utf8.AppendRune(texts[len(texts)-1], char)
			}
			at.Column++
		}
	}
	open := []constraint{{}}
	for i, text := range texts {
		parts := strings.Split(string(text), "~")
		c := constraint{name: cmp.Or(parts[0], "Given"), args: parts[1:], at: starts[i]}
		switch c.name {
		case "Or", "And", "Replicate":
			if open = append(open, c); len(open) > maxDepth {
				return nil, c.errorf("constraints nest up to %d deep", maxDepth)
			}
			continue
		case "End":
			if len(open) == 1 {
				return nil, c.errorf("there is no Or, And or Replicate to end")
			}
			c, open = open[len(open)-1], open[:len(open)-1]
		}
		parent := &open[len(open)-1]
		parent.children = append(parent.children, c)
	}
	if len(open) > 1 {
		return nil, open[len(open)-1].errorf("it has no End")
	}
	return open[0].children, nil
}
