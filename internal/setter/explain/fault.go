package explain

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/lists"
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

// A judgement is what an engine says of a puzzle and a position in it.
type judgement struct {
	several bool
	// mistake is set if no solution has all of the entries.
	mistake *Step
	// solutions are otherwise one or two that have them.
	solutions []model.Assignment
}

// judge returns ErrNoSolution for a puzzle that has none, whatever the entries.
func judge(ctx context.Context, m *model.Model, position []model.In, o check.Options) (judgement, error) {
	verdict, solutions, err := check.Decide(ctx, m, o)
	if err != nil {
		return judgement{}, err
	}
	if verdict == check.None {
		return judgement{}, ErrNoSolution
	}
	j := judgement{several: verdict == check.Several, solutions: solutions}
	wrong := slices.DeleteFunc(slices.Clone(position), func(entry model.In) bool { return entry.Holds(solutions[0]) })
	switch {
	case j.several && len(position) > 0:
		err = j.amongSeveral(ctx, m, position, o)
	case len(wrong) > 0:
		j.mistake = new(mistakeStep(m, position, wrong))
	}
	return j, err
}

// amongSeveral judges entries that have no one solution to be compared with. If no
// solution has them all, it blames some that cannot all be right.
func (j *judgement) amongSeveral(ctx context.Context, m *model.Model, position []model.In, o check.Options) (err error) {
	if _, j.solutions, err = check.Decide(ctx, m.Assuming(position...), o); err != nil || len(j.solutions) > 0 {
		return err
	}
	wrong := fewest(position, func(entries []model.In) bool {
		verdict, _, failure := check.Decide(ctx, m.Assuming(entries...), o)
		err = cmp.Or(err, failure)
		return verdict == check.None
	})
	if j.mistake = new(mistakeStep(m, position, wrong)); len(wrong) > 1 {
		names := lists.Map(j.mistake.Cells, func(cell Cell) string { return cell.Name })
		j.mistake.Text, j.mistake.Eliminate = "The entries in "+list(names, "and")+" cannot all be right.", []Candidate{}
	}
	if err != nil {
		j.mistake = nil
	}
	return err
}

func bareStep(technique string) Step {
	return Step{Technique: technique, Place: []Candidate{}, Eliminate: []Candidate{}, Cells: []Cell{}}
}

// mistakeStep points out the wrong entries, and gives none of the right values away.
func mistakeStep(m *model.Model, position, wrong []model.In) Step {
	step := bareStep(Mistake)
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
				return fmt.Sprintf(": %s has it too (%s)", m.Name(other.Var), labelOf(rule))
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
	m, step, clues := report.Model, bareStep(Clash), report.Likeliest()
	wording := "The likely mistake is %s: the rest can be solved without it."
	switch {
	case len(clues) > 1:
		wording = "The likely mistake is one of these: %s. The rest can be solved without any one of them."
	case len(clues) == 0:
		wording, clues = "More than one thing is wrong. To begin with, these cannot all be right: %s.", report.Conflict
	}
	var names []string
	for _, clue := range clues {
		names = append(names, clueLabel(m, clue))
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

// clueLabel returns what a player calls a clue: what it calls its first rule.
func clueLabel(m *model.Model, clue model.Clue) string {
	for _, rule := range m.Rules() {
		if slices.Equal(rule.Clues, []model.Clue{clue}) {
			return cmp.Or(rule.Label, m.Clues()[clue])
		}
	}
	return m.Clues()[clue]
}
