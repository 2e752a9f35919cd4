package maxsat

import (
	"context"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/internal/lists"
)

// A climber flips one variable at a time, wherever that breaks no hard clause and costs nothing.
// Flips that also gain nothing carry it across plateaus. It numbers the hard clauses first.
type climber struct {
	Problem
	// The clauses that have a literal are clauses[first[slot]:first[slot+1]].
	first, clauses []int32
	values         cnf.Assignment
	// holding counts the true literals of each clause.
	holding []int32
}

// newClimber takes a solution, which the sweeps then change.
func newClimber(ctx context.Context, p Problem, values cnf.Assignment) (*climber, error) {
	const bytesEach = 20
	if err := limit.Reserve(ctx, p.Hard.NumVars()+p.Hard.NumClauses()+len(p.Weights), bytesEach); err != nil {
		return nil, err
	}
	c := &climber{Problem: p, values: values, first: make([]int32, 2*p.Hard.NumVars()+3), holding: make([]int32, p.Hard.NumClauses()+len(p.Weights))}
	for _, lit := range c.literals {
		c.first[lists.Slot(lit)+1]++
	}
	for i := 1; i < len(c.first); i++ {
		c.first[i] += c.first[i-1]
	}
	c.clauses = make([]int32, c.first[len(c.first)-1])
	next := slices.Clone(c.first)
	for clause, lit := range c.literals {
		c.clauses[next[lists.Slot(lit)]] = clause
		if next[lists.Slot(lit)]++; values.Holds(lit) {
			c.holding[clause]++
		}
	}
	return c, nil
}

// literals yields each literal with the number of its clause.
func (p Problem) literals(yield func(int32, cnf.Lit) bool) {
	number := int32(0)
	for _, f := range []*cnf.Formula{p.Hard, p.Soft} {
		for _, clause := range f.Clauses() {
			for _, lit := range clause {
				if !yield(number, lit) {
					return
				}
			}
			number++
		}
	}
}

// sweep tries each variable once, and returns by how much the cost has fallen.
func (c *climber) sweep(ctx context.Context) (gain int, err error) {
	for v := cnf.Var(1); int(v) < len(c.values) && err == nil; v++ {
		if gained, isSolution := c.flip(v); isSolution && gained >= 0 {
			gain += gained
		} else {
			c.flip(v)
		}
		err = limit.Step(ctx, int(v))
	}
	return gain, err
}

func (c *climber) flip(v cnf.Var) (gain int, isSolution bool) {
	lit, numHard := v.Lit(), int32(c.Hard.NumClauses())
	if c.values[v] = !c.values[v]; !c.values[v] {
		lit = -lit
	}
	for _, clause := range c.having(lit) {
		if c.holding[clause]++; c.holding[clause] == 1 && clause >= numHard {
			gain += c.Weights[clause-numHard]
		}
	}
	isSolution = true
	for _, clause := range c.having(-lit) {
		if c.holding[clause]--; c.holding[clause] == 0 && clause >= numHard {
			gain -= c.Weights[clause-numHard]
		} else if c.holding[clause] == 0 {
			isSolution = false
		}
	}
	return gain, isSolution
}

func (c *climber) having(lit cnf.Lit) []int32 {
	return c.clauses[c.first[lists.Slot(lit)]:c.first[lists.Slot(lit)+1]]
}
