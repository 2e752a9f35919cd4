package runs

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/internal/batch"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/classic"
	"github.com/clausal-sat/clausal/internal/engine/kernel"
	"github.com/clausal-sat/clausal/internal/engine/sat"
	"github.com/clausal-sat/clausal/internal/engine/search"
	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/internal/write"
)

// classicLines returns grids with no, one and many solutions, a line each.
func classicLines(n int) string {
	rng := rand.New(rand.NewPCG(1, 0))
	var s kernel.Solver
	var text []byte
	for i := range n {
		var g kernel.Grid
		for at, digit := range rng.Perm(9) {
			g[9*at+at] = byte(digit + 1)
		}
		g, _, _ = s.Solve(context.Background(), &g)
		for _, at := range rng.Perm(81)[:30+rng.IntN(24)] {
			g[at] = 0
		}
		if i%3 == 0 {
			g[rng.IntN(81)] = byte(1 + rng.IntN(9))
		}
		if g[0] == g[1] || g[0] == g[9] { // such a line may be a map of regions, and is in no run
			g[0] = 0
		}
		for _, value := range g {
			text = append(text, '0'+value)
		}
		text = append(text, '\n')
	}
	return string(text)
}

func appendCountLine(text []byte, number, count int) []byte {
	text = append(strconv.AppendInt(text, int64(number), 10), ':')
	return append(strconv.AppendInt(text, int64(count), 10), '\n')
}

// answerAll answers a text of plain lines, and writes "slow" for a long search.
func answerAll(t *testing.T, c *Runner, workers int, text string) {
	t.Helper()
	jobs := func(yield func(Job) bool) {
		first := 1
		for item := range read.Items("lines", strings.NewReader(text), read.Options{Runs: true}) {
			j := Job{Run: item.Run, First: first, Wrote: func(bool) {}}
			first += item.Len()
			if !yield(j) {
				return
			}
		}
	}
	err := batch.Run(t.Context(), batch.Options{Workers: workers}, jobs, func(ctx context.Context, task *batch.Task, j Job) {
		j.Slow = func(item read.Item, number int) {
			task.InOrder(func() error { _, err := fmt.Fprintf(c.out, "%d:slow %v\n", number, item.At); return err })
		}
		c.Answer(ctx, task, j)
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestKernelCountsAsTheOtherEnginesDo(t *testing.T) {
	const limit = 12
	text := classicLines(150)
	var want []byte
	for item := range read.Items("lines", strings.NewReader(text), read.Options{}) {
		m, err := item.Puzzle.Model()
		own := classic.Engine(item.Puzzle)
		if err != nil || own == nil {
			t.Fatalf("%v: %v, %v", item.At, err, own)
		}
		counts := map[int]bool{}
		// Hiding Count makes the kernel enumerate, with each solution checked.
		for i, e := range []engine.Engine{sat.Engine{}, search.Engine{}, own, struct{ engine.Engine }{own}} {
			count, err := engine.Count(t.Context(), e, engine.Query{Model: m, Limit: limit})
			counts[count] = true
			if err != nil || len(counts) > 1 {
				t.Fatalf("%v: engine %d makes the counts %v, %v", item.At, i, counts, err)
			} else if i == 0 {
				want = appendCountLine(want, item.At.Line, count)
			}
		}
	}
	var got bytes.Buffer
	answerAll(t, Counting(limit, appendCountLine, &got), 2, text)
	if got.String() != string(want) {
		t.Errorf("as a run:\n%s\nwant\n%s", &got, want)
	}
}

func TestRunsKeepTheirOrderRoundSlowPuzzles(t *testing.T) {
	clash, empty := "1.1"+strings.Repeat(".", 78)+"\n", strings.Repeat(".", 81)+"\n"
	var text, want strings.Builder
	for line := 1; line <= 3000; line++ {
		if line%511 <= 2 {
			text.WriteString(empty)
			fmt.Fprintf(&want, "%d:slow lines:%d:1\n", line, line)
		} else {
			text.WriteString(clash)
			fmt.Fprintf(&want, "%d:0\n", line)
		}
	}
	var got strings.Builder
	answerAll(t, Counting(0, appendCountLine, &got), 4, text.String())
	if got.String() != want.String() {
		t.Errorf("got\n%s", &got)
	}
}

// A run of 512 puzzles costs a few allocations, and a puzzle none.
func TestNoAllocationForAPuzzle(t *testing.T) {
	const puzzles = 8192
	text := strings.Repeat(classicLines(puzzles/8), 8)
	answerers := map[string]*Runner{"count": Counting(2, appendCountLine, io.Discard)}
	for _, name := range write.Names {
		w, _ := write.NewWriter(io.Discard, name)
		if stencil, ok := write.NewStencil(w); ok {
			answerers[name] = Solving(stencil)
		}
	}
	for name, c := range answerers {
		if allocs := testing.AllocsPerRun(1, func() { answerAll(t, c, 1, text) }); allocs > puzzles/20 {
			t.Errorf("%s: %v allocations for %d puzzles", name, allocs, puzzles)
		}
	}
}

func TestThePuzzlesBeforeFromAreLeftToTheCaller(t *testing.T) {
	var got bytes.Buffer
	answerAll(t, Counting(2, appendCountLine, &got).From(515), 2, classicLines(520))
	for i, line := range strings.Split(strings.TrimSpace(got.String()), "\n") {
		if !strings.HasPrefix(line, fmt.Sprint(i+1, ":")) || strings.Contains(line, "slow") != (i+1 < 515) {
			t.Fatalf("line %d is %q", i+1, line)
		}
	}
}
