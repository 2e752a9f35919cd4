package generate

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/dev/testenv"
	"github.com/clausal-sat/clausal/internal/engine/sat"
	"github.com/clausal-sat/clausal/solver"
)

func TestQqwingConfirmsUniqueness(t *testing.T) {
	qqwing := exec.Command(testenv.Program(t, "qqwing"), "--solve", "--count-solutions", "--nosolution")
	const count = 100
	var lines strings.Builder
	for _, p := range grids(t, Options{Batch: Batch{Count: count}}) {
		for _, value := range slices.Concat(p.Givens...) {
			fmt.Fprint(&lines, value)
		}
		lines.WriteString("\n")
	}
	qqwing.Stdin = strings.NewReader(lines.String())
	out, err := qqwing.Output()
	if got := strings.Count(string(out), "The solution to the puzzle is unique."); err != nil || got != count {
		t.Errorf("qqwing confirmed %d of %d (%v):\n%s", got, count, err, out)
	}
}

func TestMinisatConfirmsUniqueness(t *testing.T) {
	testenv.Program(t, "minisat")
	minisat, err := solver.Named("minisat")
	if err != nil {
		t.Fatal(err)
	}
	// The extended encoding has no presolve, so it shares nothing with the generator.
	e := sat.Engine{Solver: minisat, Options: encode.Options{Encoding: encode.Extended}}
	for _, o := range []Options{{Batch: Batch{Count: 10}}, {Size: 16}, {Rules: []string{Killer}}, {Rules: []string{Jigsaw}}, {Rules: []string{Samurai}}} {
		made, err := drain(Sudoku(t.Context(), o))
		if err != nil {
			t.Fatal(err)
		}
		for _, m := range made {
			confirm(t, e, m)
		}
	}
}
