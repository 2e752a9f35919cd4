package clausal

import (
	"context"
	"io"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/roundtrip"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
)

// A Compiled is a puzzle as a formula.
type Compiled struct {
	*encode.Result
	Puzzle puzzles.Puzzle
	// Model holds the puzzle's rules, as they were before propagation.
	Model *model.Model
	// Options are those that were used, with the Encoding filled in.
	Options encode.Options
}

// Compile encodes a puzzle. With no Encoding chosen it gets the extended one, which
// removes nothing. Only a grid above 25x25 gets the compact one. It returns ErrUnapplied
// where Solve would, since the formula's solutions might break those rules.
func Compile(ctx context.Context, p puzzles.Puzzle, options encode.Options) (*Compiled, error) {
	c, err := roundtrip.Compile(ctx, p, options)
	if err == nil {
		_, err = Options{}.choiceFor(ctx, c.Model)
	}
	if err != nil {
		return nil, err
	}
	return (*Compiled)(c), nil
}

// WriteDIMACS writes the formula under a header of comments that holds all that
// Decode needs. If it was compiled with Describe, the file also names each
// auxiliary variable, and the rule above each group of clauses. If the formula has
// variables that are no part of the answer, a "c p show" line lists those that are.
func (c *Compiled) WriteDIMACS(w io.Writer) error { return (*roundtrip.Compiled)(c).WriteDIMACS(w) }

// WriteWCNF writes the formula as a MaxSAT problem, in the format of the MaxSAT Evaluations
// since 2022. The puzzle must have an objective, and be compiled with the option Soft.
func (c *Compiled) WriteWCNF(w io.Writer) error { return (*roundtrip.Compiled)(c).WriteWCNF(w) }

// The errors of Decode that are about the answer.
var (
	// ErrUndecided reports an answer in which the solver gave up.
	ErrUndecided = roundtrip.ErrUndecided
	// ErrWrongAnswer reports an assignment that breaks a clause or a rule.
	ErrWrongAnswer = roundtrip.ErrWrongAnswer
)

// Decode reads a solver's answer to a file that WriteDIMACS wrote. It checks an
// assignment against the file's clauses and the puzzle's rules. It trusts
// "unsatisfiable", and returns ErrNoSolution for it. The puzzle is returned
// whenever the file holds one, even beside an error. For a kind of puzzle that is
// not in this module, the solution has the values by name, and only the clauses are checked.
func Decode(ctx context.Context, file *cnf.File, answer cnf.Answer) (puzzles.Puzzle, puzzles.Solution, error) {
	p, solution, err := roundtrip.Decode(ctx, file, answer)
	if err == nil && answer.Verdict == cnf.Unsatisfiable {
		err = ErrNoSolution
	}
	return p, solution, err
}
