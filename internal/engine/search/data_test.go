package search_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/internal/dev/testenv"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/search"
	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/puzzles"
)

func readData(t *testing.T, name string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("the collections are searched on one core, and take minutes under the race detector")
	}
	text, err := os.ReadFile(testenv.Data(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func readPuzzles(t *testing.T, name, text string) (all []puzzles.Puzzle) {
	t.Helper()
	for item := range read.Items(name, strings.NewReader(text), read.Options{}) {
		if item.Err != nil {
			t.Fatal(item.Err)
		}
		all = append(all, item.Puzzle)
	}
	if len(all) == 0 {
		t.Fatalf("%s has no puzzle", name)
	}
	return all
}

// rows returns the fields of each line of a file.
func rows(t *testing.T, name string) (all [][]string) {
	t.Helper()
	for line := range strings.Lines(readData(t, name)) {
		all = append(all, strings.Split(strings.TrimSpace(line), "\t"))
	}
	return all
}

// checkVerdict holds the agreed count against a collection's word for it.
func checkVerdict(t *testing.T, p puzzles.Puzzle, verdict, satSolver string) {
	t.Helper()
	if got := []string{"none", "unique", "several"}[agreedCount(t, p, 2, satSolver)]; got != verdict {
		t.Errorf("the engines say %s, want %s\n%v", got, verdict, p)
	}
}

// To keep the test short, gini takes only every fifth of the hardest, and cdcl the others.
func TestEnginesAgreeOnClassicPuzzles(t *testing.T) {
	for name, giniEvery := range map[string]int{"17-clue.txt": 1, "top1465.txt": 1, "rated.tsv": 1, "hardest.txt": 5} {
		for i, row := range rows(t, "classic/"+name) {
			satSolver := "cdcl"
			if i%giniEvery == 0 {
				satSolver = "gini"
			}
			checkVerdict(t, readPuzzles(t, name, row[0])[0], "unique", satSolver)
		}
	}
	for _, row := range rows(t, "course/grids.tsv") {
		checkVerdict(t, readPuzzles(t, "grids", row[0])[0], row[1], "gini")
	}
}

func TestEnginesAgreeOnLargeGrids(t *testing.T) {
	files := map[string][]puzzles.Puzzle{}
	for _, row := range rows(t, "large/expected.tsv") {
		name := row[0]
		if files[name] == nil {
			files[name] = readPuzzles(t, name, readData(t, "large/"+name))
		}
		checkVerdict(t, files[name][number(t, row[1])-1], row[2], "gini")
	}
}

// slow reports whether the puzzle may take gini seconds, going by the
// number of conflicts that the search meets.
func slow(t *testing.T, p puzzles.Puzzle) bool {
	t.Helper()
	m, err := p.Model()
	if err != nil {
		t.Fatal(err)
	}
	_, err = search.Engine{MaxConflicts: 15_000}.Count(t.Context(), engine.Query{Model: m, Limit: 2})
	return errors.Is(err, search.ErrGaveUp)
}

// To keep the test short, the slowest puzzles go to cdcl, and the others to gini.
func TestEnginesAgreeOnVariants(t *testing.T) {
	const mostSlow = 8
	slowOnes := 0
	paths, _ := filepath.Glob(filepath.Join(testenv.Data(t, "variants"), "*.puzzle"))
	for _, path := range paths {
		name := "variants/" + strings.TrimSuffix(filepath.Base(path), ".puzzle")
		answers := rows(t, name+".answers")
		for i, p := range readPuzzles(t, path, readData(t, name+".puzzle")) {
			satSolver := "gini"
			if slow(t, p) {
				satSolver = "cdcl"
				slowOnes++
				t.Logf("puzzle %d of %s is too slow for gini", i+1, name)
			}
			checkVerdict(t, p, answers[i][0], satSolver)
		}
	}
	if slowOnes > mostSlow {
		t.Errorf("%d puzzles are slow, want at most %d", slowOnes, mostSlow)
	}
	for _, row := range slices.Concat(rows(t, "links/f-puzzles.tsv"), rows(t, "links/rare-rules.tsv")) {
		checkVerdict(t, readPuzzles(t, "link", row[0])[0], "unique", "gini")
	}
}

func TestEnginesAgreeOnCounts(t *testing.T) {
	for _, name := range []string{"classic/counts.tsv", "cryptarithms/sums.tsv", "cryptarithms/operators.tsv"} {
		for _, row := range rows(t, name) {
			want := number(t, row[1])
			if got := agreedCount(t, readPuzzles(t, name, row[0])[0], want+1, "gini"); got != want {
				t.Errorf("the engines count %d, want %d: %s", got, want, row[0])
			}
		}
	}
}

func number(t *testing.T, text string) int {
	t.Helper()
	n, err := strconv.Atoi(text)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

// Without weights on values, the hardest of these does not fit the budget.
func TestHardVariantsStayWithinABudget(t *testing.T) {
	const name, budget = "variants/mixed.puzzle", 200_000
	for i, p := range readPuzzles(t, name, readData(t, name)) {
		m, err := p.Model()
		if err == nil {
			_, err = search.Engine{MaxConflicts: budget}.Count(t.Context(), engine.Query{Model: m, Limit: 2})
		}
		if err != nil {
			t.Errorf("puzzle %d: %v", i+1, err)
		}
	}
}
