// Package write writes puzzles and results in the text formats. It is handed
// results, and never solves. Each kind of puzzle spells its own entries.
package write

import (
	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/puzzles"
)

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
	// Objective, if not nil, is the value of the solution's objective, and Optimal says
	// whether it is proved to be the best. Outdone is set if a better one is known.
	Objective        *int
	Optimal, Outdone bool
	// Bound, beside an Objective, is one that no solution can beat.
	Bound int
	// Certified is set if a checked proof backs every claim that there is nothing more.
	Certified bool
	// Level is the puzzle's difficulty, for a format that prints it, or "".
	Level string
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
	// Cause, if not nil, is the fault in the input that the reason tells of.
	Cause error
}

func (r *Refusal) Unwrap() error { return r.Cause }

func (r *Refusal) Error() string { return r.Reason }

// ShowsFailure is the ability of a kind whose entry shows that there is no solution.
type ShowsFailure interface{ ShowsFailure() }

// FailureNote returns the words that must go with an Unsatisfiable result whose
// list of solutions is just empty, and "" if the entry speaks for itself.
func FailureNote(p puzzles.Puzzle) string {
	if _, shown := kind.Can[ShowsFailure](p); shown {
		return ""
	}
	return "no solution"
}
