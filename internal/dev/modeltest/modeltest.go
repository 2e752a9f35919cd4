// Package modeltest makes small random models, and solves them by brute force.
// It is the oracle of the tests of every stage.
package modeltest

import (
	"flag"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/clausal-sat/clausal/model"
)

var firstSeed = flag.Uint64("seed", 0, "the seed of the first random model")

// Seeds yields so many seeds, from the one that the flag -seed gives.
func Seeds(count uint64) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		for i := range count {
			if !yield(*firstSeed + i) {
				return
			}
		}
	}
}

// BruteForce tries every assignment, and returns the Keys of the solutions,
// sorted and each once.
func BruteForce(m *model.Model) []string {
	var keys []string
	eachSolution(m, func(values model.Assignment) { keys = append(keys, Key(m, values)) })
	slices.Sort(keys)
	return slices.Compact(keys)
}

func eachSolution(m *model.Model, visit func(model.Assignment)) {
	values := make(model.Assignment, m.NumVars())
	var try func(v int)
	try = func(v int) {
		if v == len(values) {
			if m.Check(values) == nil {
				visit(values)
			}
			return
		}
		for values[v] = range m.Domains()[v].Values() {
			try(v + 1)
		}
	}
	try(0)
}

// Key spells the values of the puzzle variables.
func Key(m *model.Model, values model.Assignment) string {
	var answer []int
	for v, value := range values {
		if !m.IsHelper(model.Var(v)) {
			answer = append(answer, value)
		}
	}
	return fmt.Sprint(answer)
}

// Keys returns the sorted Keys of the solutions, repeats included, to compare
// with BruteForce.
func Keys(m *model.Model, solutions iter.Seq2[model.Assignment, error]) ([]string, error) {
	var keys []string
	for values, err := range solutions {
		if err != nil {
			return nil, err
		}
		keys = append(keys, Key(m, values))
	}
	slices.Sort(keys)
	return keys, nil
}

// Random returns a model of two to eight variables, with domains that have holes and
// negative values, up to six clues of every kind of constraint, and rules that
// those imply.
func Random(seed uint64) *model.Model {
	g := generator{rand.New(rand.NewPCG(seed, 0)), new(model.Model)}
	variables, clues := 2+g.IntN(4), 1+g.IntN(3)
	if g.IntN(4) == 0 {
		variables, clues = variables+3, clues+g.IntN(4)
	}
	g.addVariables(variables)
	for i := range clues {
		name := fmt.Sprint("rule ", i)
		g.m.Require(name, g.constraint(), g.m.NewClue(name))
	}
	for _, rule := range slices.Clone(g.m.Rules()) {
		if g.IntN(3) == 0 {
			g.imply(rule)
		}
	}
	return g.m
}

// maxAssignments keeps brute force quick.
const maxAssignments = 4000

func (g generator) addVariables(n int) {
	common, assignments := model.Range(1, 2+g.IntN(3)), 1
	for i := range n {
		domain := common
		if g.IntN(3) == 0 {
			domain = g.domain()
		}
		if assignments*domain.Len()<<(n-1-i) > maxAssignments {
			domain = model.Range(1, 2)
		}
		assignments *= domain.Len()
		if i > 0 && g.IntN(6) == 0 {
			g.m.NewHelper(fmt.Sprint("h", i), domain)
		} else {
			g.m.NewVar(fmt.Sprint("x", i), domain)
		}
	}
}

// imply adds a consequence of the rule, of the sorts that puzzles add.
func (g generator) imply(rule model.Rule) {
	name, consequence := "by "+rule.Name, rule.Constraint
	switch c := rule.Constraint.(type) {
	case model.DistinctSum:
		sum := model.Linear{Total: c.Total}
		for _, v := range c.Vars {
			sum.Terms = append(sum.Terms, model.Term{Coefficient: 1, Var: v})
		}
		consequence = sum
	case model.AllDifferent:
		consequence = model.AllDifferent{Vars: c.Vars[:g.IntN(len(c.Vars)+1)]}
	case model.Linear:
		for _, other := range g.m.Rules() {
			if d, ok := other.Constraint.(model.Linear); ok && d.Op == model.Equal {
				c.Terms, c.Total = slices.Concat(c.Terms, d.Terms), c.Total+d.Total
				g.m.Imply(name, c, slices.Concat(rule.Clues, other.Clues)...)
				return
			}
		}
	}
	g.m.Imply(name, consequence, rule.Clues...)
}

type generator struct {
	*rand.Rand
	m *model.Model
}

func (g generator) domain() model.Domain { return model.FromBits(g.IntN(5)-2, 1+g.Uint64N(63)) }

func (g generator) variable() model.Var { return model.Var(g.IntN(g.m.NumVars())) }

// variables seldom repeats one, because most constraints are then trivial.
func (g generator) variables() []model.Var {
	var vars []model.Var
	for _, v := range g.Perm(g.m.NumVars())[:g.IntN(g.m.NumVars()+1)] {
		vars = append(vars, model.Var(v))
	}
	if g.IntN(10) == 0 {
		vars = append(vars, g.variable())
	}
	return vars
}

func (g generator) value(v model.Var) int {
	values := slices.Collect(g.m.Domains()[v].Values())
	return values[g.IntN(len(values))]
}

func (g generator) constraint() model.Constraint {
	vars, salt := g.variables(), g.IntN(1000)
	switch g.IntN(10) {
	case 0:
		return model.In{Var: g.variable(), Values: g.domain()}
	case 1:
		var c model.AnyOf
		for _, v := range vars {
			c.Options = append(c.Options, model.In{Var: v, Values: g.domain()})
		}
		return c
	case 2, 3:
		return model.AllDifferent{Vars: vars}
	case 4:
		c := model.DistinctSum{Vars: vars}
		for _, v := range vars {
			c.Total += g.value(v)
		}
		return c
	case 5, 6:
		c := model.Linear{Op: model.Op(g.IntN(2)), Total: g.IntN(5) / 4}
		for _, v := range vars {
			term := model.Term{Coefficient: (g.IntN(7) - 3) * (1 + g.IntN(4)/3*salt), Var: v}
			c.Terms, c.Total = append(c.Terms, term), c.Total+term.Coefficient*g.value(v)
		}
		return c
	case 7:
		return model.Relation{A: g.variable(), B: g.variable(), Allows: func(a, b int) bool { return (a*a*7+b*salt)%3 != 0 }}
	case 8:
		c := model.Table{Vars: vars, Rows: make([][]int, g.IntN(12))}
		for i := range c.Rows {
			for _, v := range vars {
				c.Rows[i] = append(c.Rows[i], g.value(v)+g.IntN(10)/9)
			}
		}
		return c
	default:
		return model.Automaton{
			Vars:    vars,
			Start:   salt % 3,
			Step:    func(state, i, value int) (int, bool) { return (state*2 + value + i) % 4, (state+value*salt)%7 != 0 },
			Accepts: func(state int) bool { return (state+salt)%3 != 0 },
		}
	}
}
