package clausal

import (
	"io"
	"iter"
	"strings"

	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/puzzles"
)

// An InputError is a fault in a text. It has the fields File, Line, Column and
// Cause. Every package of this module reports bad text as an *InputError.
type InputError = source.Error

// Read yields the puzzles of a text, whose kind and format it detects. A
// malformed puzzle yields an error in its place, and the rest go on. The name is
// for messages.
func Read(name string, r io.Reader) iter.Seq2[puzzles.Puzzle, error] {
	return func(yield func(puzzles.Puzzle, error) bool) {
		for item := range read.Items(name, r, read.Options{}) {
			if !yield(item.Puzzle, item.Err) {
				return
			}
		}
	}
}

// Parse reads a text that holds exactly one puzzle.
func Parse(text string) (puzzles.Puzzle, error) {
	var only puzzles.Puzzle
	for item := range read.Items("", strings.NewReader(text), read.Options{}) {
		if item.Err != nil {
			return nil, item.Err
		}
		if only != nil {
			return nil, item.At.Errorf("a second puzzle, where one was expected")
		}
		only = item.Puzzle
	}
	return only, nil
}
