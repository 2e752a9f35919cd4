package cdcl

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/clausal-sat/clausal/cnf"
	checker "github.com/clausal-sat/clausal/internal/sat/proof"
)

var long = flag.Int("long", 1, "run the random tests this many times as long")

func seeds(n int) uint64 {
	if testing.Short() {
		n /= 10
	}
	return uint64(max(n, 1) * *long)
}

// An oracle says whether a formula can be satisfied.
type oracle func(*testing.T, *cnf.Formula) bool

func bruteForce(_ *testing.T, f *cnf.Formula) bool {
	type masks struct{ positive, negative uint }
	var clauses []masks
	for _, clause := range f.Clauses() {
		var m masks
		for _, l := range clause {
			if l > 0 {
				m.positive |= 1 << (l - 1)
			} else {
				m.negative |= 1 << (-l - 1)
			}
		}
		clauses = append(clauses, m)
	}
	for bits := range uint(1) << f.NumVars() {
		if !slices.ContainsFunc(clauses, func(m masks) bool { return bits&m.positive|^bits&m.negative == 0 }) {
			return true
		}
	}
	return false
}

func withUnits(f *cnf.Formula, units []cnf.Lit) *cnf.Formula {
	f = f.Clone()
	for _, l := range units {
		f.Add(l)
	}
	return f
}

// A tester uses one solver at random, and checks every answer.
type tester struct {
	*rand.Rand
	t       *testing.T
	vars    int
	formula *cnf.Formula // with all that was added
	proof   bytes.Buffer
	options Options
	solver  *Solver
}

func (r *tester) lit() cnf.Lit { return cnf.Lit(1+r.IntN(r.vars)) * cnf.Lit(1-2*r.IntN(2)) }

func (r *tester) lits(n int) (lits []cnf.Lit) {
	for range n {
		lits = append(lits, r.lit())
	}
	return lits
}

// constraint returns a clause, or the clauses of a gate for the simplifier to find.
func (r *tester) constraint() []cnf.Clause {
	x, a, b, c := r.lit(), r.lit(), r.lit(), r.lit()
	switch r.IntN(40) {
	case 0:
		return []cnf.Clause{{x, -a}, {-x, a}}
	case 1, 2:
		return []cnf.Clause{{-x, a}, {-x, b}, {x, -a, -b}}
	case 3, 4:
		return []cnf.Clause{{-x, a, b}, {-x, -a, -b}, {x, -a, b}, {x, a, -b}}
	case 5:
		return []cnf.Clause{{-x, -c, a}, {-x, c, b}, {x, -c, -a}, {x, c, -b}}
	case 6:
		return []cnf.Clause{{a, b}}
	}
	return []cnf.Clause{r.lits(3 + r.IntN(3)*r.IntN(2))}
}

// useAtRandom grows a formula from satisfiable to unsatisfiable, asking as it goes.
func useAtRandom(t *testing.T, seed uint64, vars int, options Options, satisfiable oracle) {
	const questions = 12
	r := &tester{Rand: rand.New(rand.NewPCG(seed, 0)), t: t, vars: vars, formula: new(cnf.Formula), options: options}
	for size := vars * (10 + r.IntN(35)) / 10; r.formula.NumClauses() < size; {
		for _, clause := range r.constraint() {
			r.formula.Add(clause...)
		}
	}
	if options.Workers < 2 {
		r.options.Proof, r.options.LRAT, r.options.LaterClauses = &r.proof, seed%2 == 0, questions*(vars+16)
	}
	r.options.Seed = seed % 3
	r.solver = New(r.formula, r.options)
	defer r.solver.Release()
	if seed%5 != 0 {
		r.solver.hurry()
	}
	for range questions {
		if err := r.ask(r.lits(r.IntN(3)*r.IntN(4)), satisfiable); err != nil {
			t.Fatalf("seed %d, %d variables: %v", seed, vars, err)
		}
		r.change()
	}
}

func (r *tester) change() {
	var added []cnf.Clause
	for range r.IntN(2 + r.vars/4) {
		added = append(added, r.constraint()...)
	}
	switch r.IntN(40) {
	case 0, 1, 2, 3:
		added = append(added, r.lits(1))
	case 4, 5:
		r.vars++
	case 6, 7:
		r.solver.Prefer(r.lits(5)...)
	case 8:
		added = append(added, r.lits(r.IntN(2)))
	}
	for _, clause := range added {
		r.formula.Add(clause...)
		r.solver.Add(clause...)
	}
}

func (r *tester) ask(assumptions []cnf.Lit, satisfiable oracle) error {
	r.solver.Budget(int64(r.IntN(2) * r.IntN(50)))
	answer, core, err := r.solver.Solve(r.t.Context(), assumptions...)
	if errors.Is(err, ErrBudget) {
		r.solver.Budget(0)
		answer, core, err = r.solver.Solve(r.t.Context(), assumptions...)
	}
	switch {
	case err != nil:
		return err
	case answer.Verdict == cnf.Satisfiable:
		if i := withUnits(r.formula, assumptions).Falsified(answer.Assignment); i >= 0 {
			return fmt.Errorf("clause %d is false in the solution", i)
		}
		return nil
	case slices.ContainsFunc(core, func(l cnf.Lit) bool { return !slices.Contains(assumptions, l) }):
		return fmt.Errorf("the core %v is not among %v", core, assumptions)
	case satisfiable != nil && satisfiable(r.t, withUnits(r.formula, core)):
		return fmt.Errorf("the core %v can be satisfied", core)
	case r.options.Proof != nil:
		return r.checkProof(core)
	}
	return nil
}

// checkProof holds the proof to the formula and the core, which get the next ids.
func (r *tester) checkProof(core []cnf.Lit) error {
	if slices.ContainsFunc(core, func(l cnf.Lit) bool { return slices.Contains(core, -l) }) {
		return nil
	}
	text := slices.Clone(r.proof.Bytes())
	if len(core) > 0 && r.options.LRAT {
		text = fmt.Appendf(text, "%d 0", r.solver.lastID+1)
		for i := range core {
			text = fmt.Appendf(text, " %d", r.formula.NumClauses()+1+i)
		}
		text = fmt.Appendf(text, " %d 0\n", r.solver.proof.lastID)
	} else if len(core) > 0 {
		text = append(text, "0\n"...)
	}
	return checker.Check(r.t.Context(), withUnits(r.formula, core), "the proof", bytes.NewReader(text))
}

func TestEveryMethodAgreesWithBruteForce(t *testing.T) {
	for _, method := range []Method{Full, Plain, DPLL} {
		for seed := range seeds(300) {
			useAtRandom(t, seed, 3+int(seed%9), Options{Method: method}, bruteForce)
		}
	}
}

// These are large enough for every technique to have work.
func TestLargerAnswersAreProved(t *testing.T) {
	for seed := range seeds(150) {
		useAtRandom(t, seed, 30+int(seed%131), Options{}, nil)
	}
}

func TestPortfolioAgreesWithOneWorker(t *testing.T) {
	alone := func(t *testing.T, f *cnf.Formula) bool {
		answer, _, err := New(f, Options{}).Solve(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		return answer.Verdict == cnf.Satisfiable
	}
	for seed := range seeds(40) {
		useAtRandom(t, seed, 100+int(seed%61), Options{Workers: 2 + int(seed%3)}, alone)
	}
}
