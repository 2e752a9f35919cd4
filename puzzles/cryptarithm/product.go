package cryptarithm

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/bounds"
	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/model"
)

// maxScaled is the largest column that is multiplied by a constant as it
// stands. A larger one is carried first, so coefficients cannot pile up.
const maxScaled = 1000

// multiply does long multiplication, and leaves the partial products in their
// columns for whoever needs them added up.
func (c *compiler) multiply(a, b sum) sum {
	if a.isConstant() && !b.isOne() {
		a, b = b, a
	}
	if b.isOne() {
		return a
	}
	if len(a.columns)+len(b.columns) > maxWidth && c.tooLarge == nil {
		c.tooLarge = c.at.Errorf("the puzzle is too large: this value could have more than %d digits", maxWidth)
	}
	if c.tooLarge != nil {
		return c.small(0)
	}
	var corners []*big.Int
	for _, x := range []*big.Int{a.low, a.high} {
		corners = append(corners, new(big.Int).Mul(x, b.low), new(big.Int).Mul(x, b.high))
	}
	product := sum{low: slices.MinFunc(corners, (*big.Int).Cmp), high: slices.MaxFunc(corners, (*big.Int).Cmp)}
	switch {
	case product.isConstant():
		product = c.constant(product.low)
		c.spend(product.size())
	case b.isConstant():
		product.columns = c.scale(a, c.constant(b.low))
	default:
		product.columns = c.partialProducts(c.numeral(a), c.numeral(b))
	}
	if c.tooLarge != nil {
		return c.small(0)
	}
	return product
}

// scale multiplies by a constant, which needs no helpers.
func (c *compiler) scale(s, factor sum) []column {
	if slices.ContainsFunc(s.columns, func(col column) bool { return c.magnitude(col) > maxScaled }) {
		s = c.sumOf(c.numeral(s))
	}
	if !c.spend(s.size() * len(factor.columns)) {
		return nil
	}
	columns := make([]column, len(s.columns)+len(factor.columns)-1)
	for i, col := range s.columns {
		for j, digit := range factor.columns {
			columns[i+j].add(col, digit.constant)
		}
	}
	return columns
}

func (c *compiler) partialProducts(a, b numeral) []column {
	if !c.spend(2 * len(a) * len(b)) {
		return nil
	}
	columns := make([]column, len(a)+len(b))
	for i, x := range a {
		for j, y := range b {
			switch {
			case x.fixed:
				columns[i+j].add(y.column(), x.value)
			case y.fixed:
				columns[i+j].add(x.column(), y.value)
			default:
				digits, ok := c.digitProduct(x.variable, y.variable)
				if !ok {
					return nil
				}
				for k, v := range digits {
					columns[i+j+k].add(digit{variable: v}.column(), 1)
				}
			}
		}
	}
	return columns
}

// digitProduct returns helpers for the low and the high digit of x times y.
func (c *compiler) digitProduct(x, y model.Var) (digits [2]model.Var, ok bool) {
	key := [2]model.Var{min(x, y), max(x, y)}
	if digits, ok := c.products[key]; ok {
		return digits, true
	}
	factors := slices.Compact([]model.Var{x, y})
	table := c.timesTable(factors)
	if !c.spend(len(table.rows)) {
		return digits, false
	}
	name := c.m.Name(x) + "*" + c.m.Name(y)
	spoken := meta.Label(c.m, x) + " × " + meta.Label(c.m, y)
	if len(name) > maxName {
		name, spoken = fmt.Sprint("product", len(c.products)+1), fmt.Sprint("product ", len(c.products)+1)
	}
	digits[0] = c.m.NewHelper("low("+name+")", table.low)
	meta.SetLabel(c.m, digits[0], "the last digit of "+spoken)
	digits[1] = c.m.NewHelper("high("+name+")", table.high)
	meta.SetLabel(c.m, digits[1], "the carry of "+spoken)
	c.m.AddRule(meta.With(
		model.Rule{Name: "the digits of " + name, Constraint: model.Table{Vars: append(factors, digits[1], digits[0]), Rows: table.rows}},
		meta.Rule{Label: "the times table for " + spoken, Gloss: "the product splits into a last digit and a carry"},
	))
	c.products[key] = digits
	return digits, true
}

// A timesTable has a row of factors, high digit and low digit for each product.
type timesTable struct {
	rows      [][]int
	low, high model.Domain
}

// timesTable returns the table for two factors, or for the square of one.
func (c *compiler) timesTable(factors []model.Var) timesTable {
	var key [2]model.Domain
	for i, v := range factors {
		key[i] = c.m.Domains()[v]
	}
	if table, ok := c.timesTables[key]; ok {
		return table
	}
	var table timesTable
	var lows, highs []int
	add := func(product int, factors ...int) {
		high := bounds.Floor(product, c.base)
		low := product - high*c.base
		table.rows = append(table.rows, append(factors, high, low))
		lows, highs = append(lows, low), append(highs, high)
	}
	for x := range key[0].Values() {
		if len(factors) == 1 {
			add(x*x, x)
		}
		for y := range key[1].Values() {
			add(x*y, x, y)
		}
	}
	table.low, table.high = model.Of(lows...), model.Of(highs...)
	c.timesTables[key] = table
	return table
}
