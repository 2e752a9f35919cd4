package flatzinc

import (
	"maps"
	"slices"

	"github.com/clausal-sat/clausal/model"
)

// A sum such as n*x + y packs several values into one, as digits do. MiniZinc makes one
// of table[x, y], and people use it to say that pairs differ. An equation is encoded by
// bounds, but the rule that reads such a number goes value by value. So this file states
// the equation that way too: each value is one choice of the digits.

// mostChoices keeps the clauses of one number to about those of the rule that reads it.
const mostChoices = 1 << 12

func (t *translator) spellOutDigits() {
	readByValue := make([]bool, len(t.drafts))
	for _, r := range t.rules {
		for _, v := range variablesReadByValue(r.Constraint) {
			readByValue[v] = true
		}
	}
	for i, r := range t.rules {
		c, ok := r.Constraint.(model.Linear)
		if !ok || c.Op != model.Equal || len(c.Terms) < 3 {
			continue
		}
		widest := slices.MaxFunc(c.Terms, func(a, b model.Term) int { return t.drafts[a.Var].domain.Len() - t.drafts[b.Var].domain.Len() })
		if sign := widest.Coefficient; readByValue[widest.Var] && (sign == 1 || sign == -1) {
			k := slices.Index(c.Terms, widest)
			digits := each(slices.Concat(c.Terms[:k], c.Terms[k+1:]), func(d model.Term) model.Term { return d.Var.Times(-sign * d.Coefficient) })
			if choices := t.choices(digits, sign*c.Total); choices != nil {
				t.rules[i].Constraint = t.byChoices(widest.Var, digits, choices)
			}
		}
	}
}

func variablesReadByValue(c model.Constraint) []model.Var {
	switch c := c.(type) {
	case model.AllDifferent, model.Table, model.Circuit, model.Inverse:
		return c.Scope()
	case model.Compare:
		if access, ok := c.A.(model.Element); ok {
			return access.Index.Scope()
		}
	}
	return nil
}

// choices returns the values of the digits for each value of their sum and the offset. It
// returns nil if the numbers are large, or two choices have the same sum.
func (t *translator) choices(digits []model.Term, offset int) map[int][]int {
	choices := map[int][]int{offset: nil}
	for _, digit := range digits {
		values := t.drafts[digit.Var].domain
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

func (t *translator) byChoices(number model.Var, digits []model.Term, choices map[int][]int) model.And {
	var parts model.And
	var possible []int
	supports := map[model.In]model.Or{}
	for _, sum := range slices.Sorted(maps.Keys(choices)) {
		if !t.drafts[number].domain.Has(sum) {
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
		for value := range t.drafts[digit.Var].domain.Values() {
			parts = append(parts, model.If{When: digit.Var.Is(value), Then: supports[digit.Var.Is(value)]})
		}
	}
	t.drafts[number].domain = model.Among(possible...)
	return parts
}
