package cryptarithm

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/internal/compile/bounds"
	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/model"
)

// maxName is the longest formula, in bytes, that is spelled out in a name.
const maxName = 120

// A label tells apart the rules and helpers of different equations, by a prefix
// for each. Players get a suffix instead, such as " of equation 2".
type label struct{ rule, helper, of string }

// A citer returns the clues that the rule of this name rests on.
type citer func(rule string) []model.Clue

// requireZero states that s is 0: each column, with the carry into it, is a
// multiple of the base and carries that on, and the last carries nothing.
func (c *compiler) requireZero(s sum, name label, cite citer) {
	if !c.spend(s.size() + helperSize*len(s.columns)) {
		return
	}
	equations := make([]column, len(s.columns))
	clues := make([][]model.Clue, len(s.columns))
	var carry column
	for i, col := range s.columns {
		equation := &equations[i]
		equation.add(col, 1)
		equation.add(carry, 1)
		if i < len(s.columns)-1 {
			low, high := c.bounds(*equation)
			carry = c.newCarry(name, i+1, -bounds.Floor(-low, c.base), bounds.Floor(high, c.base))
			equation.add(carry, -c.base)
		}
		place := "column " + strconv.Itoa(i+1)
		rule, spoken, says := name.rule+place, place+name.of, "the digits must add up"
		if formula := c.formula(*equation, c.m.Name); len(formula) <= maxName {
			says = c.formula(*equation, func(v model.Var) string { return meta.Label(c.m, v) })
			rule, spoken = rule+": "+formula, spoken+" ("+says+")"
		}
		clues[i] = cite(rule)
		c.m.AddRule(meta.With(
			model.Rule{Name: rule, Constraint: equation.linear(model.Equal), Clues: clues[i]},
			meta.Rule{Role: meta.RoleColumn, Gloss: "In " + place + " from the right" + name.of + ", " + says, Label: spoken},
		))
	}
	c.implyTogether(equations, clues, name)
}

// newCarry adds the carry out of a column, from low to high. One too wide for a domain
// is split: carry2 is then carry2.digit1 + 10*carry2.digit2.
func (c *compiler) newCarry(of label, from, low, high int) column {
	high = max(low, high) // if nothing fits, the column's rule says so
	var carry column
	place := 1
	add := func(domain model.Domain, split bool) {
		name := "carry" + strconv.Itoa(from)
		spoken := name + of.of
		if split {
			digit := strconv.Itoa(len(carry.terms) + 1)
			name, spoken = name+".digit"+digit, "digit "+digit+" of "+spoken
		}
		v := meta.Place(c.m, c.m.NewHelper(of.helper+name, domain), meta.Position{Column: from})
		meta.SetLabel(c.m, v, spoken)
		carry.terms = append(carry.terms, v.Times(place))
	}
	for ; high-low >= model.MaxSpan; place *= c.base {
		add(model.Range(0, c.base-1), true)
		low, high = bounds.Floor(low, c.base), bounds.Floor(high, c.base)
	}
	add(model.Range(low, high), place > 1)
	return carry
}

// implyTogether adds the leftmost columns up into one rule, as many as cannot
// overflow. The carries between them cancel, and what is left bounds the heavy
// letters far better than any one column does.
func (c *compiler) implyTogether(equations []column, clues [][]model.Clue, name label) {
	first, magnitude := len(equations), 0.0
	for ; first > 0; first-- {
		magnitude = magnitude*float64(c.base) + float64(max(1, c.magnitude(equations[first-1])))
		if magnitude > math.MaxInt/16 {
			break
		}
	}
	if len(equations)-first < 2 {
		return
	}
	var whole column
	place := 1
	for _, equation := range equations[first:] {
		whole.add(equation, place)
		place *= c.base
	}
	columns := fmt.Sprintf("columns %d to %d", first+1, len(equations))
	c.m.AddRule(meta.With(
		model.Rule{Name: name.rule + columns + " together", Implied: true, Constraint: whole.linear(model.Equal), Clues: slices.Compact(slices.Concat(clues[first:]...))},
		meta.Rule{Label: "the sum of " + columns + name.of},
	))
}

// formula spells "the column is 0" with no minus signs.
func (c *compiler) formula(col column, nameOf func(model.Var) string) string {
	type key struct {
		v        model.Var
		positive bool
	}
	sides := map[bool][]string{}
	for _, t := range merge(col.terms, func(t model.Term) key { return key{t.Var, t.Coefficient > 0} }) {
		text := nameOf(t.Var)
		if abs(t.Coefficient) != 1 {
			text = strconv.Itoa(abs(t.Coefficient)) + "*" + text
		}
		sides[t.Coefficient > 0] = append(sides[t.Coefficient > 0], text)
	}
	if col.constant != 0 {
		sides[col.constant > 0] = append(sides[col.constant > 0], strconv.Itoa(abs(col.constant)))
	}
	return cmp.Or(strings.Join(sides[true], " + "), "0") + " = " + cmp.Or(strings.Join(sides[false], " + "), "0")
}
