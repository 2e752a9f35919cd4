package cryptarithm

import (
	"math/big"
	"slices"

	"github.com/clausal-sat/clausal/model"
)

// A sum is an integer set out in columns, before any carrying is done: column
// i counts base^i times. It has at least one column, and is never changed.
type sum struct {
	columns   []column
	low, high *big.Int // bounds on its value
}

// A column is a constant plus multiples of variables, which may repeat.
type column struct {
	terms    []model.Term
	constant int
}

// add adds factor times the other column.
func (col *column) add(other column, factor int) {
	if factor == 0 {
		return
	}
	col.constant += factor * other.constant
	for _, t := range other.terms {
		col.terms = append(col.terms, model.Term{Coefficient: factor * t.Coefficient, Var: t.Var})
	}
}

// linear returns the rule that compares the column with 0.
func (col column) linear(op model.Op) model.Linear {
	return model.Linear{Terms: col.terms, Op: op, Total: -col.constant}
}

// merge joins the terms of each variable that have the same key.
func merge[K comparable](terms []model.Term, key func(model.Term) K) []model.Term {
	var merged []model.Term
	place := map[K]int{}
	for _, t := range terms {
		if i, seen := place[key(t)]; seen {
			merged[i].Coefficient += t.Coefficient
		} else {
			place[key(t)] = len(merged)
			merged = append(merged, t)
		}
	}
	return merged
}

// bounds returns the least and greatest value of a column.
func (c *compiler) bounds(col column) (low, high int) {
	low, high = col.constant, col.constant
	for _, t := range merge(col.terms, func(t model.Term) model.Var { return t.Var }) {
		domain := c.m.Domains()[t.Var]
		a, b := t.Coefficient*domain.Min(), t.Coefficient*domain.Max()
		low, high = low+min(a, b), high+max(a, b)
	}
	return low, high
}

// magnitude bounds every partial sum of a column.
func (c *compiler) magnitude(col column) int {
	total := abs(col.constant)
	for _, t := range col.terms {
		domain := c.m.Domains()[t.Var]
		total += abs(t.Coefficient) * max(1, -domain.Min(), domain.Max())
	}
	return total
}

func abs(n int) int { return max(n, -n) }

func (s sum) isConstant() bool { return s.low.Cmp(s.high) == 0 }

func (s sum) isOne() bool { return s.isConstant() && s.low.IsInt64() && s.low.Int64() == 1 }

func (s sum) size() int {
	size := len(s.columns)
	for _, col := range s.columns {
		size += len(col.terms)
	}
	return size
}

// small returns the constant -1, 0 or 1.
func (c *compiler) small(n int) sum {
	value := big.NewInt(int64(n))
	return sum{[]column{{constant: n}}, value, value}
}

// constant returns n with a digit in each column, all of n's sign.
func (c *compiler) constant(n *big.Int) sum {
	s := sum{low: n, high: n}
	for _, char := range slices.Backward([]byte(new(big.Int).Abs(n).Text(c.base))) {
		s.columns = append(s.columns, column{constant: n.Sign() * readDigit(string(char))})
	}
	return s
}

func (c *compiler) add(parts ...sum) sum {
	total := sum{make([]column, 1), new(big.Int), new(big.Int)}
	for _, part := range parts {
		if !c.spend(part.size()) {
			return c.small(0)
		}
		for i, col := range part.columns {
			if i == len(total.columns) {
				total.columns = append(total.columns, column{})
			}
			total.columns[i].add(col, 1)
		}
		total.low.Add(total.low, part.low)
		total.high.Add(total.high, part.high)
	}
	return total
}

func (c *compiler) negate(s sum) sum {
	if !c.spend(s.size()) {
		return c.small(0)
	}
	negated := sum{make([]column, len(s.columns)), new(big.Int).Neg(s.high), new(big.Int).Neg(s.low)}
	for i, col := range s.columns {
		negated.columns[i].add(col, -1)
	}
	return negated
}
