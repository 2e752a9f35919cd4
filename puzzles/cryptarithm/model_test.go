package cryptarithm_test

import (
	"fmt"
	"math/big"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/dev/testenv"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/sat"
	"github.com/clausal-sat/clausal/internal/engine/search"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles/cryptarithm"
	"github.com/clausal-sat/clausal/solver"
)

func modelOf(t *testing.T, p *cryptarithm.Puzzle) *model.Model {
	t.Helper()
	m, err := p.Model()
	if err != nil {
		t.Fatalf("%.200s: %v", p, err)
	}
	return m
}

// solve returns every solution, in order.
func solve(t *testing.T, e engine.Engine, p *cryptarithm.Puzzle) []*cryptarithm.Solution {
	t.Helper()
	var solutions []*cryptarithm.Solution
	for values, err := range engine.Sorted(t.Context(), e, engine.Query{Model: modelOf(t, p)}) {
		if err != nil {
			t.Fatalf("%.200s: %v", p, err)
		}
		s, err := p.Solution(values)
		if err != nil {
			t.Fatalf("%.200s: %v", p, err)
		}
		solutions = append(solutions, s.(*cryptarithm.Solution))
	}
	return solutions
}

func TestCounts(t *testing.T) {
	for text, want := range map[string]int{
		money:                                1,
		money + "; leading zeros":            25,
		money + "; leading zeros; M = 1":     1,
		money + "; digits 1-9":               0,
		"HUIT + HUIT = SEIZE":                2,
		"HUIT + HUIT = SEIZE; leading zeros": 9,
		"A + B = A":                          9,
		"AA + BB = AA":                       0,
		"SALEM - PCEP = MAZE":                16,
		"ABCDEF + GHIJK = A":                 0,
		"1 + 1 = 10; base 2":                 1,
		"1 + 1 = 3":                          0,
		"A / 0 = A / 0":                      0,
		"(A / B) ^ 0 = 1":                    81,
		"7 / 2 * A = B":                      1,
		"(A - 5) % 2 = 1":                    2,
		"A / 2 % 2 = 0":                      3,
		"1 / (A - 5) < 0":                    5,
		"-A ^ 2 = 0 - 9":                     1,
	} {
		for _, e := range []engine.Engine{sat.Engine{}, search.Engine{}} {
			if got := len(solve(t, e, parse(t, text, cryptarithm.Options{}))); got != want {
				t.Errorf("%s, %T: got %d solutions, want %d", text, e, got, want)
			}
		}
	}
}

// lettered writes a number with a letter for each digit, from A for 0.
func lettered(n *big.Int) string {
	return strings.Map(func(digit rune) rune { return digit - '0' + 'A' }, n.String())
}

func TestLongWordsAreExact(t *testing.T) {
	for _, length := range []int{20, 35, 60, 400} {
		a, _ := new(big.Int).SetString(strings.Repeat("9081726354", 40)[:length], 10)
		b, _ := new(big.Int).SetString(strings.Repeat("7731908", 60)[:length], 10)
		results := map[string]*big.Int{"+": new(big.Int).Add(a, b)}
		if length <= 35 {
			results["*"] = new(big.Int).Mul(a, b)
		}
		for op, c := range results {
			text := fmt.Sprintf("%s %s %s = %s", lettered(a), op, lettered(b), lettered(c))
			got, want := solve(t, sat.Engine{}, parse(t, text, cryptarithm.Options{})), fmt.Sprint(a, " ", op, " ", b, " = ", c)
			if len(got) != 1 || got[0].String() != want {
				t.Errorf("%s: got %v, want %s", text, got, want)
			}
		}
	}
	// These two sides are equal in 64 bits whenever A is even.
	wraps := "A" + strings.Repeat("0", 63) + " + B = B"
	if got := solve(t, sat.Engine{}, parse(t, wraps, cryptarithm.Options{})); len(got) != 0 {
		t.Errorf("got %v", got)
	}
}

func TestACarryWiderThanADomainIsSplit(t *testing.T) {
	p := parse(t, strings.Repeat("AB + ", 999)+"AB = AB000; A < 3", cryptarithm.Options{})
	if got := len(solve(t, sat.Engine{}, p)); got != 18 {
		t.Errorf("got %d solutions, want 18", got)
	}
	if text := modelOf(t, p).String(); !strings.Contains(text, "carry1.digit2") {
		t.Errorf("no carry is split:\n%s", text)
	}
}

func TestColumnsAreNamedClues(t *testing.T) {
	want := []string{
		"S is not 0",
		"M is not 0",
		"column 1: D + E = Y + 10*carry1",
		"column 2: N + R + carry1 = E + 10*carry2",
		"column 3: E + O + carry2 = N + 10*carry3",
		"column 4: S + M + carry3 = O + 10*carry4",
		"column 5: carry4 = M",
		"M = 1",
	}
	for _, text := range []string{money, "MONEY = SEND + MORE"} {
		got := slices.Clone(modelOf(t, parse(t, text+"; M = 1", cryptarithm.Options{})).Clues())
		slices.Sort(got)
		if !slices.Equal(got, slices.Sorted(slices.Values(want))) {
			t.Errorf("%s: got %q", text, got)
		}
	}
}

func TestRemovingAColumnRemovesWhatItImplied(t *testing.T) {
	m := modelOf(t, parse(t, "AB + AB = AC", cryptarithm.Options{}))
	last := model.Clue(len(m.Clues()) - 1)
	// 2B = C + 10*carry has a C other than B for each B from 1 to 9. That leaves
	// seven digits for A, or eight when C is 0.
	if got, err := engine.Count(t.Context(), sat.Engine{}, engine.Query{Model: m.Without(last)}); got != 8*7+8 {
		t.Errorf("got %d solutions, %v", got, err)
	}
}

func TestTheFinalCheckTrustsNoModel(t *testing.T) {
	p := parse(t, "AB / C = D", cryptarithm.Options{})
	for want, values := range map[string]model.Assignment{
		"does not hold":  {1, 3, 2, 6},
		"a divisor is 0": {1, 2, 0, 6},
		"are both 2":     {1, 2, 2, 6},
		"starts a word":  {0, 6, 2, 3},
		"cannot be 12":   {2, 4, 12, 3},
		"for 4 letters":  {1},
	} {
		if _, err := p.Solution(values); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %s", values, err, want)
		}
	}
}

func TestStackedShowsTheCarries(t *testing.T) {
	for text, want := range map[string]string{
		money:                                  "  1   1 1\n    9 5 6 7\n+   1 0 8 5\n-----------\n  1 0 6 5 2",
		"A + A = 1B; B = 8; base 16":           "  1\n    c\n+   c\n-----\n  1 8",
		"A + 1 = 3":                            "  2\n+ 1\n---\n  3",
		"A * A = 49":                           "7 * 7 = 49",
		strings.Repeat("A + ", 11) + "A = 108": "   1 10\n         9\n" + strings.Repeat("+        9\n", 11) + "----------\n   1  0  8",
	} {
		if got := solve(t, sat.Engine{}, parse(t, text, cryptarithm.Options{}))[0].Stacked(); got != want {
			t.Errorf("%s: got\n%s\nwant\n%s", text, got, want)
		}
	}
}

func TestMinisatSolvesEveryArithmetic(t *testing.T) {
	testenv.Program(t, "minisat")
	minisat, err := solver.Named("minisat")
	if err != nil {
		t.Fatal(err)
	}
	for _, arithmetic := range encode.Arithmetics() {
		for _, encoding := range []encode.Encoding{encode.Extended, encode.Compact} {
			e := sat.Engine{Solver: minisat, Options: encode.Options{Encoding: encoding, Arithmetic: arithmetic}}
			got := fmt.Sprint(solve(t, e, parse(t, "HUIT + HUIT = SEIZE", cryptarithm.Options{})))
			if want := "[8253 + 8253 = 16506 9254 + 9254 = 18508]"; got != want {
				t.Errorf("%+v: got %s, want %s", e.Options, got, want)
			}
		}
	}
}

func TestBothCountsOfTheCollections(t *testing.T) {
	for _, name := range []string{"sums.tsv", "operators.tsv"} {
		data, err := os.ReadFile(testenv.Data(t, "cryptarithms/"+name))
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(data)) {
			fields := strings.Split(strings.TrimSpace(line), "\t")
			for i, want := range fields[1:] {
				p := parse(t, fields[0], cryptarithm.Options{LeadingZeros: i == 1})
				if got := strconv.Itoa(len(solve(t, sat.Engine{}, p))); got != want {
					t.Errorf("%.80s: got %s solutions, want %s", p, got, want)
				}
			}
		}
	}
}
