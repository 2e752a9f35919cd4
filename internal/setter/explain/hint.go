package explain

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/setter/check"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
)

// The techniques of steps that point out a fault instead of making progress.
const (
	// Mistake is a player's entry that is not in the solution.
	Mistake = "mistake"
	// Clash is a puzzle with no solution, or a position that was given as one.
	Clash = "clash"
)

// ErrSolved says that there is no step left to hint at.
var ErrSolved = errors.New("the puzzle is already solved")

// onlySolution returns ErrNoSolution or ErrSeveral for an improper puzzle.
func onlySolution(ctx context.Context, m *model.Model, o check.Options) (model.Assignment, error) {
	switch verdict, solutions, err := check.Decide(ctx, m, o); {
	case err != nil:
		return nil, err
	case verdict == check.None:
		return nil, ErrNoSolution
	case verdict == check.Several:
		return nil, ErrSeveral
	default:
		return solutions[0], nil
	}
}

// Guide yields the steps from a position in progress to the solution. Each of
// the position's entries is a value written in a cell, or its pencil marks.
//
// A position with wrong entries gets a Mistake step and no other, and a puzzle
// with no solution a Clash step, or ErrNoSolution if o asks for the verdict only.
// Those two steps alone use what the engine has found.
func Guide(ctx context.Context, p puzzles.Puzzle, position []model.In, o check.Options) iter.Seq2[Step, error] {
	return func(yield func(Step, error) bool) {
		m, err := p.Model()
		if err != nil {
			yield(Step{}, err)
			return
		}
		solution, err := onlySolution(ctx, m, o)
		wrong := slices.DeleteFunc(slices.Clone(position), func(entry model.In) bool { return err != nil || entry.Holds(solution) })
		switch {
		case errors.Is(err, ErrNoSolution) && !o.VerdictOnly:
			yield(clashStep(ctx, p, o))
		case err != nil:
			yield(Step{}, err)
		case len(wrong) > 0:
			yield(mistakeStep(m, position, wrong), nil)
		default:
			Steps(ctx, m.Assuming(position...))(yield)
		}
	}
}

// Hint returns the first step of Guide, or ErrSolved.
func Hint(ctx context.Context, p puzzles.Puzzle, position []model.In, o check.Options) (Step, error) {
	for step, err := range Guide(ctx, p, position, o) {
		return step, err
	}
	return Step{}, ErrSolved
}

func faultStep(technique string) Step {
	return Step{Technique: technique, Place: []Candidate{}, Eliminate: []Candidate{}, Cells: []Cell{}}
}

// mistakeStep points out the wrong entries, and gives none of the right values away.
func mistakeStep(m *model.Model, position, wrong []model.In) Step {
	step := faultStep(Mistake)
	var sentences []string
	for _, entry := range wrong {
		cell := CellOf(m, entry.Var)
		step.Cells = append(step.Cells, cell)
		if entry.Values.Len() != 1 {
			sentences = append(sentences, fmt.Sprintf("The pencil marks of %s have lost its true value.", cell.Name))
			continue
		}
		step.Eliminate = append(step.Eliminate, Candidate{cell, entry.Values.Min()})
		sentences = append(sentences, fmt.Sprintf("The %d in %s is wrong%s.", entry.Values.Min(), cell.Name, repeated(m, position, entry)))
	}
	step.Text = strings.Join(sentences, " ")
	return step
}

// repeated names a unit in which the entry's value is already written, if any.
func repeated(m *model.Model, position []model.In, entry model.In) string {
	written := slices.Clone(position)
	for _, rule := range m.Rules() {
		if given, ok := rule.Constraint.(model.In); ok {
			written = append(written, given)
		}
	}
	for _, rule := range m.Rules() {
		u, ok := rule.Constraint.(model.AllDifferent)
		if !ok || !slices.Contains(u.Vars, entry.Var) {
			continue
		}
		for _, other := range written {
			if other.Values == entry.Values && other.Var != entry.Var && slices.Contains(u.Vars, other.Var) {
				return fmt.Sprintf(": %s has it too (%s)", m.Name(other.Var), rule.Name)
			}
		}
	}
	return ""
}

// clashStep names the likeliest wrong entries where nobody has said which are
// the puzzle's own, or else entries that cannot all be right.
func clashStep(ctx context.Context, p puzzles.Puzzle, o check.Options) (Step, error) {
	report, err := check.Run(ctx, p, o)
	if err != nil {
		return Step{}, err
	}
	m, step, clues := report.Model, faultStep(Clash), report.Likeliest()
	wording := "The likely mistake is %s: the rest can be solved without it."
	switch {
	case len(clues) > 1:
		wording = "The likely mistake is one of these: %s. The rest can be solved without any one of them."
	case len(clues) == 0:
		wording, clues = "More than one thing is wrong. To begin with, these cannot all be right: %s.", report.Conflict
	}
	var names []string
	for _, clue := range clues {
		names = append(names, m.Clues()[clue])
		for _, v := range check.Scope(m, clue) {
			step.Cells = append(step.Cells, CellOf(m, v))
		}
		if given, ok := check.Given(m, clue); ok {
			step.Candidates = append(step.Candidates, Candidate{CellOf(m, given.Var), given.Values.Min()})
		}
	}
	step.Text = "There is no solution from here."
	if len(clues) > 0 {
		step.Text += " " + fmt.Sprintf(wording, strings.Join(names, ", "))
	}
	if len(clues) == 1 {
		step.Eliminate = append(step.Eliminate, step.Candidates...)
	}
	return step, nil
}
