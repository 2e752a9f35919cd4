package maxsat

import (
	"errors"
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/dev/modeltest"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/internal/engine/optimize"
)

var problems = flag.Uint64("problems", 600, "how many random problems to try")

const numVars = 7

// randomProblem has empty clauses, repeated and opposite literals, and weights of 0 and near the limit.
func randomProblem(r *rand.Rand) Problem {
	p, heaviest := Problem{Hard: new(cnf.Formula), Soft: new(cnf.Formula)}, []int{2, 9, 1 << 54}[r.IntN(3)]
	clause := func(length int) (lits []cnf.Lit) {
		for range length {
			lits = append(lits, cnf.Lit((1+r.IntN(numVars))*(1-2*r.IntN(2))))
		}
		return lits
	}
	p.Hard.NewVars(numVars)
	for range r.IntN(14) {
		p.Hard.Add(clause(min(1+r.IntN(8), 2+r.IntN(2)))...)
	}
	for range r.IntN(30) {
		p.Soft.Add(clause(min(r.IntN(20), 1+r.IntN(3)))...)
		p.Weights = append(p.Weights, r.IntN(heaviest))
	}
	return p
}

// costsOf has the cost of each solution, by its bits.
func costsOf(p Problem) map[int]int {
	costs := map[int]int{}
	for bits := range 1 << numVars {
		holds := func(lit cnf.Lit) bool { return bits>>(lit.Var()-1)&1 == 1 == (lit > 0) }
		costs[bits] = 0
		for i, clause := range p.Soft.Clauses() {
			if !slices.ContainsFunc(clause, holds) {
				costs[bits] += p.Weights[i]
			}
		}
		for _, clause := range p.Hard.Clauses() {
			if !slices.ContainsFunc(clause, holds) {
				delete(costs, bits)
			}
		}
	}
	return costs
}

func TestAgainstBruteForce(t *testing.T) {
	defer func(bytes, few int) { room, fewGroups = bytes, few }(room, fewGroups)
	choice, _ := choose.Decide(choose.Request{})
	ends := map[string]int{}
	for seed := range modeltest.Seeds(*problems) {
		r := rand.New(rand.NewPCG(seed, 0))
		room, fewGroups = r.IntN(30*perGroup), 1+r.IntN(8)
		p := randomProblem(r)
		costs, least := costsOf(p), -1
		for _, cost := range costs {
			if least < 0 || cost < least {
				least = cost
			}
		}
		check := func(next optimize.Improvement) {
			bits := 0
			for v, value := range next.Values {
				bits |= value << v
			}
			if cost, ok := costs[bits]; !ok || cost != next.Objective || next.Bound > least {
				t.Fatalf("seed %d: %+v is wrong, where the least cost is %d", seed, next, least)
			}
		}
		switch best, err := p.Best(t.Context(), choice.IncrementalOn(1), new(engine.Stats), check); {
		case err == nil && best.Values == nil && least < 0:
			ends["no solution"]++
		case err == nil && best.Optimal && best.Objective == least:
			check(best)
			ends["optimal"]++
		case errors.Is(err, ErrTooManyGroups) && !best.Optimal && len(p.Weights) > 4*fewGroups:
			check(best)
			ends["too many groups"]++
		default:
			t.Errorf("seed %d: got %+v and %v, want the cost %d", seed, best, err, least)
		}
	}
	if len(ends) < 3 {
		t.Errorf("the searches ended only in %v", ends)
	}
}
