package write_test

import (
	"bytes"
	"math/rand/v2"
	"testing"

	_ "github.com/clausal-sat/clausal/internal/kind/builtin" // spells the grids
	"github.com/clausal-sat/clausal/internal/read/reading"
	"github.com/clausal-sat/clausal/internal/write"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

func TestStencilWritesAsItsWriterDoes(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 0))
	for _, name := range write.Names {
		for range 20 {
			var got, want bytes.Buffer
			fast, _ := write.NewWriter(&got, name)
			plain, _ := write.NewWriter(&want, name)
			stencil, ok := write.NewStencil(fast)
			if isLink := name == "fpuzzles" || name == "sudokupad"; ok == isLink {
				t.Fatalf("%s has a stencil: %v", name, ok)
			} else if isLink {
				break
			}
			for number := 8; number < 13; number++ {
				writeBothWays(t, rng, number, stencil, fast, plain)
			}
			if got.String() != want.String() {
				t.Fatalf("%s: got\n%s\nwant\n%s", name, &got, &want)
			}
		}
	}
}

// writeBothWays writes a random result to plain, and to fast or its stencil.
func writeBothWays(t *testing.T, rng *rand.Rand, number int, stencil *write.Stencil, fast, plain write.Writer) {
	var givens, cells [81]byte
	for at := range cells {
		givens[at], cells[at] = byte(rng.IntN(10)), byte(1+rng.IntN(9))
	}
	r := write.Result{Number: number, Puzzle: reading.Classic(&givens), Status: []write.Status{write.Solved, write.Unsatisfiable, write.Failed}[rng.IntN(3)]}
	var err error
	switch r.Status {
	case write.Solved:
		r.Solution = &sudoku.Solution{Puzzle: reading.Classic(&givens), Grid: reading.Classic(&cells).Givens}
		_, err = stencil.Write(stencil.Append(nil, number, &cells))
	case write.Unsatisfiable:
		_, err = stencil.Write(stencil.Append(nil, number, nil))
	default:
		err = fast.Write(r)
	}
	if err != nil || plain.Write(r) != nil {
		t.Fatalf("cannot write %+v", r)
	}
}
