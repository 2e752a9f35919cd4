package explain

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/internal/dev/modeltest"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/sat"
	"github.com/clausal-sat/clausal/internal/setter/check"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// internalName matches what is meant for programs: names of helpers, and keys with their arguments.
var internalName = regexp.MustCompile(`low\(|high\(|\bt\d+[.,]|eq\d|\.digit|(cage|sandwich|thermo|arrow|even) (\d+ )?r?c?\d`)

// play takes hints until the puzzle is solved, and remembers what they removed.
func play(t *testing.T, p puzzles.Puzzle) (lengths []int) {
	t.Helper()
	m := must(p.Model())
	solution, gone := solve(t, m, 0), map[Candidate]bool{}
	var position []model.In
	for {
		advice, err := Hint(t.Context(), p, position, check.Options{})
		if errors.Is(err, ErrSolved) {
			return lengths
		} else if err != nil {
			t.Fatal(err)
		}
		if !isShort(advice.Steps) || (advice.Offer == nil) != (advice.Remark == "" || advice.Remark == unchecked) {
			t.Fatalf("this is neither short nor an offer: %v", advice)
		}
		if lengths = append(lengths, len(advice.Steps)); advice.Offer != nil {
			advice.Steps = append(advice.Steps, *advice.Offer)
		}
		for i, step := range advice.Steps {
			if name := internalName.FindString(step.String()); name != "" {
				t.Fatalf("%q is no word for players: %v", name, step)
			}
			writes := false
			for _, c := range step.Place {
				position, writes = append(position, c.Var.Is(c.Value)), writes || !m.IsHelper(c.Var)
			}
			for _, c := range step.Eliminate {
				if gone[c] {
					t.Fatalf("%v is removed again by %v", c, step)
				}
				position, gone[c] = append(position, model.In{Var: c.Var, Values: m.Domains()[c.Var].Minus(model.Of(c.Value))}), true
			}
			if last := i == len(advice.Steps)-1; writes != last {
				t.Fatalf("step %d of %d writes a value in: %t; %v", i+1, len(advice.Steps), writes, advice)
			}
		}
		if slices.ContainsFunc(position, func(entry model.In) bool { return !entry.Holds(solution) }) {
			t.Fatalf("this is false: %v", advice)
		}
	}
}

func TestHintsLeadToTheSolution(t *testing.T) {
	lengths := play(t, randomVariant(t, 1, 9, nil, cages))
	if slices.Sort(lengths); len(lengths) < 30 || lengths[len(lengths)/2] > 3 {
		t.Errorf("the hints of a killer have the lengths %v", lengths)
	}
	for seed := range uint64(2) {
		play(t, randomVariant(t, seed, 6, nil, lines))
		play(t, randomVariant(t, seed, 6, nil, sandwiches))
	}
	for _, text := range []string{"SEND + MORE = MONEY", "AB * AB = CAB; A = 2", "ABCD * 4 = DCBA"} {
		play(t, parse(text))
	}
}

func TestAnOfferSaysWhetherItsValueIsForced(t *testing.T) {
	for text, want := range map[string]string{"HUIT + HUIT = SEIZE; S = 1": "Z is 0 in every solution.", "A + B = C": "in one of the solutions."} {
		p := parse(text)
		m := must(p.Model())
		var position []model.In
		advice := must(Hint(t.Context(), p, nil, check.Options{}))
		for ; advice.Offer == nil; advice = must(Hint(t.Context(), p, position, check.Options{})) {
			c := advice.Steps[len(advice.Steps)-1].Place[0]
			position = append(position, c.Var.Is(c.Value))
		}
		c := advice.Offer.Place[0]
		solutions := must(engine.Collect(t.Context(), sat.Engine{}, engine.Query{Model: m}))
		agreeing := slices.DeleteFunc(slices.Clone(solutions), func(s model.Assignment) bool { return s[c.Var] != c.Value })
		if len(agreeing) == 0 || (len(agreeing) == len(solutions)) != (advice.Offer.Technique == Forced) || !strings.HasSuffix(advice.Offer.Text, want) {
			t.Errorf("%s: %d of %d solutions agree with %v", text, len(agreeing), len(solutions), advice.Offer)
		}
	}
}

func TestAHintLeavesOutWhatItsValueDoesNotRestOn(t *testing.T) {
	// Every cage narrows its cells, but only the last two leave r1c1 one value.
	p := must(sudoku.Parse("size: 9\ncage: 17 r9c8 r9c9\ncage: 16 r7c4 r7c5\ncage: 3 r1c1 r1c2\ncage: 4 r1c1 r2c1"))
	advice := must(Hint(t.Context(), p, nil, check.Options{}))
	if text := fmt.Sprint(advice.Steps); !advice.Several || len(advice.Steps) != 2 || strings.Contains(text, "r9c8") || strings.Contains(text, "r7c4") {
		t.Errorf("got %v", advice)
	}
}

// The steps of an improper puzzle place exactly the values that all solutions share.
func TestSeveralSolutionsGetTheirForcedSteps(t *testing.T) {
	for seed := range uint64(300) {
		m := modeltest.Random(seed)
		solutions := must(engine.Collect(t.Context(), sat.Engine{}, engine.Query{Model: m}))
		if len(solutions) < 2 {
			continue
		}
		placed := must(newBoard(t.Context(), m)).placed
		err := forcedSteps(t.Context(), m, solutions[:2], check.Options{}, func(step Step, _ error) bool {
			for _, c := range step.Place {
				placed[c.Var] = true
			}
			return true
		})
		for v := range model.Var(m.NumVars()) {
			forced := !slices.ContainsFunc(solutions, func(s model.Assignment) bool { return s[v] != solutions[0][v] })
			if !errors.Is(err, ErrSeveral) || !m.IsHelper(v) && placed[v] != forced {
				t.Fatalf("seed %d: %s is forced: %t, and placed: %t; %v", seed, m.Name(v), forced, placed[v], err)
			}
		}
	}
}

// Each link of a proof must be about a letter that the links before it have changed.
func TestNoProofLeavesOutALink(t *testing.T) {
	m := must(parse("SEND + MORE = MONEY").Model())
	proofs := 0
	for _, step := range explained(t, m) {
		if len(step.Chain) == 0 {
			continue
		}
		proofs++
		var changed []string
		for i, link := range step.Chain {
			words := strings.FieldsFunc(link.Text, func(char rune) bool { return strings.ContainsRune(" ()*,.;", char) })
			if i > 0 && !slices.ContainsFunc(changed, func(name string) bool { return slices.Contains(words, name) }) {
				t.Errorf("%q does not follow in %v", link.Text, step)
			}
			for _, c := range slices.Concat(link.Place, link.Eliminate) {
				changed = append(changed, c.Name)
			}
		}
	}
	if proofs == 0 {
		t.Error("the puzzle needs no proof")
	}
}
