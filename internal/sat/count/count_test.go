package count

import (
	"context"
	"errors"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/solver"
)

// count returns the number of models, and how often the oracle found none.
func count(t *testing.T, f *cnf.Formula, shown []cnf.Var) (models *big.Int, refusals int) {
	t.Helper()
	session := solver.Gini{}.Load(f)
	models, err := Models(t.Context(), f, shown, func(ctx context.Context, assumptions []cnf.Lit) (cnf.Assignment, error) {
		result, err := session.Solve(ctx, assumptions...)
		if result.Assignment == nil {
			refusals++
		}
		return result.Assignment, err
	})
	if err != nil {
		t.Fatal(err)
	}
	return models, refusals
}

// addRandom adds clauses over the variables after the first few.
func addRandom(random *rand.Rand, f *cnf.Formula, after, vars, clauses, size int) {
	for range clauses {
		clause := make(cnf.Clause, size)
		for i := range clause {
			clause[i] = cnf.Lit((after + 1 + random.IntN(vars)) * (1 - 2*random.IntN(2)))
		}
		f.Add(clause...)
	}
}

// enumerate lists the settings of the shown variables one by one.
func enumerate(t *testing.T, f *cnf.Formula, shown []cnf.Var) (models int64) {
	t.Helper()
	for session := (solver.Gini{}).Load(f); ; models++ {
		result, err := session.Solve(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if result.Assignment == nil {
			return models
		}
		var exclude cnf.Clause
		for _, v := range shown {
			if exclude = append(exclude, v.Lit()); result.Assignment.Holds(v.Lit()) {
				exclude[len(exclude)-1] *= -1
			}
		}
		if len(exclude) == 0 {
			return 1
		}
		session.Add(exclude...)
	}
}

func TestAgainstEnumeration(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for round := range 600 {
		f, vars := new(cnf.Formula), 1+random.IntN(9)
		f.NewVars(vars)
		addRandom(random, f, 0, vars, random.IntN(2*vars), 3)
		addRandom(random, f, 0, vars, random.IntN(4), 1+random.IntN(5))
		shown := []cnf.Var{}
		for v := range vars {
			if round%2 == 0 || random.IntN(2) == 0 {
				shown = append(shown, cnf.Var(v+1))
			}
		}
		want := enumerate(t, f, shown)
		if round%2 == 0 {
			shown = nil
		}
		if got, _ := count(t, f, shown); got.Int64() != want {
			t.Fatalf("%v models over %v, want %d\n%v", got, shown, want, f)
		}
		byParts, unused := big.NewInt(1), vars
		for _, part := range Parts(f) {
			models, _ := count(t, part.Formula, nil)
			byParts, unused = byParts.Mul(byParts, models), unused-len(part.Vars)
		}
		if shown == nil && byParts.Int64()<<unused != want {
			t.Fatalf("the parts have %v models, want %d\n%v", byParts, want, f)
		}
	}
}

// Under some settings of three switches, a large block has no model. The oracle then
// refuses every branch of a smaller block, whose count is needed again later.
func TestARefusalDoesNotSpoilTheCache(t *testing.T) {
	random, refusals := rand.New(rand.NewPCG(2, 1)), 0
	for range 25 {
		f, shown := new(cnf.Formula), []cnf.Var{1, 2, 3}
		for block, vars := range []int{50, 60} {
			part, after := new(cnf.Formula), 3+50*block
			addRandom(random, part, after, vars, vars*(7+3*block)/2, 3)
			for i, clause := range part.Clauses() {
				if i%20 == 0 && block == 0 || i%2 == 0 && block == 1 {
					clause = append(clause, cnf.Lit(1+random.IntN(3)))
				}
				f.Add(clause...)
			}
			for v := range 5 - 4*block {
				shown = append(shown, cnf.Var(after+1+v))
			}
		}
		got, n := count(t, f, shown)
		if refusals += n; got.Int64() != enumerate(t, f, shown) {
			t.Fatalf("%v models over %v is wrong\n%v", got, shown, f)
		}
	}
	if refusals == 0 {
		t.Error("the oracle never refused a branch")
	}
}

func TestLooseFormulasAreNotEnumerated(t *testing.T) {
	const n = 5000
	chain, apart := new(cnf.Formula), new(cnf.Formula)
	fibonacci, previous := big.NewInt(2), big.NewInt(1)
	for v := cnf.Lit(1); v <= n; v++ {
		chain.Add(v, v+1)
		apart.Add(3*v-2, 1-3*v, 3*v)
		fibonacci, previous = new(big.Int).Add(fibonacci, previous), fibonacci
	}
	for f, want := range map[*cnf.Formula]*big.Int{chain: fibonacci, apart: new(big.Int).Exp(big.NewInt(7), big.NewInt(n), nil)} {
		if got, _ := count(t, f, nil); got.Cmp(want) != 0 {
			t.Errorf("got a count of %d bits, want another of %d", got.BitLen(), want.BitLen())
		}
	}
}

func TestCountingStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	f := new(cnf.Formula)
	addRandom(rand.New(rand.NewPCG(3, 1)), f, 0, 300, 600, 3)
	if _, err := Models(ctx, f, nil, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
