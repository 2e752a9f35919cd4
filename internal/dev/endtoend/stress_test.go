package endtoend

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal"
	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/dev/modeltest"
	"github.com/clausal-sat/clausal/internal/dev/testenv"
	"github.com/clausal-sat/clausal/puzzles"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
	"github.com/clausal-sat/clausal/solver"
)

var stressSeeds = flag.Uint64("stress", 60, "the number of random puzzles in TestStress")

// TestStress sends random puzzles of every kind through every encoding and
// engine, and through a DIMACS file and back.
func TestStress(t *testing.T) {
	for _, name := range []string{"gini", "minisat"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var s solver.Solver = solver.Gini{}
			limit := 300
			if name != "gini" {
				testenv.Program(t, name)
				s, limit = must(solver.Named(name)), 2 // it is started once for each solution
			}
			solvable := uint64(0)
			for seed := range *stressSeeds {
				if stress(t, seed, s, limit) {
					solvable++
				}
			}
			if solvable < *stressSeeds/4 || solvable == *stressSeeds {
				t.Errorf("%d of %d puzzles had a solution, so one verdict was hardly tested", solvable, *stressSeeds)
			}
		})
	}
}

func stress(t *testing.T, seed uint64, s solver.Solver, limit int) (solvable bool) {
	random := rand.New(rand.NewPCG(seed, 0))
	text := []func(*rand.Rand) string{randomClassic, randomVariant, randomVariant, randomCryptarithm, randomQueens}[seed%5](random)
	p, err := clausal.Parse(text)
	if err != nil {
		t.Fatalf("seed %d: %v in\n%s", seed, err, text)
	}
	m := must(p.Model())
	want := must(modeltest.Keys(m, clausal.Solutions(t.Context(), m, clausal.Options{Engine: "native", Limit: limit})))
	for _, encoding := range encode.Encodings() {
		options := encode.Options{
			Encoding:   encoding,
			AtMostOne:  pick(random, append(encode.AtMostOnes(), "")...),
			Arithmetic: pick(random, append(encode.Arithmetics(), "")...),
		}
		got, err := modeltest.Keys(m, clausal.Solutions(t.Context(), m, clausal.Options{Solver: s, Encode: options, Limit: limit}))
		if err != nil || len(got) != len(want) || len(got) < limit && !slices.Equal(got, want) {
			t.Fatalf("seed %d, %+v: %d solutions (%v), but the native engine has %d, for\n%s", seed, options, len(got), err, len(want), text)
		}
		if solution, err := throughDIMACS(t, p, options, s); (solution != nil) != (len(want) > 0) || solution != nil && err != nil {
			t.Fatalf("seed %d, %+v: decoded %v, %v, for\n%s", seed, options, solution, err, text)
		}
	}
	return len(want) > 0
}

func throughDIMACS(t *testing.T, p puzzles.Puzzle, options encode.Options, s solver.Solver) (puzzles.Solution, error) {
	var dimacs bytes.Buffer
	options.Describe = true
	if err := must(clausal.Compile(t.Context(), p, options)).WriteDIMACS(&dimacs); err != nil {
		t.Fatal(err)
	}
	file := must(cnf.ReadDIMACS("", &dimacs))
	again, solution, err := clausal.Decode(t.Context(), file, must(s.Load(file.Formula).Solve(t.Context())).Answer)
	if again == nil || again.String() != p.String() || len(file.Warnings) > 0 {
		t.Fatalf("%v, %v: the file does not give back\n%s", err, file.Warnings, p)
	}
	return solution, err
}

func pick[T any](random *rand.Rand, options ...T) T { return options[random.IntN(len(options))] }

func randomClassic(random *rand.Rand) string {
	n := pick(random, 4, 5, 6, 8, 9)
	givens := randomGivens(random, n, n*n*(40+random.IntN(25))/100)
	givens[random.IntN(n)][random.IntN(n)] = random.IntN(n + 1)
	return must(sudoku.FromGrid(givens)).String()
}

func randomVariant(random *rand.Rand) string {
	n := pick(random, 4, 6)
	text := must(sudoku.FromGrid(randomGivens(random, n, n*n-n))).String() + "\n"
	if random.IntN(4) == 0 {
		text += "rules: " + pick(random, "diagonal-up", "anti-king", "anti-knight", "disjoint-groups", "all-black-dots", "all-xv") + "\n"
	}
	for range 1 + random.IntN(2) {
		r, c := 1+random.IntN(n-1), 1+random.IntN(n-1)
		path := []string{fmt.Sprintf("r%dc%d", r, c), fmt.Sprintf("r%dc%d", r, c+1), fmt.Sprintf("r%dc%d", r+1, c+1), fmt.Sprintf("r%dc%d", r+1, c)}
		cells := func(count int) string { return strings.Join(path[:count], " ") }
		text += pick(random,
			fmt.Sprintf("%s: %d %s", pick(random, "cage", "sum"), n+random.IntN(n+2), cells(3)),
			pick(random, "thermo", "arrow", "whisper", "renban", "palindrome", "between", "distinct", "region-sum")+": "+cells(3),
			pick(random, "white-dot", "black-dot", "v", "less", "odd", "row-indexer", "column-indexer")+": "+cells(2),
			fmt.Sprintf("quad: %s = %d %d", cells(4), r, c),
			fmt.Sprintf("sandwich: %d r%d", pick(random, 0, 2, 3, 5), r),
			fmt.Sprintf("skyscraper: %d r0c%d", 1+random.IntN(3), c),
			fmt.Sprintf("x-sum: %d r%dc0", 1+random.IntN(2*n), r),
		) + "\n"
	}
	return text
}

func randomCryptarithm(random *rand.Rand) string {
	word := func(longest int) (text string) {
		for range 1 + random.IntN(longest) {
			text += pick(random, "A", "B", "C", "D")
		}
		return text
	}
	return strings.Join([]string{word(2), pick(random, "+", "+", "-", "*", "/", "%"), word(2), pick(random, "=", "=", "<"), word(3)}, " ")
}

func randomQueens(random *rand.Rand) string { return fmt.Sprint("queens ", 1+random.IntN(8)) }
