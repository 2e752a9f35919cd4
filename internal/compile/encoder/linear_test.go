package encoder_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/decode"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/dev/modeltest"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/solver"
)

// randomSums has two sums over the same variables, with holes in the domains,
// both signs, and some large coefficients.
func randomSums(seed uint64) *model.Model {
	r, m := rand.New(rand.NewPCG(seed, 1)), new(model.Model)
	var witness []int
	for i := range 1 + r.IntN(5) {
		domain := model.FromBits(r.IntN(7)-4, 1+r.Uint64N(63))
		m.NewVar(fmt.Sprint("x", i), domain)
		witness = append(witness, slices.Collect(domain.Values())[r.IntN(domain.Len())])
	}
	for range 1 + r.IntN(2) {
		c := model.Linear{Op: model.Op(r.IntN(2)), Total: r.IntN(9)/7 - r.IntN(9)/8}
		for v, value := range witness {
			coefficient := (r.IntN(9) - 4) * []int{1, 1, 1, 10, 100_003}[r.IntN(5)]
			c.Terms = append(c.Terms, model.Term{Coefficient: coefficient, Var: model.Var(v)})
			c.Total += coefficient * value
		}
		m.Require("sum", c)
	}
	return m
}

// booleanSolutions lists a key for every assignment of all the Booleans, so a
// solution whose auxiliary variables are not forced comes twice.
func booleanSolutions(t *testing.T, m *model.Model, encoded *encode.Result) []string {
	session := solver.Gini{}.Load(encoded.Formula)
	var keys []string
	for {
		result, err := session.Solve(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if result.Verdict != cnf.Satisfiable {
			slices.Sort(keys)
			return keys
		}
		values, err := decode.Values(encoded.Map, result.Assignment)
		if err != nil {
			t.Fatal(err)
		}
		keys = append(keys, modeltest.Key(m, values))
		var other []cnf.Lit
		for v := range encoded.Formula.NumVars() {
			if lit := cnf.Lit(v + 1); result.Assignment.Holds(lit) {
				other = append(other, -lit)
			} else {
				other = append(other, lit)
			}
		}
		session.Add(other...)
	}
}

// An inequality has only the clauses that its bound needs, and so may leave variables free.
// So does a diagram, which states an equation as two inequalities.
func TestEveryArithmeticKeepsTheSolutionsAndAnEquationLeavesNoVariableFree(t *testing.T) {
	for seed := range uint64(600) {
		m := randomSums(seed)
		want := modeltest.BruteForce(m)
		hasInequality := slices.ContainsFunc(m.Rules(), func(r model.Rule) bool { return r.Constraint.(model.Linear).Op != model.Equal })
		for _, arithmetic := range append(encode.Arithmetics(), "") {
			encoded, err := encode.Encode(t.Context(), m, encode.Options{Arithmetic: arithmetic, Describe: seed%2 == 0})
			if err != nil {
				t.Fatal(err)
			}
			got := solutionsOf(t, m, encoded)
			if !hasInequality && arithmetic != encode.DiagramSums {
				got = booleanSolutions(t, m, encoded)
			}
			if !slices.Equal(got, want) {
				t.Fatalf("seed %d, %q:\n%v\ngot  %v\nwant %v", seed, arithmetic, m, got, want)
			}
		}
	}
}

// wideSum has too many partial sums to list.
func wideSum() (*model.Model, model.Linear) {
	m, c := new(model.Model), model.Linear{Total: 99_999_999}
	for i, coefficient := 0, 1; i < 9; i, coefficient = i+1, coefficient*8+1 {
		v := m.NewVar(fmt.Sprint("x", i), model.Range(0, 40))
		c.Terms = append(c.Terms, model.Term{Coefficient: coefficient, Var: v})
	}
	return m, c
}

func TestTheDefaultArithmeticStaysSmall(t *testing.T) {
	m, c := wideSum()
	m.Require("sum", c)
	encoded, err := encode.Encode(t.Context(), m, encode.Options{})
	if err != nil || encoded.Formula.NumClauses() > 20_000 {
		t.Fatalf("got %v; want a small formula", err)
	}
	if _, err := encode.Encode(t.Context(), m, encode.Options{Arithmetic: encode.OrderSums}); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("order arithmetic: got %v, want a refusal", err)
	}
}

func TestAWideImpliedSumIsLeftOut(t *testing.T) {
	m, c := wideSum()
	m.Imply("sum", c)
	encoded, err := encode.Encode(t.Context(), m, encode.Options{Arithmetic: encode.OneHotSums})
	if err != nil {
		t.Fatal(err)
	}
	for origin := range encoded.Origins() {
		if origin.Name == "sum" {
			t.Errorf("it has %d clauses", origin.End-origin.First)
		}
	}
}
