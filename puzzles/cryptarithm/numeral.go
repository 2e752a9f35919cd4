package cryptarithm

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/model"
)

// A numeral is an integer after carrying, its least significant digit first.
// Only the last digit can be negative, and it is whenever the integer is: in
// base 10, -7 is 3 and then -1.
type numeral []digit

func (c *compiler) domain(d digit) model.Domain {
	if d.fixed {
		return model.Of(d.value)
	}
	return c.m.Domains()[d.variable]
}

func (d digit) column() column {
	if d.fixed {
		return column{constant: d.value}
	}
	return column{terms: []model.Term{{Coefficient: 1, Var: d.variable}}}
}

func (c *compiler) sumOf(digits numeral) sum {
	s := sum{make([]column, len(digits)), new(big.Int), new(big.Int)}
	base := big.NewInt(int64(c.base))
	for i, d := range slices.Backward(digits) {
		s.columns[i] = d.column()
		s.low.Add(s.low.Mul(s.low, base), big.NewInt(int64(c.domain(d).Min())))
		s.high.Add(s.high.Mul(s.high, base), big.NewInt(int64(c.domain(d).Max())))
	}
	return s
}

// numeral returns the digits of s. Unless s is a word already, they are
// helpers, which rules tie to s.
func (c *compiler) numeral(s sum) numeral {
	if digits, ok := c.plainDigits(s); ok {
		return digits
	}
	if !c.spend(s.size()) {
		return numeral{{fixed: true}}
	}
	key := fmt.Sprint(s.columns)
	digits, ok := c.numerals[key]
	if !ok {
		var name label
		digits, name = c.newNumeral(s.low, s.high)
		c.requireZero(c.add(s, c.negate(c.sumOf(digits))), name, func(string) []model.Clue { return nil })
		c.numerals[key] = digits
	}
	return digits
}

// plainDigits returns the columns of s if each is a single digit.
func (c *compiler) plainDigits(s sum) (numeral, bool) {
	digits := make(numeral, len(s.columns))
	for i, col := range s.columns {
		switch {
		case len(col.terms) == 0 && 0 <= col.constant && col.constant < c.base:
			digits[i] = digit{value: col.constant, fixed: true}
		case len(col.terms) == 1 && col.constant == 0 && col.terms[0].Coefficient == 1:
			digits[i] = digit{variable: col.terms[0].Var}
			if d := c.domain(digits[i]); d.Min() < 0 || d.Max() >= c.base {
				return nil, false
			}
		default:
			return nil, false
		}
	}
	return digits, true
}

// newNumeral adds helpers that can spell every integer from low to high. Their
// names start with t1, t2 and so on.
func (c *compiler) newNumeral(low, high *big.Int) (numeral, label) {
	c.temporaries++
	name := label{fmt.Sprintf("t%d, ", c.temporaries), fmt.Sprintf("t%d.", c.temporaries), fmt.Sprintf(" of partial result %d", c.temporaries)}
	var digits numeral
	add := func(domain model.Domain) {
		v := c.m.NewHelper(fmt.Sprintf("%sdigit%d", name.helper, len(digits)+1), domain)
		meta.SetLabel(c.m, v, fmt.Sprintf("digit %d%s", len(digits)+1, name.of))
		digits = append(digits, digit{variable: v})
	}
	base := big.NewInt(int64(c.base))
	for low.CmpAbs(base) >= 0 || high.CmpAbs(base) >= 0 || high.Int64()-low.Int64() >= base.Int64() {
		if !c.spend(helperSize) {
			return numeral{{fixed: true}}, name
		}
		add(model.Range(0, c.base-1))
		low, high = new(big.Int).Div(low, base), new(big.Int).Div(high, base) // rounds down
	}
	add(model.Range(int(low.Int64()), int(high.Int64())))
	return digits, name
}

// helperSize is what a helper digit, with its column and carry, counts towards
// maxSize.
const helperSize = 20
