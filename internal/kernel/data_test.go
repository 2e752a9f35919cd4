package kernel

import (
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/internal/testenv"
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
		var g Grid
		for at := range g {
			if line[at] != '.' {
				g[at] = line[at] - '0'
			}
		}
		puzzles, notes = append(puzzles, g), append(notes, strings.TrimSpace(line[len(g):]))
	}
	return puzzles, notes
}

func TestProperCollectionsHaveOneSolution(t *testing.T) {
	var s Solver
	for _, name := range []string{"17-clue.txt", "top1465.txt", "hardest.txt", "rated.tsv"} {
		puzzles, _ := readCollection(t, name)
		for i := range puzzles {
			solution, _, _ := s.Solve(t.Context(), &puzzles[i])
			count, _ := s.Count(t.Context(), &puzzles[i], 2)
			if count != 1 || !Check(&puzzles[i], &solution) {
				t.Fatalf("%s:%d: %d solutions, first %v", name, i+1, count, solution)
			}
		}
	}
}

func TestKnownCounts(t *testing.T) {
	var s Solver
	puzzles, counts := readCollection(t, "counts.tsv")
	for i, want := range counts {
		if got, _ := s.Count(t.Context(), &puzzles[i], NoLimit); strconv.Itoa(got) != want {
			t.Errorf("counts.tsv:%d: %d solutions, want %s", i+1, got, want)
		}
	}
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
