package kernel

import (
	"errors"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/internal/dev/testenv"
)

// readCollection returns the puzzles of a classic collection, and the second
// column of each line if there is one.
func readCollection(t testing.TB, name string) (puzzles []Grid, notes []string) {
	t.Helper()
	text, err := os.ReadFile(testenv.Data(t, "classic/"+name))
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		puzzles, notes = append(puzzles, parseGrid(line)), append(notes, strings.TrimSpace(line[81:]))
	}
	return puzzles, notes
}

func TestProperCollectionsHaveOneSolution(t *testing.T) {
	eachKernel(t, func(t *testing.T, b *Batch) {
		for _, name := range []string{"17-clue.txt", "top1465.txt", "hardest.txt", "rated.tsv"} {
			puzzles, _ := readCollection(t, name)
			first, counted := make([]Result, len(puzzles)), make([]Result, len(puzzles))
			if err := errors.Join(b.Solve(t.Context(), puzzles, first), b.Count(t.Context(), puzzles, 2, counted)); err != nil {
				t.Fatal(err)
			}
			for i := range puzzles {
				if counted[i].Count != 1 || !Check(&puzzles[i], &first[i].Solution) {
					t.Fatalf("%s:%d: %d solutions, first %v", name, i+1, counted[i].Count, first[i].Solution)
				}
			}
		}
	})
}

func TestKnownCounts(t *testing.T) {
	puzzles, counts := readCollection(t, "counts.tsv")
	eachKernel(t, func(t *testing.T, b *Batch) {
		results := make([]Result, len(puzzles))
		if err := b.Count(t.Context(), puzzles, NoLimit, results); err != nil {
			t.Fatal(err)
		}
		for i, want := range counts {
			if got := results[i].Count; strconv.Itoa(got) != want {
				t.Errorf("counts.tsv:%d: %d solutions, want %s", i+1, got, want)
			}
		}
	})
}

// eachCollection runs a benchmark on each of the three usual sets, and reports
// the time for a puzzle.
func eachCollection(b *testing.B, run func(puzzles []Grid)) {
	for _, name := range []string{"17-clue", "top1465", "hardest"} {
		b.Run(name, func(b *testing.B) {
			puzzles, _ := readCollection(b, name+".txt")
			for b.Loop() {
				run(puzzles)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(puzzles)), "ns/puzzle")
		})
	}
}

func BenchmarkSolverCountToTwo(b *testing.B) {
	var s Solver
	eachCollection(b, func(puzzles []Grid) {
		for i := range puzzles {
			if count, _ := s.Count(b.Context(), &puzzles[i], 2); count != 1 {
				b.Fatal(count)
			}
		}
	})
}

func BenchmarkBatchCountToTwo(b *testing.B) {
	var batch Batch
	results := make([]Result, 10_000)
	eachCollection(b, func(puzzles []Grid) {
		if err := batch.Count(b.Context(), puzzles, 2, results); err != nil {
			b.Fatal(err)
		}
	})
}
