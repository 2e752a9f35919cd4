package flatzinc

import (
	"flag"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/sat"
)

var effort = flag.Int("effort", 1, "how many times as many random files to try")

func rounds(usual int) uint64 {
	if testing.Short() {
		usual = max(usual/8, 1)
	}
	return uint64(usual * *effort)
}

// solutionsOf returns the output of each solution, sorted.
func solutionsOf(t *testing.T, text string) (found []string, err error) {
	p, err := Load(t.Context(), "f", strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	for values, err := range engine.Solutions(t.Context(), sat.Engine{}, engine.Query{Model: p.model}) {
		if err != nil {
			return nil, err
		}
		solution, _ := p.Solution(values)
		found = append(found, solution.String())
	}
	slices.Sort(found)
	return found, nil
}

func (s *sample) check(t *testing.T) {
	t.Helper()
	got, err := solutionsOf(t, s.String())
	if want := s.solutions(); err != nil || !slices.Equal(got, want) {
		t.Fatalf("%vgot  %q (%v)\nwant %q", s, got, err, want)
	}
}

// suffixes leaves out the reified globals that MiniZinc never asks for.
func suffixes(name string) []string {
	if strings.Contains(name, "inverse") || strings.HasPrefix(name, "fzn_") && !strings.Contains(name, "all_different") {
		return []string{"", "_imp"}
	}
	return []string{"", "_imp", "_reif"}
}

func TestEachBuiltinAgreesWithBruteForce(t *testing.T) {
	for name := range builtins {
		if meaningOf(name) == nil {
			t.Fatalf("%s has no meaning to be tested against", name)
		}
		t.Run(name, func(t *testing.T) {
			for i, suffix := range suffixes(name) {
				for seed := range rounds(8) {
					s := &sample{Rand: rand.New(rand.NewPCG(seed, uint64(i)))}
					s.call(name, suffix)
					s.check(t)
				}
			}
		})
	}
}

// mixed returns a few calls that share variables, some of which are not shown.
func mixed(seed uint64) *sample {
	names := slices.Sorted(maps.Keys(builtins))
	s := &sample{Rand: rand.New(rand.NewPCG(seed, 7))}
	for range 1 + s.IntN(4) {
		name := names[s.IntN(len(names))]
		if s.IntN(2) == 0 {
			common := []string{"bool2int", "int_eq", "bool_eq", "int_le", "bool_clause", "int_lin_le", "int_lin_eq", "array_bool_or", "array_bool_and"}
			name = common[s.IntN(len(common))]
		}
		s.call(name, suffixes(name)[s.IntN(len(suffixes(name)))])
	}
	for _, u := range s.unknowns {
		u.hidden = s.IntN(3) == 0
	}
	return s
}

func TestMixedCallsAgreeWithBruteForce(t *testing.T) {
	for seed := range rounds(800) {
		mixed(seed).check(t)
	}
}

// These have the shapes that are restated before encoding, which random calls seldom meet.
func TestRestatedRulesKeepTheirSolutions(t *testing.T) {
	const digits = `var 0..2: x :: output_var; var {-1, 0, 2}: y :: output_var; var -9..7: n :: output_var;`
	const either = `var 0..9000: x :: output_var; var bool: p; var bool: q; var bool: r; var bool: both;`
	for text, want := range map[string]int{
		// Of the 9 pairs, 2 make more than 7, and one makes 3.
		digits + `constraint int_lin_eq([4, 1, -1], [x, y, n], 0); constraint all_different_int([n, 3]);`: 6,
		// The index is x + y + 1. It is 2 for two pairs, and 5 for one.
		digits + `constraint int_lin_eq([1, -1, -1], [n, x, y], 1); constraint array_int_element(n, [0, 1, 0, 0, 1], 1);`: 3,
		either + `constraint int_eq_reif(x, 5, p); constraint int_le_reif(8998, x, q); constraint int_ne_reif(x, 9000, r);
			constraint array_bool_and([q, r], both); constraint bool_clause([p, both], []);`: 3,
		// Definitions in a ring must stay whole: no value of p is its own opposite.
		either + `constraint array_bool_and([q, q], p); constraint bool_clause_reif([], [p, p], q);`: 0,
	} {
		if got, err := solutionsOf(t, text+"solve satisfy;"); err != nil || len(got) != want {
			t.Errorf("%s\ngot %q (%v), want %d solutions", text, got, err, want)
		}
	}
}

// An integer with no bounds is refused, or else loses no solution.
func TestBoundsAreImpliedAndNeverAssumed(t *testing.T) {
	const beyondAnySolution = 130
	accepted := 0
	for seed := range rounds(600) {
		s := mixed(seed)
		i := slices.IndexFunc(s.unknowns, func(u *unknown) bool { return u.sort == intSort && s.IntN(2) == 0 })
		if i < 0 {
			continue
		}
		s.unknowns[i].declared, s.unknowns[i].hidden = "int", false
		if _, err := Parse(t.Context(), s.String()); err != nil {
			if !strings.Contains(err.Error(), "bound") && !strings.Contains(err.Error(), "need domains") {
				t.Fatalf("%v%v", s, err)
			}
			continue
		}
		for n := -beyondAnySolution; n <= beyondAnySolution; n++ {
			s.unknowns[i].options = append(s.unknowns[i].options, n)
		}
		s.check(t)
		accepted++
	}
	if accepted < int(rounds(600)/50) {
		t.Errorf("only %d integers got bounds", accepted)
	}
}
