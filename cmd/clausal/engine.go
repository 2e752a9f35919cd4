package main

import (
	"github.com/spf13/cobra"

	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/solver"
)

// addEncodeFlags adds the flags that choose how a model becomes a formula.
func addEncodeFlags(cmd *cobra.Command, options *encode.Options) {
	addChoice(cmd, &options.Encoding, "encoding", encode.Encodings(), "the encoding")
	addChoice(cmd, &options.AtMostOne, "amo", encode.AtMostOnes(), "the at-most-one method")
	addChoice(cmd, &options.Cardinality, "cardinality", encode.Cardinalities(), "how \"at most k\" is encoded, if not by its size")
	addChoice(cmd, &options.Arithmetic, "arithmetic", encode.Arithmetics(), "how sums are encoded, if not by their size")
}

// engineFlags say who should solve.
type engineFlags struct{ choose.Request }

// add adds the flags. A command that encodes models adds addEncodeFlags too.
func (f *engineFlags) add(cmd *cobra.Command) {
	addChoice(cmd, &f.Name, "engine", choose.Names(), "who solves, if not chosen by the problem")
	cmd.Flags().StringVar(&f.Command, "solver-cmd", "", "any other DIMACS solver, as '`PROGRAM ARGS`'; the formula's path is appended")
	refuseTogether(cmd, "engine", "solver-cmd")
}

func (f *engineFlags) addCertify(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.Certify, "certify", false, "check a proof of each \"no\", \"unique\", count or optimum, or else exit with 3")
}

func (f *engineFlags) choice() (choose.Choice, error) { return choose.Decide(f.Request) }

func (f *engineFlags) solver() (solver.Solver, error) {
	choice, err := f.choice()
	if err != nil {
		return nil, err
	}
	return choice.SolverOn(1), nil
}
