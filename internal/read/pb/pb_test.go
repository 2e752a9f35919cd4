package pb_test

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/answer"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/internal/engine/optimize"
	"github.com/clausal-sat/clausal/internal/read/pb"
)

const numVars = 5

// A sample is a random file, with its meaning as functions of the bits of an assignment.
type sample struct {
	*rand.Rand
	text  strings.Builder
	rules []func(bits int) bool
	costs []func(bits int) int
}

// literals returns up to that many, and how many of them hold.
func (s *sample) literals(least, most int, negation, prefix string) (n int, holding func(bits int) int) {
	vars, signs := make([]int, least+s.IntN(most-least+1)), s.Int()
	for i := range vars {
		vars[i] = s.IntN(numVars)
		fmt.Fprint(&s.text, " ", strings.Repeat(negation, signs>>i&1), prefix, vars[i]+1)
	}
	return len(vars), func(bits int) (count int) {
		for i, v := range vars {
			count += (bits>>v ^ signs>>i) & 1
		}
		return count
	}
}

// number is small, so that bounds are often met exactly, or else near the limit.
func (s *sample) number(huge bool) int {
	if huge {
		return s.IntN(1 << 55)
	}
	return s.IntN(5)
}

func (s *sample) maxSAT(huge bool) {
	clauses, hard := s.IntN(14), "h"
	if s.IntN(2) == 0 {
		hard = fmt.Sprint(1 << 62)
		fmt.Fprintln(&s.text, "p wcnf", numVars, clauses, hard)
	}
	for range clauses {
		if weight := s.number(huge); s.IntN(3) > 0 {
			fmt.Fprint(&s.text, weight)
			_, holding := s.literals(0, 3, "-", "")
			s.costs = append(s.costs, func(bits int) int { return weight * (1 - min(holding(bits), 1)) })
		} else {
			s.text.WriteString(hard)
			_, holding := s.literals(min(s.IntN(30), 1), 3, "-", "")
			s.rules = append(s.rules, func(bits int) bool { return holding(bits) > 0 })
		}
		s.text.WriteString(" 0\n")
	}
}

func (s *sample) sum(huge bool) func(bits int) int {
	var terms []func(int) int
	for range s.IntN(6) {
		coefficient := s.number(huge) * (1 - 2*s.IntN(2))
		fmt.Fprintf(&s.text, " %+d", coefficient)
		n, holding := s.literals(1, max(1, s.IntN(4)), "~", "x")
		terms = append(terms, func(bits int) int { return coefficient * (holding(bits) / n) })
	}
	return func(bits int) int { return total(terms, bits) }
}

func total(terms []func(int) int, bits int) (sum int) {
	for _, term := range terms {
		sum += term(bits)
	}
	return sum
}

func (s *sample) pseudoBoolean(huge bool) {
	s.text.WriteString("min:")
	s.costs = append(s.costs, s.sum(huge))
	s.text.WriteString(";\n")
	for range s.IntN(5) {
		sum, relation := s.sum(huge), s.IntN(3)
		bound := sum(s.IntN(1<<numVars)) + s.IntN(8)/7
		fmt.Fprintln(&s.text, "", []string{"<=", "=", ">="}[relation], bound, ";")
		s.rules = append(s.rules, func(bits int) bool { return sum(bits) == bound || (sum(bits)-bound)*(relation-1) > 0 })
	}
}

func (s *sample) allows(bits int) bool {
	return !slices.ContainsFunc(s.rules, func(rule func(int) bool) bool { return !rule(bits) })
}

func TestRandomFilesAgainstBruteForce(t *testing.T) {
	defer func(usual int) { *pb.MaxSpelledOut = usual }(*pb.MaxSpelledOut)
	for seed := range uint64(300) {
		s, read := &sample{Rand: rand.New(rand.NewPCG(seed, 0))}, pb.ReadOPB
		if huge := seed%7 == 0; seed%2 == 0 {
			s.pseudoBoolean(huge)
		} else {
			read = pb.ReadWCNF
			s.maxSAT(huge)
		}
		*pb.MaxSpelledOut = 1000 * int(seed%3) // a third count as large
		var costs []int
		for bits := range 1 << numVars {
			if s.allows(bits) {
				costs = append(costs, total(s.costs, bits))
			}
		}
		p, err := read(t.Context(), "f", strings.NewReader(s.text.String()))
		if err != nil {
			t.Fatalf("%v in\n%s", err, &s.text)
		}
		m, _ := p.Model()
		choice, _ := choose.Decide(choose.Request{Certify: seed%5 == 0})
		best, err := answer.Best(t.Context(), choice, engine.Query{Model: m}, func(next optimize.Improvement) {
			bits := 0
			for v, literal := range p.SolutionOf(next.Values).Literals() {
				if literal[0] != '-' {
					bits |= 1 << v
				}
			}
			if !s.allows(bits) || total(s.costs, bits) != next.Objective {
				t.Errorf("%05b does not cost %d in\n%s", bits, next.Objective, &s.text)
			}
		})
		if err != nil || best.Optimal != (costs != nil) || best.Optimal && (best.Objective != slices.Min(costs) || best.Values == nil) {
			t.Errorf("got %+v and %v, want the least of %v, for\n%s", best, err, costs, &s.text)
		}
	}
}

// So many sums are left to propagators.
func TestManySmallSums(t *testing.T) {
	defer func(usual int) { *pb.MaxSpelledOut = usual }(*pb.MaxSpelledOut)
	*pb.MaxSpelledOut = 0
	text := "min: +3 x1 +5 x2 +4 x3 +1 x4;\n" + strings.Repeat("+1 x1 +1 x2 +1 x3 +1 ~x4 = 2;\n", 20_001)
	p, _ := pb.ReadOPB(t.Context(), "f", strings.NewReader(text))
	m, _ := p.Model()
	choice, _ := choose.Decide(choose.Request{})
	var stats engine.Stats
	best, err := answer.Best(t.Context(), choice, engine.Query{Model: m, Stats: &stats}, func(optimize.Improvement) {})
	if err != nil || !best.Optimal || best.Objective != 3 || stats.Clauses > 1000 {
		t.Errorf("got %+v and %v with %d clauses, want 3 with few", best, err, stats.Clauses)
	}
}

func TestAHugeFileStillHasItsModel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	p, err := pb.ReadWCNF(ctx, "f", strings.NewReader(strings.Repeat("1 1 -2 3 0\n", 100_001)))
	if cancel(); err != nil || p.Huge == nil {
		t.Fatalf("the file does not count as huge, or has the error %v", err)
	}
	if m, err := p.Model(); err != nil || m.NumVars() != 100_004 {
		t.Errorf("the model lacks variables, or has the error %v", err)
	}
}

// spellings has the last line of the model of each text, or the start of its error.
var spellings = map[string]string{
	"+1 x1 +2 ~x2 = 1 ;":                 "constraint 1: +1*x1 -2*x2 = -1",
	"1*x1 + 2 * ~x2\n* a note\n=1;":      "constraint 1: +1*x1 -2*x2 = -1",
	"1x1+2~x2=+1;":                       "constraint 1: +1*x1 -2*x2 = -1",
	"max:3 x1;":                          "maximize 3*x1 + 0",
	"-1 x1 -1 x2 >= -1; 2 x1 5 x2 >= 2;": "constraint 2: x1 or x2",
	"+1 x1 +2 x2≠1;":                     "constraint 1: not (+1*x1 +2*x2 = 1)",

	"":                                  "f: there is no objective or constraint",
	"+1 x1 >= 1":                        `f:1: the last statement has no ";"`,
	"+1 x1 >= 1\n+1 x2 >= 1;":           `f:2:1: expected ";"`,
	"x1 + x2 >= 1;":                     "f:1:1: expected a term such as +3 x1",
	"+1 x1 -x2 >= 1;":                   "f:1:8: expected a whole number",
	"+1.5 x1 >= 1;":                     "f:1:2: expected a whole number",
	"+1 x1 +2 >= 1;":                    "f:1:10: expected a literal",
	"+1 x0 >= 1;":                       "f:1:4: expected a literal",
	"+1 x99999999999 >= 1;":             "f:1:4: x99999999999 is beyond the limit",
	"+1 x1 >= 99999999999999999999999;": "f:1:10: the number 99999999999999999999999 takes the sum",
	"min: 1 x1;\nmin: 1 x2;":            "f:2:1: a second objective",
	"soft: 6;\n[2] +1 x1 >= 1;":         "f:1:1: this is WBO",
	"* #variable= 1 #constraint= 2\n+1 x1 >= 1;": "f:1: the header says 2 constraints, but the file has only 1",
}

func TestSpellingsOfOPB(t *testing.T) {
	for text, want := range spellings {
		got, err := modelOf(t.Context(), pb.ReadOPB, text)
		if err == nil && !strings.HasSuffix(got, want+"\n") || err != nil && !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %q and %v, want %s", text, got, err, want)
		}
	}
}

// modelOf also requires that the problem's String, which a DIMACS header keeps, has the same model.
func modelOf(ctx context.Context, read func(context.Context, string, io.Reader) (*pb.Problem, error), text string) (string, error) {
	p, err := read(ctx, "f", strings.NewReader(text))
	if err != nil {
		return "", err
	}
	m, _ := p.Model()
	if p, err = read(ctx, "f", strings.NewReader(p.String())); err != nil {
		return m.String(), fmt.Errorf("its String is refused: %w", err)
	}
	if again, _ := p.Model(); again.String() != m.String() {
		return m.String(), fmt.Errorf("its String reads as %s", again)
	}
	return m.String(), nil
}

func FuzzOPB(f *testing.F) {
	for text := range spellings {
		f.Add(text)
	}
	f.Add("* #variable= 4 #constraint= 1\nmin: -2 x1 ~x2;\n+3 x1 x2 x3 -1 ~x1 != 2 ;")
	f.Fuzz(func(t *testing.T, text string) {
		if got, err := modelOf(t.Context(), pb.ReadOPB, text); err != nil && got != "" {
			t.Fatalf("%q: %v", text, err)
		}
	})
}
