package presolve

import (
	"context"
	"maps"
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/lower"
	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/model"
)

// A sum such as n*x + y packs several values into one, as digits do. MiniZinc makes one
// of table[x, y], and people use it to say that pairs differ. An equation is encoded by
// bounds, but the rule that reads such a number goes value by value. So this file states
// the equation that way too: each value is one choice of the digits.

// mostChoices keeps the clauses of one number to about those of the rule that reads it.
// Each choice takes a clause for every digit, so those are few too.
const mostChoices, mostDigits = 1 << 12, 4

func spellOutDigits(ctx context.Context, m *model.Model) (*model.Model, error) {
	readByValue := make([]bool, m.NumVars())
	for _, rule := range m.Rules() {
		for _, v := range variablesReadByValue(rule.Constraint) {
			readByValue[v] = true
		}
	}
	var changes []restatement
	domains := m.Domains()
	for i, rule := range m.Rules() {
		c, ok := equationIn(rule.Constraint)
		if !ok || len(c.Terms) < 3 || len(c.Terms) > mostDigits+1 {
			continue
		}
		number := slices.MaxFunc(c.Terms, func(a, b model.Term) int { return domains[a.Var].Len() - domains[b.Var].Len() })
		sign := number.Coefficient
		if !readByValue[number.Var] || sign != 1 && sign != -1 {
			continue
		}
		if err := limit.Check(ctx); err != nil {
			return nil, err
		}
		var digits []model.Term
		for _, term := range c.Terms {
			if term != number {
				digits = append(digits, term.Var.Times(-sign*term.Coefficient))
			}
		}
		if choices := choicesOf(domains, digits, sign*c.Total); choices != nil {
			changes = append(changes, restatement{i, byChoices(domains, number.Var, digits, choices)})
		}
	}
	return restated(ctx, m, changes)
}

// equationIn returns c as a Linear, if it is an equation of multiples of different variables.
func equationIn(c model.Constraint) (equation model.Linear, ok bool) {
	if compare, isCompare := c.(model.Compare); isCompare && compare.Op == model.Equal {
		equation, ok = lower.Linear(compare)
		return equation, ok && len(equation.Terms) <= mostDigits+1 && len(slices.Compact(slices.Sorted(slices.Values(equation.Scope())))) == len(equation.Terms)
	}
	equation, ok = c.(model.Linear)
	return equation, ok && equation.Op == model.Equal
}

func variablesReadByValue(c model.Constraint) []model.Var {
	switch c := c.(type) {
	case model.AllDifferent, model.Table, model.Circuit, model.Inverse:
		return c.Scope()
	case model.Compare:
		for _, side := range [...]model.Expr{c.A, c.B} {
			if access, ok := side.(model.Element); ok {
				return access.Index.Scope()
			}
		}
	}
	return nil
}

// choicesOf returns the values of the digits for each value of their sum and the offset. It
// returns nil if the numbers are large, or two choices have the same sum.
func choicesOf(domains []model.Domain, digits []model.Term, offset int) map[int][]int {
	choices := map[int][]int{offset: nil}
	for _, digit := range digits {
		values := domains[digit.Var]
		if max(digit.Coefficient, -digit.Coefficient, values.Max(), -values.Min()) > 1<<20 || len(choices)*values.Len() > mostChoices {
			return nil
		}
		longer := map[int][]int{}
		for sum, choice := range choices {
			for value := range values.Values() {
				longer[sum+digit.Coefficient*value] = append(slices.Clip(choice), value)
			}
		}
		if len(longer) < len(choices)*values.Len() {
			return nil
		}
		choices = longer
	}
	return choices
}

func byChoices(domains []model.Domain, number model.Var, digits []model.Term, choices map[int][]int) model.And {
	var parts model.And
	var possible []int
	supports := map[model.In]model.Or{}
	for _, sum := range slices.Sorted(maps.Keys(choices)) {
		if !domains[number].Has(sum) {
			continue
		}
		chosen := make(model.And, len(digits))
		for i, value := range choices[sum] {
			is := digits[i].Var.Is(value)
			chosen[i], supports[is] = is, append(supports[is], number.Is(sum))
		}
		parts = append(parts, model.If{When: number.Is(sum), Then: chosen}, model.If{When: chosen, Then: number.Is(sum)})
		possible = append(possible, sum)
	}
	for _, digit := range digits {
		for value := range domains[digit.Var].Values() {
			parts = append(parts, model.If{When: digit.Var.Is(value), Then: supports[digit.Var.Is(value)]})
		}
	}
	return append(parts, model.In{Var: number, Values: model.Among(possible...)})
}
