package explain

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// transformed returns the puzzle turned or mirrored, with its clues shuffled, and
// relabelled too if no clue minds the values.
func transformed(r *rand.Rand, p *sudoku.Puzzle) *sudoku.Puzzle {
	flips, labels := r.IntN(8), r.Perm(p.Size)
	move := func(c sudoku.Cell) sudoku.Cell {
		if flips&1 != 0 {
			c.Row = p.Size + 1 - c.Row
		}
		if flips&2 != 0 {
			c.Column = p.Size + 1 - c.Column
		}
		if flips&4 != 0 {
			c.Row, c.Column = c.Column, c.Row
		}
		return c
	}
	if p.Clues != nil {
		slices.Sort(labels)
	}
	q := must(sudoku.New(p.Size))
	q.Rules = p.Rules
	if flips&4 != 0 {
		q.Box = sudoku.Box{Rows: p.Box.Columns, Columns: p.Box.Rows}
	}
	for _, cell := range p.Cells() {
		if given, to := p.Givens[cell.Row-1][cell.Column-1], move(cell); given != sudoku.Blank {
			q.Givens[to.Row-1][to.Column-1] = labels[given-1] + 1
		}
	}
	for _, i := range r.Perm(len(p.Clues)) {
		clue := p.Clues[i]
		clue.Cells = nil
		for _, cell := range p.Clues[i].Cells {
			clue.Cells = append(clue.Cells, move(cell))
		}
		q.Clues = append(q.Clues, clue)
	}
	return q
}

func requireInvariant(t *testing.T, p *sudoku.Puzzle) {
	t.Helper()
	r, want := rand.New(rand.NewPCG(1, uint64(len(p.String())))), must(Rate(t.Context(), must(p.Model())))
	for range 2 {
		got := must(Rate(t.Context(), must(transformed(r, p).Model())))
		if got.Value != want.Value || got.Hardest != want.Hardest || !slices.Equal(got.Techniques, want.Techniques) {
			t.Fatalf("%v became %v for\n%v", want, got, p)
		}
	}
}

func TestRatingIsInvariant(t *testing.T) {
	for _, need := range needs {
		if p, ok := parse(need.puzzle).(*sudoku.Puzzle); ok {
			requireInvariant(t, p)
		}
	}
	for seed := range uint64(8) {
		requireInvariant(t, randomVariant(t, seed, 9, nil, cages))
		requireInvariant(t, randomVariant(t, seed, 9, nil, lines))
		requireInvariant(t, randomVariant(t, seed, 6, nil, sandwiches))
		requireInvariant(t, randomVariant(t, seed, 9, []string{"diagonal", "anti-king"}[:1+seed%2], nil))
	}
}

func TestCorpusRatingIsInvariant(t *testing.T) {
	for _, line := range append(corpus(t, "classic/rated.tsv", 10), corpus(t, "classic/hardest.txt", 1000)...) {
		requireInvariant(t, parse(line).(*sudoku.Puzzle))
	}
}

func TestFullGridRatesZero(t *testing.T) {
	got := must(Rate(t.Context(), must(parse("9"+needs[0].puzzle[1:]).Model())))
	if got.Value != 0 || got.Level != Easy || got.Hardest != "none" {
		t.Errorf("got %v", got)
	}
}

func TestLevelsCoverTheScale(t *testing.T) {
	for d := range highest + 1 {
		if least, greatest := LevelOf(d.rating()).Range(); d.rating() < least || d.rating() > greatest {
			t.Errorf("%v is %s, which is %v to %v", d.rating(), LevelOf(d.rating()), least, greatest)
		}
	}
}
