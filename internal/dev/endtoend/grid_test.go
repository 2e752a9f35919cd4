package endtoend

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/dev/testenv"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
	"github.com/clausal-sat/clausal/solver"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// fits reports whether no other cell of its row, column or box has the cell's value.
func fits(grid [][]int, r, c int) bool {
	box := sudoku.DefaultBox(len(grid))
	for i := range grid {
		for _, other := range [][2]int{{r, i}, {i, c}, {r - r%box.Rows + i/box.Columns, c - c%box.Columns + i%box.Columns}} {
			if other != [2]int{r, c} && grid[other[0]][other[1]] == grid[r][c] {
				return false
			}
		}
	}
	return true
}

// naiveCount tries every value in every blank, in reading order.
func naiveCount(grid [][]int, cell int) (count int) {
	n := len(grid)
	if cell == n*n {
		return 1
	}
	r, c := cell/n, cell%n
	given := grid[r][c]
	for value := 1; value <= n; value++ {
		grid[r][c] = value
		if (given == 0 || given == value) && fits(grid, r, c) {
			count += naiveCount(grid, cell+1)
		}
	}
	grid[r][c] = given
	return count
}

func solves(solution, givens [][]int) bool {
	for r, row := range solution {
		for c, value := range row {
			if value < 1 || value > len(givens) || !fits(solution, r, c) || givens[r][c] != 0 && givens[r][c] != value {
				return false
			}
		}
	}
	return len(solution) == len(givens)
}

// randomGivens blanks part of a relabelled full grid.
func randomGivens(random *rand.Rand, n, blanks int) [][]int {
	box, labels := sudoku.DefaultBox(n), random.Perm(n)
	grid := make([][]int, n)
	for r := range grid {
		for c := range n {
			grid[r] = append(grid[r], 1+labels[(r%box.Rows*box.Columns+r/box.Rows+c)%n])
		}
	}
	for _, cell := range random.Perm(n * n)[:blanks] {
		grid[cell/n][cell%n] = 0
	}
	return grid
}

func TestRandomGridsAgainstANaiveSolver(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for i := range 400 {
		shape := [][2]int{{4, 12}, {6, 22}, {8, 32}, {9, 40}, {12, 50}}[i%5]
		givens := randomGivens(random, shape[0], shape[1])
		if n := shape[0]; i%3 == 0 {
			givens[random.IntN(n)][random.IntN(n)] = 1 + random.IntN(n) // a typo
		}
		want := naiveCount(givens, 0)
		options := clausal.Options{Encode: encode.Options{Encoding: encode.Encodings()[i%4], AtMostOne: encode.AtMostOnes()[i/5%5]}}
		if got := must(clausal.Count(t.Context(), must(must(sudoku.FromGrid(givens)).Model()), options)); got != want {
			t.Fatalf("%v, %+v: %d solutions, want %d", givens, options, got, want)
		}
		solved := must(clausal.SolveGrid(givens))
		if allZero := slices.Max(slices.Concat(solved...)) == 0; allZero != (want == 0) || !allZero && !solves(solved, givens) {
			t.Fatalf("%v has %d solutions, and gave %v", givens, want, solved)
		}
	}
}

func TestEverySizeSolves(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 0))
	for n := sudoku.MinSize; n <= sudoku.MaxSize; n++ {
		givens := randomGivens(random, n, 3*n)
		if solved := must(clausal.SolveGrid(givens)); !solves(solved, givens) {
			t.Errorf("a wrong %dx%d", n, n)
		}
	}
}

func TestAMalformedGridIsAnError(t *testing.T) {
	row := []int{0, 0, 0, 0}
	for _, grid := range [][][]int{nil, {{1}}, {row, row, row, {0}}, {row, row, row, {5, 0, 0, 0}}, {row, row, row, {-1, 0, 0, 0}}, make([][]int, 65)} {
		if _, err := clausal.SolveGrid(grid); err == nil {
			t.Errorf("%v was accepted", grid)
		}
	}
}

func TestTheEmpty4x4Has288Solutions(t *testing.T) {
	m := must(must(sudoku.New(4)).Model())
	for name, binary := range map[string]string{"gini": "", "minisat": "minisat", "cadical": "cadical", "picosat": "picosat", "cryptominisat": "cryptominisat5"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var options clausal.Options
			if binary != "" {
				testenv.Program(t, binary)
				options.Solver = must(solver.Named(name))
			}
			for _, options.Encode.Encoding = range encode.Encodings() {
				if got := must(clausal.Count(t.Context(), m, options)); got != 288 {
					t.Errorf("%s: %d", options.Encode.Encoding, got)
				}
			}
		})
	}
	if got := must(clausal.Count(t.Context(), m, clausal.Options{Engine: "native"})); got != 288 {
		t.Errorf("native: %d", got)
	}
	if _, err := clausal.Count(t.Context(), m, clausal.Options{Engine: "minisat2"}); err == nil {
		t.Error("an unknown engine is not refused")
	}
}

func TestPublishedGrids(t *testing.T) {
	for name, want := range map[string]int{
		"classic/17-clue.txt": 10000, "classic/top1465.txt": 1465, "classic/hardest.txt": 5000, "classic/rated.tsv": 1000,
		"large/16x16.txt": 30, "large/25x25.txt": 2, "large/25x25-45.txt": 20, "large/36x36.txt": 1, "large/49x49.txt": 1,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			count := 0
			for p, err := range clausal.Read(name, strings.NewReader(string(must(os.ReadFile(testenv.Data(t, name)))))) {
				givens := must(p, err).(*sudoku.Puzzle).Givens
				count++
				if !solves(must(clausal.SolveGrid(givens)), givens) {
					t.Fatalf("puzzle %d is wrong", count)
				}
			}
			if count != want {
				t.Errorf("%d puzzles, want %d", count, want)
			}
		})
	}
}

func TestPublishedCounts(t *testing.T) {
	table := string(must(os.ReadFile(testenv.Data(t, "classic/counts.tsv")))) + string(must(os.ReadFile(testenv.Data(t, "course/grids.tsv"))))
	for line := range strings.Lines(table) {
		puzzle, want, _ := strings.Cut(strings.TrimSpace(line), "\t")
		var options clausal.Options
		if verdict := slices.Index([]string{"none", "unique", "several"}, want); verdict >= 0 {
			want, options.Limit = strconv.Itoa(verdict), 2
		}
		if got := fmt.Sprint(must(clausal.Count(t.Context(), must(must(clausal.Parse(puzzle)).Model()), options))); got != want {
			t.Errorf("%s: %s solutions, want %s", puzzle, got, want)
		}
	}
}
