// Package format detects what a text is and reads its puzzles, and writes
// puzzles and results in the text formats.
package format

import (
	"github.com/clausal-sat/clausal/internal/source"
	"github.com/clausal-sat/clausal/puzzles"
)

// An Item is one puzzle of an input. A malformed puzzle keeps its place, as an
// Item with an Err and no Puzzle.
type Item struct {
	Puzzle puzzles.Puzzle
	At     source.Position
	Err    error
	// Warnings say what was read but left aside, such as a drawing in a link.
	Warnings []string
	// Run, which only Options.Runs sets, holds many puzzles in place of Puzzle.
	Run *Run
}

// A Status says what became of a puzzle.
type Status string

// The statuses, spelled as JSON output has them.
const (
	Unsolved      Status = "unsolved" // the puzzle itself, as convert and generate write it
	Solved        Status = "solved"
	Unsatisfiable Status = "unsatisfiable"
	Unknown       Status = "unknown"
	Failed        Status = "error"
)

// A Result is one entry of the output. A puzzle with several solutions has a
// Result for each.
type Result struct {
	// Number is the puzzle's place in the whole input, from 1.
	Number int
	Status Status
	// Puzzle is nil if it could not be read.
	Puzzle puzzles.Puzzle
	// Solution is set when Solved, and beside an Unsolved puzzle on request.
	Solution puzzles.Solution
	// Err says why the status is Unknown or Failed.
	Err error
}

// A Writer writes results in one format.
type Writer interface {
	// Write writes a result. It returns a *Refusal, and writes nothing, if the
	// format cannot hold the puzzle.
	Write(Result) error
	// Close finishes the output. It does not close the underlying stream.
	Close() error
}

// A Refusal says why a format cannot hold a puzzle, and which one can.
type Refusal struct {
	Reason string
}

func (r *Refusal) Error() string { return r.Reason }
