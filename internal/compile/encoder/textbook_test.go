package encoder_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/dev/modeltest"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// lastCellGiven encodes a grid whose one given is size-1 in its last cell.
func lastCellGiven(t *testing.T, size int, encoding encode.Encoding) *encode.Result {
	p, err := sudoku.New(size)
	if err != nil {
		t.Fatal(err)
	}
	p.Givens[size-1][size-1] = size - 1
	m, err := p.Model()
	if err != nil {
		t.Fatal(err)
	}
	result, err := encode.Encode(t.Context(), m, encode.Options{Encoding: encoding})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestTextbookCountsMatchTheLiterature(t *testing.T) {
	for size, counts := range map[int][]int{9: {8829, 11745, 11988}, 16: {92416, 123136, 123904}, 25: {563125, 750625, 752500}} {
		for i, encoding := range []encode.Encoding{encode.Minimal, encode.Efficient, encode.Extended} {
			f := lastCellGiven(t, size, encoding).Formula
			if f.NumVars() != size*size*size || f.NumClauses() != counts[i]+1 {
				t.Errorf("%s at %d: %d variables and %d clauses", encoding, size, f.NumVars(), f.NumClauses())
			}
		}
	}
}

func TestTextbookNumbering(t *testing.T) {
	result := lastCellGiven(t, 9, encode.Extended)
	for i := range 9 {
		for j := range 9 {
			for n := 1; n <= 9; n++ {
				if got, want := result.Meaning(cnf.Var(81*i+9*j+n)), fmt.Sprintf("r%dc%d=%d", i+1, j+1, n); got != want {
					t.Fatalf("got %s, want %s", got, want)
				}
			}
		}
	}
	last := result.Formula.NumClauses() - 1
	if clause, origin := result.Formula.Clause(last), result.OriginOf(last); !slices.Equal(clause, cnf.Clause{728}) || origin.Name != "r9c9=8" {
		t.Errorf("the given is %v, from %q", clause, origin.Name)
	}
}

func TestEveryClauseKnowsItsRuleAndEveryVariableItsMeaning(t *testing.T) {
	for seed := range uint64(300) {
		m := modeltest.Random(seed)
		result, err := encode.Encode(t.Context(), m, encode.Options{Describe: true})
		if err != nil {
			t.Fatal(err)
		}
		next := 0
		for origin := range result.Origins() {
			if origin.First != next || result.OriginOf(origin.End-1).Name != origin.Name {
				t.Fatalf("seed %d: %+v does not follow clause %d", seed, origin, next)
			}
			next = origin.End
		}
		if next != result.Formula.NumClauses() {
			t.Fatalf("seed %d: the origins end at clause %d", seed, next)
		}
		for v, block := range result.Map {
			for value := range block.Values.Values() {
				if want := fmt.Sprintf("%s=%d", m.Name(model.Var(v)), value); block.First != 0 && result.Meaning(block.Lit(value).Var()) != want {
					t.Fatalf("seed %d: %s is lost", seed, want)
				}
			}
		}
	}
}
