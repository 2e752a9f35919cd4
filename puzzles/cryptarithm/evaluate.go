package cryptarithm

import (
	"errors"
	"fmt"
	"math/big"
)

// This file is the definition of a solution. It evaluates the text as it was
// parsed, in exact fractions, and shares nothing with the model.

// check returns an error unless the digits, one for each letter, solve p.
func (p *Puzzle) check(digits []int) error {
	owner := map[int]string{}
	for v, letter := range p.letters {
		if !p.digits.Has(digits[v]) {
			return fmt.Errorf("%s cannot be %d", letter, digits[v])
		}
		if other, taken := owner[digits[v]]; taken {
			return fmt.Errorf("%s and %s are both %d", other, letter, digits[v])
		}
		owner[digits[v]] = letter
	}
	for _, v := range p.leading {
		if digits[v] == 0 && !p.leadingZeros {
			return fmt.Errorf("%s starts a word but is 0", p.letters[v])
		}
	}
	e := evaluator{big.NewInt(int64(p.base)), digits}
	for _, c := range p.comparisons() {
		left, leftErr := e.value(c.left)
		right, rightErr := e.value(c.right())
		if err := errors.Join(leftErr, rightErr); err != nil {
			return err
		}
		if !holds(c.op, left.Cmp(right)) {
			return fmt.Errorf("%s does not hold", p.text(chain{c.left, []link{c.link}}))
		}
	}
	return nil
}

func holds(op string, order int) bool {
	switch op {
	case "=":
		return order == 0
	case "!=":
		return order != 0
	case "<":
		return order < 0
	case "<=":
		return order <= 0
	case ">":
		return order > 0
	default:
		return order >= 0
	}
}

type evaluator struct {
	base   *big.Int
	digits []int
}

func (e evaluator) value(x expr) (*big.Rat, error) {
	switch x := x.(type) {
	case word:
		return e.word(x), nil
	case group:
		return e.value(x.inner)
	case negation:
		value, err := e.value(x.operand)
		if err != nil {
			return nil, err
		}
		return value.Neg(value), nil
	case power:
		value, err := e.value(x.operand)
		if err != nil {
			return nil, err
		}
		n := big.NewInt(int64(x.exponent))
		return value.SetFrac(new(big.Int).Exp(value.Num(), n, nil), new(big.Int).Exp(value.Denom(), n, nil)), nil
	default:
		return e.chain(x.(chain))
	}
}

func (e evaluator) word(w word) *big.Rat {
	var value, place big.Int
	for _, d := range w {
		if !d.fixed {
			d.value = e.digits[d.variable]
		}
		value.Add(value.Mul(&value, e.base), place.SetInt64(int64(d.value)))
	}
	return new(big.Rat).SetInt(&value)
}

func (e evaluator) chain(c chain) (*big.Rat, error) {
	value, err := e.value(c.first)
	if err != nil {
		return nil, err
	}
	for _, l := range c.rest {
		operand, err := e.value(l.operand)
		if err != nil {
			return nil, err
		}
		if value, err = apply(l.op, value, operand); err != nil {
			return nil, err
		}
	}
	return value, nil
}

func apply(op string, a, b *big.Rat) (*big.Rat, error) {
	switch op {
	case "+":
		return a.Add(a, b), nil
	case "-":
		return a.Sub(a, b), nil
	case "*":
		return a.Mul(a, b), nil
	case "/":
		if b.Sign() == 0 {
			return nil, errors.New("a divisor is 0")
		}
		return a.Quo(a, b), nil
	default:
		if !a.IsInt() || !b.IsInt() || a.Sign() < 0 || b.Sign() <= 0 {
			return nil, errors.New("% needs a non-negative integer and a positive one")
		}
		return a.SetInt(new(big.Int).Mod(a.Num(), b.Num())), nil
	}
}
