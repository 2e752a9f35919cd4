package encoder_test

import (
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

// cagedModel has cages that lie in, across and outside all-different groups,
// with and without values to spare.
func cagedModel(seed uint64) *model.Model {
	random := rand.New(rand.NewPCG(seed, 0))
	m, least := new(model.Model), random.IntN(5)-2
	for i := range 6 {
		values := model.Range(least, least+3)
		if random.IntN(4) == 0 {
			values = model.FromBits(least, 1+random.Uint64N(31))
		}
		m.NewVar(fmt.Sprint("x", i), values)
	}
	some := func(n int) (vars []model.Var) {
		for _, v := range random.Perm(m.NumVars())[:n] {
			vars = append(vars, model.Var(v))
		}
		return vars
	}
	for range 2 {
		m.Require("group", model.AllDifferent{Vars: some(3 + random.IntN(2))})
		n := 2 + random.IntN(2)
		m.Require("cage", model.DistinctSum{Vars: some(n), Total: n*(least+1) + random.IntN(4)}, m.NewClue("cage"))
	}
	return m
}

// solutionsOfFormula leaves propagation out, so that the clauses do all the work.
func solutionsOfFormula(t *testing.T, m *model.Model, encoding encode.Encoding) []string {
	t.Helper()
	encoded, err := encode.Encode(t.Context(), m, encode.Options{Encoding: encoding, Describe: true})
	if err != nil {
		t.Fatal(err)
	}
	var keys []string
	for session := (solver.Gini{}).Load(encoded.Formula); ; {
		result, err := session.Solve(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if result.Verdict != cnf.Satisfiable {
			return slices.Sorted(slices.Values(keys))
		}
		values, err := decode.Values(encoded.Map, result.Assignment)
		if err != nil {
			t.Fatal(err)
		}
		keys = append(keys, modeltest.Key(m, values))
		session.Add(decode.Exclude(m, encoded.Map, values)...)
	}
}

func TestCagesAmongGroupsKeepExactlyTheirSolutions(t *testing.T) {
	solvable := 0
	for seed := range uint64(400) {
		m := cagedModel(seed)
		want := modeltest.BruteForce(m)
		solvable += min(len(want), 1)
		for _, encoding := range []encode.Encoding{encode.Compact, encode.Minimal} {
			if got := solutionsOfFormula(t, m, encoding); !slices.Equal(got, want) {
				t.Fatalf("seed %d, %s:\n%v\ngot %v\nwant %v", seed, encoding, m, got, want)
			}
		}
	}
	if solvable < 100 {
		t.Errorf("only %d of the models have solutions", solvable)
	}
}

func TestCagesWithoutAListOfCombinationsFallBackToASum(t *testing.T) {
	for name, domains := range map[string][]model.Domain{
		"too many": {model.Range(1, 64), model.Range(1, 64), model.Of(1, 64)},
		"too wide": {model.Range(-20, -15), model.Range(50, 60), model.Range(50, 60)},
	} {
		m := new(model.Model)
		sum := model.DistinctSum{Total: 97}
		for _, domain := range domains {
			sum.Vars = append(sum.Vars, m.NewVar("x", domain))
		}
		m.Require("cage", sum)
		if got, want := solutionsOfFormula(t, m, encode.Compact), modeltest.BruteForce(m); len(want) == 0 || !slices.Equal(got, want) {
			t.Errorf("%s: got %v\nwant %v", name, got, want)
		}
	}
}
