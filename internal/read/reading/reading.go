// Package reading holds what the readers of all formats share: how they are asked
// to read, and what they yield. Those who only want to read use package read.
package reading

import (
	"context"

	"github.com/clausal-sat/clausal/internal/language/ground"
	"github.com/clausal-sat/clausal/internal/read/icnf"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/internal/read/wording"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/puzzles"
	"github.com/clausal-sat/clausal/puzzles/cryptarithm"
)

// An Item is one problem of an input: a puzzle, a run of puzzles, or a theory. One
// that is malformed keeps its place, as an Item with only an Err.
type Item struct {
	Puzzle puzzles.Puzzle
	// Theory is set in place of Puzzle for DIMACS and formulas.
	Theory *theory.Theory
	// Cubes is set beside Theory for iCNF.
	Cubes *icnf.File
	// Run, which only Options.Runs sets, holds many puzzles in place of Puzzle.
	Run *Run
	At  source.Position
	Err error
	// Labels are the titles and fields that came with the puzzle, and may state a rule.
	// Package read makes the puzzle carry those that do.
	Labels []wording.Label
	// Warnings point out what is allowed but likely a slip. None changes an answer.
	Warnings []string
	// Doubts are warnings that have positions of their own, as *source.Errors.
	Doubts []error
}

// A Want says which problems a command can work on.
type Want int

// What commands want.
const (
	Puzzles Want = iota
	Theories
	Either
)

// Options say how a text is read. The zero value reads puzzles, and detects everything.
type Options struct {
	Want Want
	// Relatives asks for WCNF, OPB and iCNF too, where theories are wanted.
	Relatives bool
	// Context, if not nil, ends the reading. The last Item then has its error.
	Context context.Context
	// Warn, if not nil, is told of each line or field that states no rule, and is passed
	// over though it is not plainly decoration. Each warning is a *source.Error.
	Warn func(warning error)
	// From is the name of a format, or "" to tell the format from the file.
	From string
	// Symbols spells a grid's values, as in "0-9A-F", or is "".
	Symbols string
	// Rules are added to every grid.
	Rules       []string
	Cryptarithm cryptarithm.Options
	// Method says how formulas become clauses.
	Method theory.Method
	// Model gives values to the params of a model.
	Model ground.Options
	// Runs asks for classic 9x9 puzzles on lines of their own to come as a Run.
	Runs bool
}
