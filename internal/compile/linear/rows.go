package linear

import (
	"encoding/binary"
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/bounds"
	"github.com/clausal-sat/clausal/model"
)

// This file makes the rows few. A column that is only a name for a short sum gives way to that
// sum, and rows with the same terms become one.

// maxDefinition is the most terms that are put in for one column.
const maxDefinition = 32

// define notes that a number equals a sum. If the number is one column, it gets no row.
func (c *Collector) define(number, value form) {
	equation := c.expand(value.plus(-1, number))
	if len(number.terms) == 1 && len(equation.terms) <= maxDefinition && !equation.overflowed && number.terms[0].column != c.goal {
		own := number.terms[0].column
		if i := slices.IndexFunc(equation.terms, func(t term) bool { return t.column == own }); i >= 0 {
			if equation, evenly := equation.reduced(); evenly && max(equation.terms[i].weight, -equation.terms[i].weight) == 1 {
				sign := -equation.terms[i].weight
				equation.terms = slices.Delete(equation.terms, i, i+1)
				c.definitions[own] = form{}.plus(sign, equation)
				c.use(equation)
				return
			}
		}
	}
	c.state(equation, true)
}

// expand puts in the definitions. Each has only columns that had none at the time, so it ends.
func (c *Collector) expand(f form) form {
	expanded := form{constant: f.constant, overflowed: f.overflowed}
	for _, t := range f.terms {
		if definition, ok := c.definitions[t.column]; ok {
			definition = c.expand(definition)
			c.definitions[t.column] = definition
			expanded = expanded.plus(t.weight, definition)
		} else {
			expanded.terms = append(expanded.terms, t)
		}
	}
	return expanded.normal()
}

// reduced divides the weights by what they have in common, so that the result is at most 0
// exactly when f is. It reports whether the constant could be divided too.
func (f form) reduced() (_ form, evenly bool) {
	divisor := 0
	for _, t := range f.terms {
		divisor = bounds.GCD(divisor, t.weight)
	}
	if divisor <= 1 {
		return f, true
	}
	smaller := form{slices.Clone(f.terms), bounds.Ceil(f.constant, divisor), f.overflowed}
	for i := range smaller.terms {
		smaller.terms[i].weight /= divisor
	}
	return smaller, f.constant%divisor == 0
}

// Rows returns the rows, once all rules are encoded.
func (c *Collector) Rows() []Row {
	for x := range c.views.WithOwnLiterals() {
		c.tie(x)
	}
	var rows []Row
	var key []byte
	byTerms := map[string]int{}
	for i, s := range c.statements {
		c.w.Poll(i)
		f, _ := c.expand(s.form).reduced()
		if most, ok := f.most(); !ok || len(f.terms) == 0 || most <= 0 && !s.equal {
			continue
		}
		row := Row{Low: -Unbounded, High: -f.constant}
		if s.equal {
			row.Low = row.High
		}
		if f.terms[0].weight < 0 {
			f, row.Low, row.High = f.negated(), -row.High, -row.Low
		}
		key = key[:0]
		for _, t := range f.terms {
			key = binary.AppendVarint(binary.AppendVarint(key, int64(t.id())), int64(t.weight))
		}
		if same, ok := byTerms[string(key)]; ok {
			rows[same].Low, rows[same].High = max(rows[same].Low, row.Low), min(rows[same].High, row.High)
		} else if !f.overflowed {
			for _, t := range f.terms {
				row.Terms = append(row.Terms, c.hold(t.column).Times(t.weight))
			}
			byTerms[string(key)], rows = len(rows), append(rows, row)
		}
	}
	return rows
}

func (c *Collector) hold(k column) model.Var {
	if k.x != nil {
		return k.x.Hold()
	}
	c.held[k] = c.views.HoldLit(k.boolean.Lit())
	return c.held[k]
}
