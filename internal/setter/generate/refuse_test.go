package generate

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/internal/setter/explain"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

func TestImpossibleIsRefusedWithTheReason(t *testing.T) {
	for reason, o := range map[string]Options{
		"at least 17":            {Clues: new(16)},
		"at least 8":             {Size: 6, Blanks: new(30)},
		"trade places":           {Size: 16, Clues: new(14)},
		"only 81 cells":          {Clues: new(82)},
		"try 29 or 32":           {Clues: new(30), Symmetry: Rotate90},
		"try 6 or 8":             {Size: 4, Clues: new(7)},
		"never minimal":          {Minimal: true, Blanks: new(4)},
		"no 4x4 Sudoku is hard":  {Size: 4, Difficulty: explain.Hard},
		"in need of x-wing":      {Size: 4, Requires: "x-wing"},
		"at least hard":          {Requires: "x-wing", Difficulty: explain.Easy},
		"with 3 blanks":          {Blanks: new(3), Difficulty: explain.Medium},
		"needs cages":            {Requires: "innies-and-outies"},
		"no grid meets the rule": {Size: 4, Rules: []string{"anti-king"}},
		"clues that clash":       {Template: parse(t, "size: 4\ncage: 2 r1c1 r1c2")},
	} {
		made, err := drain(Sudoku(t.Context(), o))
		if _, ok := errors.AsType[*ImpossibleError](err); !ok || made != nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("got %v, want a refusal with %q", err, reason)
		}
	}
}

// The refusals for 4x4 rest on this. Every full grid is a turned, shuffled or
// renamed copy of one of two, and singles that solve a puzzle also solve it with
// more givens, so the minimal puzzles of those two stand for all.
func TestEveryMinimal4x4IsEasyAndHas4To6Givens(t *testing.T) {
	all := grids(t, Options{Batch: Batch{Count: 288}, Size: 4, Blanks: new(0)})
	for _, text := range []string{"1234\n3412\n2143\n4321", "1234\n3412\n2341\n4123"} {
		full := parse(t, "grid:\n"+text)
		values, unique := slices.Concat(full.Givens...), uniqueMasks(full, all)
		for mask, minimal := range unique {
			givens := make([]int, 16)
			for cell := range givens {
				if mask>>cell&1 == 1 {
					givens[cell], minimal = values[cell], minimal && !unique[mask&^(1<<cell)]
				}
			}
			if minimal {
				p := &sudoku.Puzzle{Size: 4, Box: full.Box, Givens: full.Grid(givens)}
				if r, n := rating(t, p), len(givenCells(p)); r.Level != explain.Easy || n < 4 || n > 6 {
					t.Fatalf("%+v, with %d givens:\n%v", r, n, p)
				}
			}
		}
	}
}

// uniqueMasks says of each set of cells whether it tells a grid from all others.
func uniqueMasks(full *sudoku.Puzzle, all []*sudoku.Puzzle) []bool {
	unique := slices.Repeat([]bool{true}, 1<<16)
	for _, other := range all {
		differing := 0
		for cell, value := range slices.Concat(other.Givens...) {
			if value != full.Givens[cell/4][cell%4] {
				differing |= 1 << cell
			}
		}
		for mask := range unique {
			unique[mask] = unique[mask] && (differing == 0 || mask&differing != 0)
		}
	}
	return unique
}

func TestMalformedOptions(t *testing.T) {
	for cause, o := range map[string]Options{
		"4 to 25":           {Size: 26},
		"unknown rule":      {Rules: []string{"kiler"}},
		"unknown symmetry":  {Symmetry: "spiral"},
		"unknown level":     {Difficulty: "fiendish"},
		"unknown technique": {Requires: "luck"},
		"not both":          {Clues: new(30), Blanks: new(51)},
		"cannot be -1":      {Blanks: new(-1)},
		"9x9 grids":         {Size: 6, Rules: []string{Samurai}},
		"single grid":       {Rules: []string{Samurai, Jigsaw}},
		"its own size":      {Size: 6, Template: parse(t, "size: 4")},
	} {
		_, err := drain(Sudoku(t.Context(), o))
		if _, refused := errors.AsType[*ImpossibleError](err); err == nil || refused || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want a usage error with %q", err, cause)
		}
	}
}
