package main

import (
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/search"
	"github.com/clausal-sat/clausal/solver"
)

// The engines that are part of the program.
const (
	giniEngine   = "gini"
	nativeEngine = "native"
)

// giniHeadStart is how long the default engine works on a puzzle before the
// native one joins in.
const giniHeadStart = 250 * time.Millisecond

// addEncodeFlags adds the flags that choose how a model becomes a formula.
func addEncodeFlags(cmd *cobra.Command, options *encode.Options) {
	addChoice(cmd, &options.Encoding, "encoding", encode.Encodings(), "the encoding")
	addChoice(cmd, &options.AtMostOne, "amo", encode.AtMostOnes(), "the at-most-one method")
	addChoice(cmd, &options.Arithmetic, "arithmetic", encode.Arithmetics(), "how sums are encoded, if not by their size")
}

// engineFlags choose who solves.
type engineFlags struct {
	name    string
	command string
	encode  encode.Options
}

// add adds the flags. A command that encodes models adds addEncodeFlags too.
func (f *engineFlags) add(cmd *cobra.Command) {
	addChoiceOrFirst(cmd, &f.name, "engine", append([]string{giniEngine, nativeEngine}, solver.Names()...), "who solves")
	cmd.Flags().StringVar(&f.command, "solver-cmd", "", "any other DIMACS solver, as '`PROGRAM ARGS`'; the formula's path is appended")
	refuseTogether(cmd, "engine", "solver-cmd")
}

func (f *engineFlags) engine() (engine.Engine, error) {
	if f.name == nativeEngine {
		if f.encode != (encode.Options{}) {
			return nil, errors.New("--engine native uses no formula, so it takes no choice of encoding")
		}
		return search.Engine{}, nil
	}
	if *f == (engineFlags{}) { // nobody has asked for gini in particular
		return engine.Race{First: engine.SAT{}, Rival: search.Engine{}, HeadStart: giniHeadStart}, nil
	}
	s, err := f.solver()
	return engine.SAT{Solver: s, Options: f.encode}, err
}

func (f *engineFlags) solver() (solver.Solver, error) {
	switch {
	case f.command != "":
		return solver.Command(f.command)
	case f.name == "" || f.name == giniEngine:
		return solver.Gini{}, nil
	case f.name == nativeEngine:
		return nil, errors.New("--engine native solves puzzles, not formulas; choose a SAT solver")
	default:
		return solver.Named(f.name)
	}
}
