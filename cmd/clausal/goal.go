package main

import (
	"context"
	"strings"

	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/internal/teach/logic"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/solver"
)

// A claim is a goal that has been read, and waits for a solver.
type claim func(context.Context, solver.Solver) (logic.Proof, error)

func claimOf(premises, goal *theory.Theory, negated bool) (claim, error) {
	if goal.Problem != nil && (goal.Shown != nil || !goal.Problem.HasOnlyAtoms()) { // its own variables cannot be negated
		return nil, source.Position{File: goal.Problem.File()}.Errorf("a goal with vars, helpers or counts needs a theory that is a model too, and declares its names")
	}
	if goal.File != nil && goal.NumAtoms() < goal.Formula.NumVars() { // nor can those of a formula's parts
		return nil, source.Position{File: goal.File.Name}.Errorf("a goal cannot have variables that are no atoms; give the formula that this file was made from")
	}
	return func(ctx context.Context, s solver.Solver) (logic.Proof, error) {
		return logic.Prove(ctx, s, premises, goal, negated)
	}, nil
}

// readModelClaim reads the goal of a theory that is a model, in that model's language.
func (a *app) readModelClaim(ctx context.Context, premises *theory.Theory, arg string, negated bool) (claim, error) {
	name, text := argumentName, arg
	isPath := !strings.ContainsAny(arg, " (=<>") && strings.ContainsAny(arg, `./\`)
	if arg == "-" || exists(arg) || isPath {
		in, err := a.findFile(arg)
		if err != nil {
			return nil, err
		}
		name = in.name
		if text, err = parse(in, language.ReadText); err != nil {
			return nil, err
		}
	}
	denial, err := logic.Denial(ctx, premises, name, text, negated)
	return func(ctx context.Context, s solver.Solver) (logic.Proof, error) {
		return logic.ProveDenial(ctx, s, premises, denial)
	}, err
}
