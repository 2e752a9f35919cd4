package clausal_test

import (
	"errors"
	"testing"

	"github.com/clausal-sat/clausal"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

func TestNoAnswerDependsOnAnUnappliedRule(t *testing.T) {
	for _, c := range []struct {
		givens  string
		options clausal.Options
		want    error
	}{
		{"................", clausal.Options{}, clausal.ErrUnapplied},
		{"...4.3....2.2...", clausal.Options{}, nil},
		{"...4.3....2.2...", clausal.Options{Certify: true}, clausal.ErrUnapplied},
	} {
		p, err := clausal.Parse("Anti-knight\n" + c.givens)
		if err != nil {
			t.Fatal(err)
		}
		m, _ := p.Model()
		_, solveErr := clausal.Solve(t.Context(), p, c.options)
		_, countErr := clausal.Count(t.Context(), m.Extend(), c.options)
		if !errors.Is(solveErr, c.want) || !errors.Is(countErr, c.want) {
			t.Errorf("%+v: got %v and %v", c, solveErr, countErr)
		}
		if _, err := clausal.Compile(t.Context(), p, c.options.Encode); !c.options.Certify && !errors.Is(err, c.want) {
			t.Errorf("%+v: Compile gave %v", c, err)
		}
		p.(*sudoku.Puzzle).Unapplied = nil
		if _, err := clausal.Solve(t.Context(), p, c.options); err != nil {
			t.Errorf("%+v, without the rule: %v", c, err)
		}
	}
}
