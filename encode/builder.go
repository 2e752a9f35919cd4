package encode

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/model"
)

// A Builder adds counts and weighted sums of literals to a formula of your own. It takes
// its auxiliary variables from the formula, so make room for your own with NewVars first.
// A sum is smaller if the at-most-one groups among its literals were added before it.
type Builder struct{ e *encoder }

// NewBuilder returns a builder that uses the AtMostOne, Cardinality and Arithmetic of
// the options, or chooses by size where those are empty.
func NewBuilder(formula *cnf.Formula, options Options) (*Builder, error) {
	options, err := options.checked()
	if err != nil {
		return nil, err
	}
	e := newEncoder(context.Background(), new(model.Model), options)
	e.Formula, e.general, e.counted = formula, true, true
	return &Builder{e}, nil
}

// Count says that the number of literals that hold stands in the relation op to k.
// At most one is Count(lits, model.AtMost, 1).
func (b *Builder) Count(lits []cnf.Lit, op model.Op, k int) error {
	return b.Sum(lits, slices.Repeat([]int{1}, len(lits)), op, k)
}

// Sum says that the weights of the literals that hold add up to a number in the relation
// op to the total. After an error that the formula is too large, it has a part of the sum.
func (b *Builder) Sum(lits []cnf.Lit, weights []int, op model.Op, total int) error {
	if len(lits) != len(weights) {
		return fmt.Errorf("there are %d literals and %d weights", len(lits), len(weights))
	}
	if op < model.Equal || op > model.Greater {
		return fmt.Errorf("there is no comparison %d", op)
	}
	if err := b.checkLits(lits); err != nil {
		return err
	}
	f, size := form{constant: -total}, math.Abs(float64(total))
	for i, lit := range lits {
		f.addLit(weights[i], lit)
		size += math.Abs(float64(weights[i]))
	}
	if size > model.MaxValue {
		return model.ErrOverflow
	}
	return attempt(func() { b.e.requireComparison(f.tidied(), op) })
}

// Counter returns a literal for each count from 1 to len(lits), which must hold if at
// least that many of the literals do. Assuming the negation of one bounds the count, so
// one formula can answer for every bound.
func (b *Builder) Counter(lits []cnf.Lit) (atLeast []cnf.Lit, err error) {
	if err := b.checkLits(lits); err != nil || len(lits) == 0 {
		return nil, err
	}
	var count func(lits []cnf.Lit) ladder
	count = func(lits []cnf.Lit) ladder {
		if len(lits) == 1 {
			return b.e.integerOf(term{lit: lits[0]}).order
		}
		half, method := len(lits)/2, b.e.options.Cardinality
		if method == SequentialCounter {
			half = len(lits) - 1
		}
		x, y := count(lits[:half]), count(lits[half:])
		shapeOf := func(l ladder) shape { return shape{float64(len(l.values)), l.most(), 1} }
		if _, byMerges := additionCost(shapeOf(x), shapeOf(y), len(lits), method); byMerges {
			return b.e.addByMerges(x, y, 0, len(lits), false)
		}
		return b.e.addByPairs(x, y, 0, len(lits), false)
	}
	err = attempt(func() { atLeast = count(lits).rungs[1 : len(lits)+1] })
	return atLeast, err
}

func (b *Builder) checkLits(lits []cnf.Lit) error {
	for _, lit := range lits {
		if lit == 0 || int(lit.Var()) > b.e.Formula.NumVars() {
			return fmt.Errorf("the formula has no variable %d", lit.Var())
		}
	}
	return nil
}
