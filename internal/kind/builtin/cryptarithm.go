package builtin

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/internal/write"
	"github.com/clausal-sat/clausal/internal/write/render"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
	"github.com/clausal-sat/clausal/puzzles/cryptarithm"
)

func init() {
	kind.Register(kind.Kind[*cryptarithm.Puzzle]{
		Name:      "cryptarithm",
		Parse:     kind.Quick(func(text string) (*cryptarithm.Puzzle, error) { return cryptarithm.Parse(text, cryptarithm.Options{}) }),
		Abilities: func(p *cryptarithm.Puzzle) any { return sum{p} },
	})
}

// A sum is a cryptarithm with its abilities.
type sum struct{ *cryptarithm.Puzzle }

// ListsAll implements answer.ListsAll: a sum with several solutions is common.
func (sum) ListsAll() {}

// Remark implements answer.Remarker. It says why there is no solution, or that
// --leading-zeros would give more.
func (p sum) Remark(solved bool, solvable func(*model.Model) (bool, error)) (string, error) {
	more, err := solvable(p.LeadingZeroModel())
	late := errors.Is(err, context.DeadlineExceeded) // the answer itself is complete
	switch {
	case err != nil && !late:
		return "", err
	case p.Obstacle() != "":
		return "no solution: " + p.Obstacle(), nil
	case !solved && more:
		return "no solution, except with --leading-zeros", nil
	case !solved:
		return "no solution", nil
	case more:
		return "note: there are more solutions with --leading-zeros", nil
	case late:
		return "note: there was no time to look for solutions with leading zeros", nil
	}
	return "", nil
}

// Spell implements write.Speller.
func (sum) Spell(out []byte, format string, r write.Result) ([]byte, error) {
	if s, ok := r.Solution.(*cryptarithm.Solution); ok && r.Status == write.Solved {
		switch format {
		case write.Stacked:
			return append(out, s.Stacked()...), nil
		case write.JSON:
			out = appendLetters(out, s)
		}
	}
	return write.Plain(out, format, r)
}

// appendLetters keeps the letters in the order in which the puzzle has them.
func appendLetters(out []byte, s *cryptarithm.Solution) []byte {
	out = append(out, `,"letters":{`...)
	digits := s.Digits()
	for i, letter := range s.Letters() {
		out = fmt.Appendf(write.AppendValue(out, letter), ":%d,", digits[i])
	}
	return append(bytes.TrimSuffix(out, []byte(",")), '}')
}

// Caption implements render.Drawer.
func (p sum) Caption() render.Caption {
	return render.Caption{Collection: "Cryptarithms", Lettering: p.String()}
}

// Picture implements render.Drawer.
func (p sum) Picture(solution puzzles.Solution) *render.Drawing {
	s, _ := solution.(*cryptarithm.Solution)
	return render.Cryptarithm(p.Puzzle, s)
}
