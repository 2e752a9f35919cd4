package lazy

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/emit"
	"github.com/clausal-sat/clausal/internal/compile/encoder"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/sat/cdcl"
	"github.com/clausal-sat/clausal/model"
)

// A maker makes random variables for one rule.
type maker struct {
	*rand.Rand
	m *model.Model
}

func (g maker) boolean() model.Var { return g.m.NewBool(fmt.Sprint("b", g.m.NumVars())) }

// integer has up to so many values from low on, perhaps with gaps.
func (g maker) integer(low, most int) model.Var {
	values := model.Range(low, low+g.IntN(most))
	if g.IntN(3) == 0 {
		values = model.FromBits(low, 1+g.Uint64N(1<<most-1))
	}
	return g.m.NewVar(fmt.Sprint("x", g.m.NumVars()), values)
}

func (g maker) integers(count, most int) (vars []model.Var) {
	for range count {
		vars = append(vars, g.integer(g.IntN(4), most))
	}
	return vars
}

// A posted is a constraint, with the deferred rules that together say the same.
type posted struct {
	model.Constraint
	parts []any
}

// rules has a row for each propagator: a random constraint of the kind that it enforces.
var rules = map[string]func(maker) model.Constraint{
	"linear": func(g maker) model.Constraint {
		c := model.Linear{Op: model.AtMost, Total: g.IntN(21) - 10}
		for range 1 + g.IntN(4) {
			c.Terms = append(c.Terms, g.integer(g.IntN(7)-4, 6).Times([]int{-7, -3, -2, -1, 1, 1, 2, 5}[g.IntN(8)]))
		}
		return c
	},
	"product": func(g maker) model.Constraint {
		x := g.integer(g.IntN(3), 7).Times(1)
		y, z := x, g.integer(g.IntN(12)-2, 20).Times(1)
		if g.IntN(5) > 0 {
			y, z = g.integer(-6-g.IntN(3), 7).Times(-1), g.integer(-g.IntN(12)-17, 20).Times(-1)
		}
		return model.Eq(model.Product{A: x, B: y}, z)
	},
	"least or greatest": func(g maker) model.Constraint {
		c := encoder.Choice{Result: g.integer(0, 7), Options: g.integers(1+g.IntN(3), 5), Sign: 1 - 2*g.IntN(2)}
		var some model.Or
		for _, x := range c.Options {
			some = append(some, model.Ge(c.Result.Times(c.Sign), x.Times(c.Sign)))
		}
		return posted{some, []any{c}}
	},
	"element": func(g maker) model.Constraint {
		c := encoder.Choice{Result: g.integer(0, 6), Options: g.integers(1+g.IntN(3), 3), Sign: 1 - 2*g.IntN(2)}
		var some model.Or
		var each model.And
		for _, x := range c.Options {
			b := g.boolean()
			c.Chosen, some, each = append(c.Chosen, b), append(some, b), append(each, model.If{When: b, Then: model.Ge(c.Result.Times(c.Sign), x.Times(c.Sign))})
		}
		return posted{append(each, some), []any{c}}
	},
	"cycles": func(g maker) model.Constraint {
		xs, offset := []model.Var{g.integer(0, 8), g.integer(0, 8), g.integer(0, 8)}, g.integer(-1, 3)
		least := model.Or{model.Ge(xs[0], xs[1]), model.Ge(xs[0], offset)}
		all := posted{least, []any{encoder.Choice{Result: xs[0], Options: []model.Var{xs[1], offset}, Sign: 1}}}
		for range 2 + g.IntN(3) {
			order, weight := g.Perm(3), 1+g.IntN(2)
			c := model.Linear{Terms: []model.Term{xs[order[0]].Times(weight), xs[order[1]].Times(-weight), offset.Times(1 - 2*g.IntN(2))}, Op: model.AtMost, Total: g.IntN(3) - 1}
			all = posted{model.And{all.Constraint, c}, append(all.parts, c)}
		}
		return all
	},
	"cumulative": func(g maker) model.Constraint {
		c, count := model.Cumulative{Capacity: g.integer(1+g.IntN(3), 2)}, 2+g.IntN(2)
		mostlyFixed := func(low int) model.Var { return g.integer(low, max(1, g.IntN(7)-2-count/3*2)) }
		for _, start := range g.integers(count, 9-count) {
			c.Tasks, c.Demands = append(c.Tasks, model.Interval{Start: start, Length: mostlyFixed(g.IntN(5))}), append(c.Demands, mostlyFixed(g.IntN(3)))
		}
		return c
	},
	"table": func(g maker) model.Constraint {
		c := encoder.Table{Table: model.Table{Vars: g.integers(3, 4)}, Is: make([][]model.Var, 3)}
		for range g.IntN(14) {
			var row []int
			for _, v := range c.Vars {
				row = append(row, g.m.Domains()[v].Nth(g.IntN(g.m.Domains()[v].Len())))
			}
			c.Rows = append(c.Rows, row)
		}
		meaning, x, i := model.And{c.Table}, c.Vars[1], 1
		if g.IntN(2) == 0 {
			return posted{meaning, []any{c}}
		}
		var tie posted
		c.Is[i], tie = g.valuesOf(x)
		return posted{append(meaning, tie.Constraint), append(tie.parts, c)}
	},
	"circuit": func(g maker) model.Constraint {
		c, n := encoder.Circuit{Circuit: model.Circuit{First: g.IntN(3), Partial: true}}, 3+g.IntN(3)
		var meaning model.And
		var parts []any
		entries, some := make([]model.Linear, n), g.Perm(n)
		for v := range n {
			values := model.Of(c.First + some[v])
			if v < 4 { // with more Booleans, brute force would take too long
				values = values.Union(model.Of(c.First + g.IntN(n)))
			}
			c.Next = append(c.Next, g.m.NewVar(fmt.Sprint("next", v), values))
			is, tie := g.valuesOf(c.Next[v])
			for i, b := range is {
				to := values.Nth(i) - c.First
				entries[to] = model.Linear{Terms: append(entries[to].Terms, b.Times(1)), Op: model.AtMost, Total: 1}
			}
			c.Is, meaning, parts = append(c.Is, is), append(meaning, tie.Constraint), append(parts, tie.parts...)
		}
		for _, atMostOne := range entries {
			parts = append(parts, atMostOne)
		}
		return posted{append(meaning, c.Circuit), append(parts, c)}
	},
	"connected": func(g maker) model.Constraint { return g.piece() },
}

// valuesOf returns a Boolean for each value of x. Clauses would tie them to it. Here an element does.
func (g maker) valuesOf(x model.Var) (is []model.Var, tie posted) {
	var meaning model.And
	var values []model.Var
	for value := range g.m.Domains()[x].Values() {
		is, values = append(is, g.boolean()), append(values, g.m.NewVar(fmt.Sprint("value", g.m.NumVars()), model.Of(value)))
		meaning = append(meaning, model.Iff{A: is[len(is)-1], B: x.Is(value)})
	}
	return is, posted{meaning, []any{encoder.Choice{Result: x, Options: values, Chosen: is, Sign: 1}, encoder.Choice{Result: x, Options: values, Chosen: is, Sign: -1}}}
}

func (g maker) piece() (c model.Connected) {
	for range 1 + g.IntN(8) {
		c.Chosen = append(c.Chosen, g.boolean())
	}
	if g.IntN(3) == 0 {
		c.Chosen = append(c.Chosen, c.Chosen[0])
	}
	for range g.IntN(2 * len(c.Chosen)) {
		c.Edges = append(c.Edges, [2]int{g.IntN(len(c.Chosen)), g.IntN(len(c.Chosen))})
	}
	return c
}

// A rule that may not bind has nearly all assignments as its solutions, so those must be few.
const mostAssignments = 300

func (g maker) assignments() int {
	count := 1
	for _, values := range g.m.Domains() {
		count *= values.Len()
	}
	return count
}

// The contract: a propagator allows just the solutions of its rule, and each of its reasons
// follows from the rule.
func TestEveryPropagatorAgainstBruteForce(t *testing.T) {
	defer func(usual int64) { firstLoopCheck = usual }(firstLoopCheck)
	firstLoopCheck = 0
	for name, newRule := range rules {
		reasons := 0
		for seed := range uint64(250) {
			g := maker{rand.New(rand.NewPCG(seed, 0)), new(model.Model)}
			rule := newRule(g)
			var when []model.Var
			for left := g.IntN(4) - 1; left > 0 && g.assignments() <= mostAssignments; left-- {
				when = append(when, g.boolean())
			}
			c := newChecker(t, g, rule, when)
			c.label = fmt.Sprintf("%s, seed %d: %s if %v\n%v", name, seed, g.m.Describe(rule), when, g.m)
			if seed%4 == 0 {
				c.moveToCopy()
			}
			c.findAll(g)
			reasons += c.reasons
		}
		if reasons < 300 {
			t.Errorf("%s: only %d reasons were checked", name, reasons)
		}
	}
}

// A checker stands between the solver and the store, and holds every reason to brute force.
type checker struct {
	link
	t         *testing.T
	label     string
	solutions []model.Assignment
	reasons   int
}

func intOf(v model.Var) Int { return Int(2 * (v + 1)) }

func newChecker(t *testing.T, g maker, rule model.Constraint, when []model.Var) *checker {
	solver := cdcl.New(new(cnf.Formula), cdcl.Options{Seed: g.Uint64()})
	c := &checker{link: link{New(solver)}, t: t}
	solver.Attach(c)
	everything := []model.Assignment{nil}
	for v, values := range g.m.Domains() {
		x, share := c.NewInt(values), g.IntN(3) // none, some or all of its bounds get a literal
		var longer []model.Assignment
		for value := range values.Values() {
			if g.m.IsBool(model.Var(v)) || g.IntN(2) < share {
				c.AtLeast(x, value)
			}
			for _, start := range everything {
				longer = append(longer, append(slices.Clip(start), value))
			}
		}
		everything = longer
	}
	c.solutions = slices.DeleteFunc(everything, func(values model.Assignment) bool {
		return !rule.Holds(values) && !slices.ContainsFunc(when, func(b model.Var) bool { return values[b] == 0 })
	})
	all, ok := rule.(posted)
	if !ok {
		all.parts = []any{rule}
	}
	for _, part := range all.parts {
		post(c.Store, part, intsOf(when, intOf), intOf)
	}
	return c
}

// moveToCopy goes on as a helper on another core would.
func (c *checker) moveToCopy() {
	solver := cdcl.New(new(cnf.Formula), cdcl.Options{})
	c.link = c.Copy(solver).(link)
	solver.Attach(c)
	solver.NewVars(len(c.meanings.first) / 2)
	for _, rungs := range c.rungs {
		for i, r := range rungs {
			if solver.Observe(r.lit); i > 0 {
				solver.Add(-r.lit, rungs[i-1].lit)
			}
		}
	}
}

// findAll rules out each solution that it finds, under random assumptions at first.
func (c *checker) findAll(g maker) {
	left := map[string]bool{}
	for _, values := range c.solutions {
		left[fmt.Sprint(values)] = true
	}
	for round := 0; ; round++ {
		var assumptions []cnf.Lit
		for v, values := range g.m.Domains() {
			lit := c.AtLeast(intOf(model.Var(v)), values.Nth(g.IntN(values.Len())))
			if round < 20 && lit.Var() != emit.True.Var() && g.IntN(2) == 0 {
				assumptions = append(assumptions, emit.Signed(lit, g.IntN(2)))
			}
		}
		answer, _, err := c.solver.Solve(c.t.Context(), assumptions...)
		switch {
		case err != nil:
			c.t.Fatal(err)
		case answer.Verdict == cnf.Satisfiable:
			c.takeSolution(g.m, left)
		case len(assumptions) == 0 && len(left) > 0:
			c.t.Fatalf("%s\nhas lost %v", c.label, left)
		case len(assumptions) == 0:
			return
		}
	}
}

func (c *checker) takeSolution(m *model.Model, left map[string]bool) {
	var values model.Assignment
	var differs cnf.Clause
	for v := range model.Var(m.NumVars()) {
		value := c.Value(intOf(v))
		values, differs = append(values, value), append(differs, -c.AtLeast(intOf(v), value), c.AtLeast(intOf(v), value+1))
	}
	if !left[fmt.Sprint(values)] {
		c.t.Fatalf("%s\nallows %v", c.label, values)
	}
	delete(left, fmt.Sprint(values))
	// What the store knows for good may rest on the solutions that are ruled out.
	c.solutions = slices.DeleteFunc(c.solutions, func(other model.Assignment) bool { return slices.Equal(other, values) })
	c.solver.Add(slices.DeleteFunc(differs, func(lit cnf.Lit) bool { return lit == emit.False })...)
}

func reaches(values model.Assignment, x Int, bound int) bool {
	return values[x/2-1]*(1-2*int(x&1)) >= bound
}

// mustFollow checks that the literals are true, and force the bound in every solution.
func (c *checker) mustFollow(lits []cnf.Lit, x Int, bound int) {
	c.reasons++
	for _, lit := range lits {
		if !c.solver.Holds(lit) {
			c.t.Fatalf("%s\ngives the reason %d, which is not true", c.label, lit)
		}
	}
	for _, values := range c.solutions {
		isFalse := func(lit cnf.Lit) bool {
			m := c.meanings.all[c.meanings.first[lists.Slot(lit)]-1]
			return !reaches(values, m.x, m.bound)
		}
		if !slices.ContainsFunc(lits, isFalse) && (x == zero || !reaches(values, x, bound)) {
			c.t.Fatalf("%s\nsays that Int %d is at least %d, by a reason that %v meets", c.label, x, bound, values)
		}
	}
}

func (c *checker) Propagate(assigned []cnf.Lit) ([]cnf.Lit, bool) {
	start := len(c.trail)
	conflict, ok := c.link.Propagate(assigned)
	if conflict = slices.Clone(conflict); !ok {
		c.mustFollow(conflict, zero, 1)
	}
	for i := start; i < len(c.trail); i++ {
		made := c.trail[i]
		for bound := c.boundAfter(made.x, made.previous) + 1; made.by != none && bound <= made.bound; bound++ {
			c.reason.begin(always)
			c.reason.open = append(c.reason.open, wanted{int32(i), bound})
			c.mustFollow(c.reason.finish(), made.x, bound)
		}
	}
	return conflict, ok
}

func (c *checker) Explain(lit cnf.Lit, tag uint32) []cnf.Lit {
	causes := c.link.Explain(lit, tag)
	m := c.meanings.all[c.meanings.first[lists.Slot(lit)]-1]
	c.mustFollow(causes, m.x, m.bound)
	for _, cause := range causes {
		if c.solver.Position(cause) >= c.solver.Position(lit) {
			c.t.Fatalf("%s\nexplains %d by %d, which came later", c.label, lit, cause)
		}
	}
	return causes
}
