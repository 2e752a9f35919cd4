package encode

import (
	"fmt"
	"math"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/abort"
	"github.com/clausal-sat/clausal/internal/compile/encoder"
	"github.com/clausal-sat/clausal/internal/compile/sum"
	"github.com/clausal-sat/clausal/model"
)

// A Builder adds counts and weighted sums of literals to a formula of your own. It takes
// its auxiliary variables from the formula, so make room for your own with NewVars first.
// A sum is smaller if the at-most-one groups among its literals were added before it.
type Builder struct {
	formula *cnf.Formula
	sums    *sum.Encoder
}

// NewBuilder returns a builder that uses the AtMostOne, Cardinality and Arithmetic of
// the options, or chooses by size where those are empty.
func NewBuilder(formula *cnf.Formula, options Options) (*Builder, error) {
	sums, err := encoder.NewSums(formula, options)
	if err != nil {
		return nil, err
	}
	return &Builder{formula, sums}, nil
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
	f, size := sum.Form{Constant: -total}, math.Abs(float64(total))
	for i, lit := range lits {
		f.AddLit(weights[i], lit)
		size += math.Abs(float64(weights[i]))
	}
	if size > model.MaxValue {
		return model.ErrOverflow
	}
	return abort.Catch(func() { b.sums.Require(f.Normal(), op) })
}

// Counter returns a literal for each count from 1 to len(lits), which must hold if at
// least that many of the literals do. Assuming the negation of one bounds the count, so
// one formula can answer for every bound.
func (b *Builder) Counter(lits []cnf.Lit) (atLeast []cnf.Lit, err error) {
	if err := b.checkLits(lits); err != nil || len(lits) == 0 {
		return nil, err
	}
	err = abort.Catch(func() { atLeast = b.sums.Counter(lits) })
	return atLeast, err
}

func (b *Builder) checkLits(lits []cnf.Lit) error {
	for _, lit := range lits {
		if lit == 0 || int(lit.Var()) > b.formula.NumVars() {
			return fmt.Errorf("the formula has no variable %d", lit.Var())
		}
	}
	return nil
}
