package relax_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/compile/emit"
	"github.com/clausal-sat/clausal/internal/compile/encoder"
	"github.com/clausal-sat/clausal/internal/dev/modeltest"
	"github.com/clausal-sat/clausal/internal/engine/lazy"
	"github.com/clausal-sat/clausal/internal/engine/relax"
	"github.com/clausal-sat/clausal/internal/sat/cdcl"
	"github.com/clausal-sat/clausal/model"
)

var models = flag.Uint64("models", 60, "how many random models of each kind to try")

// A search is a model in a solver, with its relaxation.
type search struct {
	*relax.Relaxation
	t      *testing.T
	solver *cdcl.Solver
	loaded *lazy.Model
	goal   model.Var
}

// open returns nil if the encoder sees that there is no solution.
func open(t *testing.T, m *model.Model) *search {
	t.Helper()
	encoded, err := encoder.Run(t.Context(), m, encode.Options{}, encoder.Extras{OnDemand: true, Relax: true})
	if err != nil {
		t.Fatalf("%v\n%v", err, m)
	}
	if encoded.Relaxation == nil {
		return nil
	}
	s := &search{t: t, solver: cdcl.New(encoded.Formula, cdcl.Options{}), goal: encoded.Relaxation.Goal}
	s.loaded = lazy.Load(s.solver, encoded)
	s.Relaxation = relax.Add(s.loaded, encoded.Relaxation)
	return s
}

func (s *search) add(clause ...cnf.Lit) {
	if !slices.Contains(clause, emit.True) {
		s.solver.Add(slices.DeleteFunc(clause, func(lit cnf.Lit) bool { return lit == emit.False })...)
	}
}

// next returns nil if there is no solution.
func (s *search) next() model.Assignment {
	answer, _, err := s.solver.Solve(s.t.Context())
	if err != nil {
		s.t.Fatal(err)
	}
	if answer.Verdict != cnf.Satisfiable {
		return nil
	}
	values, err := s.loaded.Values(answer.Assignment)
	if err != nil {
		s.t.Fatal(err)
	}
	return values
}

// costs returns the cost of each solution, by trying all values.
func costs(m *model.Model) map[string]int {
	found, values := map[string]int{}, make(model.Assignment, m.NumVars())
	var try func(v int)
	try = func(v int) {
		if v < len(values) {
			for values[v] = range m.Domains()[v].Values() {
				try(v + 1)
			}
		} else if cost, ok := m.Objective().Expr.Value(values); ok && m.Check(values) == nil {
			if m.Objective().Maximize {
				cost = -cost
			}
			if old, ok := found[modeltest.Key(m, values)]; !ok || cost < old {
				found[modeltest.Key(m, values)] = cost
			}
		}
	}
	try(0)
	return found
}

// check lists the solutions up to some cost. A wrong bound, row, cut or reason would lose one.
func check(t *testing.T, m *model.Model, random *rand.Rand, distort func([]float64)) {
	t.Helper()
	left, s := costs(m), open(t, m)
	if s == nil {
		if len(left) > 0 {
			t.Fatalf("there is no relaxation of\n%v", m)
		}
		return
	}
	s.Distort(distort)
	var all []int
	for _, cost := range left {
		all = append(all, cost)
	}
	limit := math.MaxInt
	if slices.Sort(all); len(all) > 0 {
		if limit = all[random.IntN(min(len(all), 8))]; m.Objective().Maximize {
			s.add(s.loaded.AtLeast(s.goal, -limit))
		} else {
			s.add(-s.loaded.AtLeast(s.goal, limit+1))
		}
	}
	for found := 0; ; found++ {
		values := s.next()
		for key, cost := range left {
			if cost <= limit && (values == nil || cost < s.Bound()) {
				t.Fatalf("%s costs %d, but the bound is %d and the next solution %v\n%v", key, cost, s.Bound(), values, m)
			}
		}
		if values == nil || found == 20 {
			return
		}
		if cost, ok := left[modeltest.Key(m, values)]; !ok || cost > limit {
			t.Fatalf("%v is no solution up to the cost %d\n%v", values, limit, m)
		}
		delete(left, modeltest.Key(m, values))
		s.add(s.loaded.Exclude(m, values)...)
	}
}

// linearModel has sums, clauses and conditional sums, whose weights go up to the scale.
func linearModel(random *rand.Rand, scale int) *model.Model {
	m := new(model.Model)
	var vars []model.Var
	var point model.Assignment
	for i := range 8 {
		if i < 6 {
			vars = append(vars, m.NewBool(fmt.Sprint("b", i)))
		} else {
			vars = append(vars, m.NewVar(fmt.Sprint("x", i), model.Between(-1, 1+random.IntN(2))))
		}
		point = append(point, random.IntN(2))
	}
	sum := func(terms int) (s model.Sum) {
		for _, i := range random.Perm(len(vars))[:terms] {
			weight := 1 + random.IntN(max(1, scale>>(3*random.IntN(2)))/(i/6*2+1)+1)
			s = append(s, vars[i].Times(weight*(2*random.IntN(2)-1)))
		}
		return s
	}
	literal := func() model.Constraint { return vars[random.IntN(len(vars))].Is(random.IntN(2)) }
	for range 2 + random.IntN(6) {
		terms := sum(2 + random.IntN(3))
		near, _ := terms.Value(point)
		switch random.IntN(6) {
		case 0:
			m.Require("an equation", model.Eq(terms, model.Const(near)))
		case 1:
			m.Require("a condition", model.If{When: literal(), Then: model.Le(terms, model.Const(near/2))})
		case 2:
			m.Require("pairs", model.And{model.Or{literal(), literal()}, model.Or{literal(), literal()}, model.Or{literal(), literal()}})
		default:
			m.Require("a limit", model.Le(terms, model.Const(near+random.IntN(2))))
		}
	}
	if random.IntN(2) == 0 {
		m.Minimize(sum(4))
	} else {
		m.Maximize(sum(4))
	}
	return m
}

func nonsense(random *rand.Rand) func([]float64) {
	odd := []float64{0, 0.5, -1, 1e-30, 1e18, -1e300, math.Inf(1), math.NaN()}
	return func(numbers []float64) {
		for i := range numbers {
			switch random.IntN(8) {
			case 0:
				numbers[i] = random.NormFloat64()
			case 1:
				numbers[i] *= 1 + random.NormFloat64()/100
			case 2:
				numbers[i] = odd[random.IntN(1+random.IntN(len(odd)))]
			}
		}
	}
}

func TestNoSolutionIsLost(t *testing.T) {
	for name, newModel := range map[string]func(*rand.Rand) *model.Model{
		"general":       func(random *rand.Rand) *model.Model { return modeltest.General(random.Uint64()) },
		"small weights": func(random *rand.Rand) *model.Model { return linearModel(random, 3) },
		"large weights": func(random *rand.Rand) *model.Model { return linearModel(random, 1<<(20+random.IntN(30))) },
		"huge weights":  func(random *rand.Rand) *model.Model { return linearModel(random, 1<<58) },
	} {
		t.Run(name, func(t *testing.T) {
			for seed := range *models {
				random := rand.New(rand.NewPCG(seed, 1))
				if m := newModel(random); m.Objective().Expr != nil {
					check(t, m, random, nil)
					check(t, m, random, nonsense(random))
				}
			}
		})
	}
}

func TestWeightsNearTheLimit(t *testing.T) {
	for seed := range uint64(20) {
		random, m := rand.New(rand.NewPCG(seed, 2)), new(model.Model)
		a, b, c := m.NewBool("a"), m.NewBool("b"), m.NewBool("c")
		huge := func() int { return 1<<60 - 8 - random.IntN(4) }
		m.Require("room", model.Le(model.Sum{a.Times(huge()), b.Times(-huge()), c}, model.Const(random.IntN(3))))
		m.Require("one", model.Or{a, b, c})
		m.Maximize(model.Sum{a.Times(huge()), b.Times(-huge()), c})
		check(t, m, random, nil)
		check(t, m, random, nonsense(random))
	}
}

// Of a ring of 2n+1 in which no neighbours are both chosen, fractions can choose n and a half.
// With many rings, only cuts prove the optimum without a search.
func TestCutsProveTheBoundOfOddRings(t *testing.T) {
	const rings, size = 12, 7
	m := new(model.Model)
	var chosen model.Sum
	for ring := range rings {
		var vars []model.Var
		for i := range size {
			vars = append(vars, m.NewBool(fmt.Sprint("x", ring, "_", i)))
		}
		for i, v := range vars {
			m.Require("apart", model.Not{Of: model.And{v, vars[(i+1)%size]}})
			chosen = append(chosen, v)
		}
	}
	m.Maximize(chosen)
	s := open(t, m)
	got, _ := chosen.Value(s.next())
	if want := rings * (size / 2); got != want || s.Bound() != -want || s.solver.Stats().Conflicts > 0 {
		t.Errorf("got %d with the bound %d after %d conflicts, want %d", got, -s.Bound(), s.solver.Stats().Conflicts, want)
	}
}

func TestTheSupportIsThatOfTheOptimum(t *testing.T) {
	m := new(model.Model)
	size, count := m.NewVar("size", model.Range(0, 3)), m.NewVar("count", model.Between(0, 1000))
	price := model.Element{Index: size, Of: []model.Expr{model.Const(9), model.Const(7), model.Const(2), model.Const(5)}}
	m.Require("enough", model.Ge(count, model.Sum{size, model.Const(40)}))
	m.Minimize(model.Sum{price, count})
	s := open(t, m)
	s.next()
	if got, want := s.Support(m.Domains()), []model.Domain{model.Of(2), model.Of(42)}; !slices.Equal(got, want) || s.Bound() != 44 {
		t.Errorf("got %v with the bound %d, want %v and 44", got, s.Bound(), want)
	}
}
