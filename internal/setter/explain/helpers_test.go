package explain

import (
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/internal/dev/testenv"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/search"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
	"github.com/clausal-sat/clausal/puzzles/cryptarithm"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// parse reads 81 characters, or else a cryptarithm.
func parse(text string) puzzles.Puzzle {
	if strings.Contains(text, "=") {
		return must(cryptarithm.Parse(text, cryptarithm.Options{}))
	}
	p := must(sudoku.New(9))
	for i, c := range text[:81] {
		p.Givens[i/9][i%9] = max(0, int(c-'0'))
	}
	return p
}

// corpus returns every nth line of a collection.
func corpus(t *testing.T, name string, n int) (lines []string) {
	for chunk := range slices.Chunk(strings.Split(strings.TrimSpace(string(must(os.ReadFile(testenv.Data(t, name))))), "\n"), n) {
		lines = append(lines, chunk[0])
	}
	return lines
}

func solve(t *testing.T, m *model.Model, seed uint64) model.Assignment {
	return must(engine.Solve(t.Context(), search.Engine{Seed: seed}, engine.Query{Model: m}))
}

// explained checks that the steps of a proper puzzle agree with its solution and
// fill every open cell once, and returns them.
func explained(t *testing.T, m *model.Model) (steps []Step) {
	t.Helper()
	solution, placed := solve(t, m, 0), must(newBoard(t.Context(), m)).placed
	for step, err := range Steps(t.Context(), m) {
		if err != nil {
			t.Fatalf("after %d steps: %v", len(steps), err)
		}
		for _, c := range step.Place {
			if solution[c.Var] != c.Value && !m.IsHelper(c.Var) || placed[c.Var] {
				t.Fatalf("wrong or repeated placement %v in %v", c, step)
			}
			placed[c.Var] = true
		}
		for _, c := range step.Eliminate {
			if solution[c.Var] == c.Value && !m.IsHelper(c.Var) {
				t.Fatalf("true value %v removed by %v", c, step)
			}
		}
		if len(step.Cells) == 0 || len(step.Place)+len(step.Eliminate) == 0 || !strings.HasSuffix(step.Text, ".") || strings.Contains(step.String(), "%!") {
			t.Fatalf("badly described: %v, on %v", step, step.Cells)
		}
		steps = append(steps, step)
	}
	for v, done := range placed {
		if !done && !m.IsHelper(model.Var(v)) {
			t.Fatalf("%s is never placed", m.Name(model.Var(v)))
		}
	}
	return steps
}

// randomVariant makes a proper puzzle with these rules. A mark draws clues on a
// solved grid, and then givens are added until there is no other solution.
func randomVariant(t *testing.T, seed uint64, size int, rules []string, mark func(*rand.Rand, [][]int) []sudoku.Clue) *sudoku.Puzzle {
	p, r := must(sudoku.New(size)), rand.New(rand.NewPCG(seed, 1))
	p.Rules = rules
	grid := p.Grid(solve(t, must(p.Model()), seed+1))
	if mark != nil {
		p.Clues = mark(r, grid)
	}
	for _, i := range r.Perm(size * size) {
		if must(engine.Count(t.Context(), search.Engine{}, engine.Query{Model: must(p.Model()), Limit: 2})) == 1 {
			break
		}
		p.Givens[i/size][i%size] = grid[i/size][i%size]
	}
	return p
}

// cages covers a grid with cages of up to four cells.
func cages(r *rand.Rand, grid [][]int) (clues []sudoku.Clue) {
	n, taken := len(grid), map[sudoku.Cell]bool{}
	for i := range n * n {
		cage, used := sudoku.Clue{Key: "cage"}, map[int]bool{}
		for at := (sudoku.Cell{Row: i/n + 1, Column: i%n + 1}); len(cage.Cells) < 4; {
			if max(at.Row, at.Column) > n || taken[at] || used[grid[at.Row-1][at.Column-1]] {
				break
			}
			value, down := grid[at.Row-1][at.Column-1], r.IntN(2)
			taken[at], used[value] = true, true
			cage.Cells, cage.Number = append(cage.Cells, at), cage.Number+value
			at = sudoku.Cell{Row: at.Row + down, Column: at.Column + 1 - down}
		}
		if cage.Cells != nil {
			clues = append(clues, cage)
		}
	}
	return clues
}

// sandwiches gives the sum of each row. The model states it with helper variables.
func sandwiches(_ *rand.Rand, grid [][]int) (clues []sudoku.Clue) {
	for i, row := range grid {
		clue := sudoku.Clue{Key: "sandwich", Cells: []sudoku.Cell{{Row: i + 1}}}
		a, b := slices.Index(row, 1), slices.Index(row, len(row))
		for _, value := range row[min(a, b)+1 : max(a, b)] {
			clue.Number += value
		}
		clues = append(clues, clue)
	}
	return clues
}

// lines draws thermometers, arrows and parity marks where a row allows them.
func lines(r *rand.Rand, grid [][]int) (clues []sudoku.Clue) {
	for i, row := range grid {
		for j := range len(row) - 2 {
			three := []sudoku.Cell{{Row: i + 1, Column: j + 1}, {Row: i + 1, Column: j + 2}, {Row: i + 1, Column: j + 3}}
			switch {
			case slices.IsSorted(row[j : j+3]):
				clues = append(clues, sudoku.Clue{Key: "thermo", Cells: three})
			case row[j] == row[j+1]+row[j+2]:
				clues = append(clues, sudoku.Clue{Key: "arrow", Cells: three, Circle: 1})
			case row[j]%2 == 0 && r.IntN(4) == 0:
				clues = append(clues, sudoku.Clue{Key: "even", Cells: three[:1]})
			}
		}
	}
	return clues
}
