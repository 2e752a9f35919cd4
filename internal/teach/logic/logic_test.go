package logic_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/internal/dev/testenv"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	reader "github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/internal/teach/logic"
	"github.com/clausal-sat/clausal/solver"
)

var gini solver.Gini

func readTheory(text string, method theory.Method) (*theory.Theory, error) {
	return reader.Theory("f", strings.NewReader(text), reader.Options{Method: method})
}

func read(t *testing.T, text string, method theory.Method) *theory.Theory {
	t.Helper()
	parsed, err := readTheory(text, method)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return parsed
}

var atoms = []string{"p", "q", "N(M)", "s(1,2)"}

// A table has a bit for each of the 16 settings of the atoms.
type table = uint16

var atomTables = []table{0xaaaa, 0xcccc, 0xf0f0, 0xff00}

// randomFormula works out the truth table as it writes the text.
func randomFormula(random *rand.Rand, depth int) (string, table) {
	if depth == 0 || random.IntN(5) == 0 {
		i := random.IntN(len(atoms))
		return atoms[i], atomTables[i]
	}
	pick := func(spellings ...string) string { return spellings[random.IntN(len(spellings))] }
	left, a := randomFormula(random, depth-1)
	right, b := randomFormula(random, depth-1)
	switch random.IntN(5) {
	case 0:
		return pick("-", "¬") + left, ^a
	case 1:
		return "(" + left + pick("&", " ∧ ") + right + ")", a & b
	case 2:
		return "(" + left + pick("|", "∨", " v ") + right + ")", a | b
	case 3:
		return "(" + left + pick("->", " → ") + right + ")", ^a | b
	default:
		return "(" + left + pick("<->", "↔") + right + ")", ^(a ^ b)
	}
}

// randomTheory starts with a line that mentions every atom and says nothing.
func randomTheory(random *rand.Rand) (text string, lines []table, all table) {
	text, lines, all = strings.Join(atoms, " ")+" -p\n", []table{0xffff}, 0xffff
	for range 1 + random.IntN(5) {
		line, holds := randomFormula(random, 3)
		text, lines, all = text+line+"\n", append(lines, holds), all&holds
	}
	return text, lines, all
}

func setting(literals []string) table {
	holds := table(0xffff)
	for i, atom := range atoms {
		if slices.Contains(literals, atom) {
			holds &= atomTables[i]
		} else {
			holds &^= atomTables[i]
		}
	}
	return holds
}

func TestModelsAreThoseOfTheTruthTable(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 120 {
		text, _, want := randomTheory(random)
		for _, method := range []theory.Method{theory.Tseitin, theory.Distribute} {
			parsed := read(t, text, method)
			var dimacs, named strings.Builder
			if logic.WriteDIMACS(&dimacs, parsed, true) != nil || logic.WriteClauses(&named, parsed, true) != nil {
				t.Fatal("cannot write")
			}
			for _, parsed := range []*theory.Theory{parsed, read(t, dimacs.String(), ""), read(t, named.String(), "")} {
				got, models := table(0), int64(0)
				for model, err := range logic.Models(t.Context(), parsed, gini) {
					one := setting(parsed.Literals(model))
					if err != nil || got&one != 0 {
						t.Fatalf("%s\na model twice, or %v", text, err)
					}
					got, models = got|one, models+1
				}
				if count, err := logic.Count(t.Context(), parsed, gini, 0); got != want || err != nil || count.Int64() != models {
					t.Fatalf("%s by %s: got %016b (%v, %v), want %016b", text, method, got, count, err, want)
				}
			}
		}
	}
}

func TestProofsUseMinimalPremises(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 0))
	for i := range 400 {
		text, lines, all := randomTheory(random)
		goalText, goal := randomFormula(random, 2)
		negated := i%2 == 0
		if negated {
			goal = ^goal
		}
		proof, err := logic.Prove(t.Context(), gini, read(t, text, ""), read(t, goalText, ""), negated)
		if err != nil || proof.Follows != (all&^goal == 0) || proof.Inconsistent != (all == 0) {
			t.Fatalf("%s⊢ %s: %+v, %v", text, goalText, proof, err)
		}
		if !proof.Follows {
			if setting(proof.Countermodel)&all&^goal == 0 {
				t.Fatalf("%s⊢ %s: %v is no countermodel", text, goalText, proof.Countermodel)
			}
			continue
		}
		for without := -1; without < len(proof.Premises); without++ {
			open := ^goal
			for k, premise := range proof.Premises {
				if k != without {
					open &= lines[premise.Number-1]
				}
			}
			if (open == 0) != (without == -1) {
				t.Fatalf("%s⊢ %s: the premises %v are too few or too many", text, goalText, proof.Premises)
			}
		}
	}
}

func TestSpellings(t *testing.T) {
	for text, want := range map[string]string{
		"kim -jim":                         "kim | -jim",
		"c a remark\n¬kim v jim ∨ sarah 0": "-kim | jim | sarah",
		"s(1, 2, 3) s(1,2,3) x[1][2] # !":  "s(1,2,3) | x[1][2]",
		"a & b | d -> e":                   "-a | -b | e\n-d | e",
		"a -> b -> d":                      "-a | -b | d",
		"not a and b":                      "-a\nb",
		"c":                                "(c)",
		"c -b\na -c\nc\nb":                 "(c) | -b\na | -c\n(c)\nb",
		"c\nc a party\nc\na":               "a",
		"xor -nor a":                       "xor | -nor | a",
		"c -> d":                           "-c | d",
		"True -> a | FALSE":                "a",
		"a v (v & true(1))":                "a | v\na | true(1)",
		"c v d":                            "(c) | d",
		"\ufeffa\r\n\r\n−b\r\n":            "a\n-b",
	} {
		var got strings.Builder
		if err := logic.WriteClauses(&got, read(t, text, theory.Distribute), false); err != nil || got.String() != want+"\n" {
			t.Errorf("%q is read as %q, %v", text, got.String(), err)
		}
	}
}

func TestDoubtfulReadingsAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"a c\nc some prose": "f:2: this line may be a clause",
		"a b\nc -a":         "f:2: this line may be a clause",
		"c d\n-d":           "f:1: this line may be a clause",
		"x1\n-x\u0410\nxA":  "f:3: x\u0410 and xA look alike",
		"a v b\n-v":         `f:1: v may be "or"`,
	} {
		if _, err := readTheory(text, ""); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestErrorsHaveAPosition(t *testing.T) {
	for text, want := range map[string]string{
		"a\n(a & b":                     `f:2:7: expected a connective or ")"`,
		"a b & d":                       "f:1:3: expected a connective",
		"a XOR b":                       "f:1:3: expected one of the connectives",
		"if a then b":                   "f:1:6: expected one of the connectives",
		"jean-paul":                     "f:1:5: expected a connective",
		"¬a, b":                         "f:1:3: unexpected ','",
		"a & ()":                        "f:1:6: expected an atom",
		"(a | b)(d)":                    "f:1:8: expected a connective",
		"a (b & d)":                     "f:1:3: expected a connective",
		"a ->":                          "f:1:5: expected an atom",
		"# nothing":                     "f: there is no clause",
		"p cnf 2 1\n1 b 0":              "f:2:3: expected a literal",
		strings.Repeat("(", 5000) + "a": "f:1:1001: expected an expression nested less deeply",
	} {
		if _, err := readTheory(text, ""); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %s", text, err, want)
		}
	}
}

func TestDistributionHasALimitAndTseitinNeedsNone(t *testing.T) {
	var pairs []string
	for i := range 40 {
		pairs = append(pairs, fmt.Sprintf("a%d & b%d", i, i))
	}
	for _, joint := range []string{" | ", " <-> "} {
		text := strings.Join(pairs, joint)
		if _, err := readTheory(text, theory.Distribute); err == nil || !strings.Contains(err.Error(), "tseitin") {
			t.Errorf("got %v", err)
		}
		if clauses := read(t, text, theory.Tseitin).Formula.NumClauses(); clauses > 20*len(pairs) {
			t.Errorf("Tseitin took %d clauses", clauses)
		}
	}
}

// Tseitin's variables are defined in both directions, so a constant or a repeated part
// must not leave one free.
func TestEachModelExtendsInOneWay(t *testing.T) {
	for text, want := range map[string]int64{
		"true": 1, "false": 0, "a | true": 2, "a <-> false": 1, "a | (b & false)": 2, "a | (b <-> true)": 3,
		"(a & b) | (a & b)\n(a & b) | d": 2, "a | -(b -> (a <-> d))": 5, "-(a <-> -b) <-> (d | -d)": 4,
	} {
		for _, method := range []theory.Method{theory.Tseitin, theory.Distribute} {
			parsed := read(t, text, method)
			if count, err := logic.Count(t.Context(), parsed, gini, 0); err != nil || count.Int64() != want || parsed.Shown != nil {
				t.Errorf("%q by %s: got %v, %v, want %d", text, method, count, err, want)
			}
		}
	}
}

func TestAPartIsExplainedByAtomsAlone(t *testing.T) {
	parsed := read(t, "a | b & -(d -> e)", theory.Tseitin)
	if got := []string{parsed.Explained(5), parsed.Explained(-6)}; !slices.Equal(got, []string{"(d → e)", "-(b ∧ ¬(d → e))"}) {
		t.Errorf("got %q", got)
	}
}

func TestVariablesInNoClauseAreCounted(t *testing.T) {
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	if _, err := w.Write([]byte("p cnf 3 1\n1 0\n")); err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{zipped.String(): "4", "p cnf 70 1\n1 0": "590295810358705651712", "p cnf 0 0": "1"} {
		if count, err := logic.Count(t.Context(), read(t, text, ""), gini, 0); err != nil || count.String() != want {
			t.Errorf("%q: %v, %v", text, count, err)
		}
	}
}

func TestACoreIsMinimal(t *testing.T) {
	text := "1 3 5 7 0\n"
	for v := range 10 {
		text += fmt.Sprintf("-%d 0\n", v+1)
	}
	core, err := logic.Core(t.Context(), read(t, text, ""), gini)
	var lines []int
	for _, s := range core {
		lines = append(lines, s.At.Line)
	}
	if err != nil || !slices.Equal(lines, []int{1, 2, 4, 6, 8}) {
		t.Errorf("got %v, %v", lines, err)
	}
}

func TestPublishedBenchmarks(t *testing.T) {
	expected, err := os.ReadFile(testenv.Data(t, "dimacs/expected.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(expected) + "../course/party.cnf SAT\n../course/party-unsat.cnf UNSAT\n") {
		fields := strings.Fields(line)
		text, err := os.ReadFile(testenv.Data(t, "dimacs/"+fields[0]))
		if err != nil {
			t.Fatal(err)
		}
		parsed := read(t, string(text), "")
		if model, err := logic.Solve(t.Context(), parsed, choose.Embedded()); err != nil || (model != nil) != (fields[1] == "SAT") || parsed.HeaderVerdict() != "right" {
			t.Errorf("%s: %v, %v, header %s", fields[0], model != nil, err, parsed.HeaderVerdict())
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("c x\nkim v -s(1, 2)\n(a <-> ¬b) -> c & d")
	f.Add("c clausal-atoms 1\nc atom 1 a\np cnf 2 1\n1 -2 0")
	f.Fuzz(func(t *testing.T, text string) {
		parsed, err := readTheory(text, theory.Tseitin)
		if err != nil {
			return
		}
		var written strings.Builder
		if err := logic.WriteDIMACS(&written, parsed, true); err != nil {
			t.Fatal(err)
		}
		if again := read(t, written.String(), ""); again.Formula.String() != parsed.Formula.String() || len(again.Atoms) != len(parsed.Atoms) {
			t.Fatalf("%q does not read back", written.String())
		}
	})
}
