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
func checkVerdict(t *testing.T, p puzzles.Puzzle, verdict string, withGini bool) {
	t.Helper()
	if got := []string{"none", "unique", "several"}[agreedCount(t, p, 2, withGini)]; got != verdict {
		t.Errorf("the engines say %s, want %s\n%v", got, verdict, p)
	}
}

// The search and the kernel take every puzzle. To keep the test short, gini takes
// only every fifth of the hardest.
func TestEnginesAgreeOnClassicPuzzles(t *testing.T) {
	for name, giniEvery := range map[string]int{"17-clue.txt": 1, "top1465.txt": 1, "rated.tsv": 1, "hardest.txt": 5} {
		for i, row := range rows(t, "classic/"+name) {
			checkVerdict(t, readPuzzles(t, name, row[0])[0], "unique", i%giniEvery == 0)
		}
	}
	for _, row := range rows(t, "course/grids.tsv") {
		checkVerdict(t, readPuzzles(t, "grids", row[0])[0], row[1], true)
	}
}

func TestEnginesAgreeOnLargeGrids(t *testing.T) {
	files := map[string][]puzzles.Puzzle{}
	for _, row := range rows(t, "large/expected.tsv") {
		name := row[0]
		if files[name] == nil {
			files[name] = readPuzzles(t, name, readData(t, "large/"+name))
		}
		checkVerdict(t, files[name][number(t, row[1])-1], row[2], true)
	}
}

// slow reports whether the puzzle takes either engine seconds, going by the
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

// To keep the test short, it leaves out the few slowest puzzles.
func TestEnginesAgreeOnVariants(t *testing.T) {
	const mostLeftOut = 8
	leftOut := 0
	paths, _ := filepath.Glob(filepath.Join(testenv.Data(t, "variants"), "*.puzzle"))
	for _, path := range paths {
		name := "variants/" + strings.TrimSuffix(filepath.Base(path), ".puzzle")
		answers := rows(t, name+".answers")
		for i, p := range readPuzzles(t, path, readData(t, name+".puzzle")) {
			if slow(t, p) {
				leftOut++
			} else {
				checkVerdict(t, p, answers[i][0], true)
			}
		}
	}
	if leftOut > mostLeftOut {
		t.Errorf("%d puzzles are slow, want at most %d", leftOut, mostLeftOut)
	}
	t.Logf("%d puzzles were left out", leftOut)
	for _, row := range slices.Concat(rows(t, "links/f-puzzles.tsv"), rows(t, "links/rare-rules.tsv")) {
		checkVerdict(t, readPuzzles(t, "link", row[0])[0], "unique", true)
	}
}

func TestEnginesAgreeOnCounts(t *testing.T) {
	for _, name := range []string{"classic/counts.tsv", "cryptarithms/sums.tsv", "cryptarithms/operators.tsv"} {
		for _, row := range rows(t, name) {
			want := number(t, row[1])
			if got := agreedCount(t, readPuzzles(t, name, row[0])[0], want+1, true); got != want {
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
