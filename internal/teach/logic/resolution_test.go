package logic_test

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/internal/engine/certify"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/internal/sat/cdcl"
	"github.com/clausal-sat/clausal/internal/teach/logic"
	"github.com/clausal-sat/clausal/solver"
)

var certifying = certify.Solver{Finder: gini, Prover: choose.OwnProver(cdcl.Options{})}

func tableOf(clause []string) (holds table) {
	for _, literal := range clause {
		if atom, negated := strings.CutPrefix(literal, "-"); negated {
			holds |= ^atomTables[slices.Index(atoms, atom)]
		} else {
			holds |= atomTables[slices.Index(atoms, atom)]
		}
	}
	return holds
}

// resolves reports whether a step is the resolvent of its two earlier steps.
func resolves(steps logic.Resolution, s logic.Step) bool {
	if max(s.From[0], s.From[1]) >= s.Number {
		return false
	}
	a, b := steps[s.From[0]-1].Clause, steps[s.From[1]-1].Clause
	if slices.Contains(b, s.On) {
		a, b = b, a
	}
	i, j := slices.Index(a, s.On), slices.Index(b, "-"+s.On)
	if i < 0 || j < 0 {
		return false
	}
	want := slices.Compact(slices.Sorted(slices.Values(slices.Concat(a[:i], a[i+1:], b[:j], b[j+1:]))))
	return slices.Equal(slices.Sorted(slices.Values(s.Clause)), want)
}

func stepsOf(t *testing.T, premises, goal string) logic.Resolution {
	t.Helper()
	proof, err := logic.Prove(t.Context(), certifying, read(t, premises, ""), read(t, goal, ""), false)
	if err == nil && proof.Follows {
		err = proof.AddSteps(t.Context(), certifying.Prover, nil)
	}
	if err != nil || proof.Follows && len(proof.Steps[len(proof.Steps)-1].Clause) > 0 {
		t.Fatalf("%s⊢ %s: %v\n%v", premises, goal, err, proof)
	}
	for _, s := range proof.Steps {
		if s.On != "" && !resolves(proof.Steps, s) {
			t.Fatalf("%s⊢ %s: step %d is wrong\n%v", premises, goal, s.Number, proof)
		}
	}
	return proof.Steps
}

func TestEveryStepOfARefutationIsRight(t *testing.T) {
	random, seen := rand.New(rand.NewPCG(3, 0)), 0
	for range 200 {
		text, lines, _ := randomTheory(random)
		goalText, goal := randomFormula(random, 3)
		for _, s := range stepsOf(t, text, goalText) {
			if seen++; s.NegatedGoal && ^goal&^tableOf(s.Clause) != 0 || s.Line > 0 && lines[s.Line-1]&^tableOf(s.Clause) != 0 {
				t.Fatalf("%s⊢ %s: %+v does not come from where it says", text, goalText, s)
			}
		}
	}
	var pigeons string
	for p := range 6 {
		for hole := range 5 {
			for other := range p {
				pigeons = fmt.Sprintf("-in(%d,%d) -in(%d,%d)\n", p, hole, other, hole) + pigeons
			}
		}
		pigeons += fmt.Sprintf("in(%d,0) in(%[1]d,1) in(%[1]d,2) in(%[1]d,3) in(%[1]d,4)\n", p)
	}
	if long := len(stepsOf(t, pigeons, "anything")); seen < 200 || long < 200 {
		t.Errorf("only %d and %d steps were checked", seen, long)
	}
}

// The formulas have enough models that a count goes past its first few cubes.
func TestProjectedCountsAndModels(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 0))
	for range 60 {
		const vars = 12
		shown, text := random.Uint32N(1<<vars)|random.Uint32N(1<<vars), ""
		for v := range vars {
			if shown>>v&1 == 1 {
				text += fmt.Sprint(" ", v+1)
			}
		}
		clauses := make([][2]uint32, 4+random.IntN(14)) // the variables, and the values that make it false
		text = fmt.Sprintf("p cnf %d %d\nc p show%s 0\n", vars, len(clauses), text)
		for i := range clauses {
			for _, v := range random.Perm(vars)[:3] {
				negated := random.IntN(2)
				clauses[i][0], clauses[i][1] = clauses[i][0]|1<<v, clauses[i][1]|uint32(negated)<<v
				text += fmt.Sprint((v+1)*(1-2*negated), " ")
			}
			text += "0\n"
		}
		want := map[uint32]bool{}
		for values := range uint32(1 << vars) {
			if !slices.ContainsFunc(clauses, func(c [2]uint32) bool { return values&c[0] == c[1] }) {
				want[values&shown] = true
			}
		}
		parsed, listed := read(t, text, ""), 0
		for _, err := range logic.Models(t.Context(), parsed, gini) {
			if listed++; err != nil {
				t.Fatal(err)
			}
		}
		for _, s := range []solver.Solver{gini, certifying} {
			if count, err := logic.Count(t.Context(), parsed, s, 0); err != nil || count.Int64() != int64(len(want)) || listed != len(want) {
				t.Fatalf("%d shown: counted %v (%v) and listed %d, want %d\n%s", bits.OnesCount32(shown), count, err, listed, len(want), text)
			}
		}
	}
}
