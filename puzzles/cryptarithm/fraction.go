package cryptarithm

import (
	"math/big"
	"math/bits"
	"slices"

	"github.com/clausal-sat/clausal/model"
)

// A fraction is the value of an expression. Division is exact because it only
// ever multiplies. Rules keep the denominator from being 0.
type fraction struct {
	numerator, denominator sum
}

func (c *compiler) whole(s sum) fraction { return fraction{s, c.small(1)} }

func (c *compiler) lower(e expr) fraction {
	switch e := e.(type) {
	case word:
		digits := numeral(slices.Clone(e))
		slices.Reverse(digits)
		return c.whole(c.sumOf(digits))
	case group:
		return c.lower(e.inner)
	case negation:
		f := c.lower(e.operand)
		return fraction{c.negate(f.numerator), f.denominator}
	case power:
		f := c.lower(e.operand)
		c.at = e.at
		return fraction{c.power(f.numerator, e.exponent), c.power(f.denominator, e.exponent)}
	default:
		operands := e.(chain)
		if op := operands.rest[0].op; op == "+" || op == "-" {
			return c.lowerSum(operands)
		}
		return c.lowerProduct(operands)
	}
}

// lowerSum adds all whole operands at once, and then brings in each fraction.
func (c *compiler) lowerSum(e chain) fraction {
	var wholes []sum
	var fractions []fraction
	for _, l := range slices.Concat([]link{{op: "+", operand: e.first}}, e.rest) {
		f := c.lower(l.operand)
		if l.op == "-" {
			f.numerator = c.negate(f.numerator)
		}
		if f.denominator.isOne() {
			wholes = append(wholes, f.numerator)
		} else {
			fractions = append(fractions, f)
		}
	}
	c.at = e.rest[0].at
	total := c.whole(c.add(wholes...))
	for _, f := range fractions {
		total = fraction{
			c.add(c.multiply(total.numerator, f.denominator), c.multiply(f.numerator, total.denominator)),
			c.multiply(total.denominator, f.denominator),
		}
	}
	return total
}

func (c *compiler) lowerProduct(e chain) fraction {
	product := c.lower(e.first)
	for _, l := range e.rest {
		f := c.lower(l.operand)
		c.at = l.at
		switch l.op {
		case "%":
			product = c.whole(c.remainder(product, f, l.operand))
			continue
		case "/":
			c.clue("the divisor "+c.text(l.operand)+" is not 0", c.nonzeroRule(f.numerator))
			f = fraction{f.denominator, f.numerator}
		}
		product = fraction{c.multiply(product.numerator, f.numerator), c.multiply(product.denominator, f.denominator)}
	}
	return product
}

// power squares and multiplies.
func (c *compiler) power(s sum, exponent int) sum {
	result := c.small(1)
	for bit := bits.Len(uint(exponent)) - 1; bit >= 0; bit-- {
		result = c.multiply(result, result)
		if exponent>>bit&1 == 1 {
			result = c.multiply(result, s)
		}
	}
	return result
}

// remainder returns the r for which a = q*b + r, with 0 <= r < b and 0 <= q.
// There is none if a is negative or b is not positive.
func (c *compiler) remainder(a, b fraction, written expr) sum {
	name := "the remainder by " + c.text(written)
	clues := []model.Clue{c.m.NewClue(name)}
	cite := func(string) []model.Clue { return clues }
	dividend, divisor := c.natural(a, cite), c.natural(b, cite)
	quotient, _ := c.unknown(dividend.high)
	c.divisions = append(c.divisions, division{written, quotient})
	rest, restName := c.unknown(divisor.high)
	c.requireZero(c.add(c.multiply(quotient, divisor), rest, c.negate(dividend)), restName, cite)
	c.m.Require(name+" is less than it", c.nonNegativeRule(c.add(divisor, c.negate(rest), c.small(-1))), clues...)
	return rest
}

// natural returns f as an integer. It rules out a proper fraction, and may rule
// out a negative value.
func (c *compiler) natural(f fraction, cite citer) sum {
	if f.denominator.isOne() {
		return f.numerator
	}
	most := slices.MaxFunc([]*big.Int{f.numerator.low, f.numerator.high}, (*big.Int).CmpAbs)
	n, name := c.unknown(new(big.Int).Abs(most))
	c.requireZero(c.add(c.multiply(n, f.denominator), c.negate(f.numerator)), name, cite)
	return n
}

// unknown returns a new number that can be anything from 0 to high.
func (c *compiler) unknown(high *big.Int) (sum, label) {
	if high.Sign() < 0 {
		high = new(big.Int)
	}
	digits, name := c.newNumeral(new(big.Int), high)
	return c.sumOf(digits), name
}
