package sum

import (
	"cmp"
	"slices"

	"github.com/clausal-sat/clausal/internal/abort"
	"github.com/clausal-sat/clausal/internal/compile/diagram"
	"github.com/clausal-sat/clausal/internal/compile/integer"
	"github.com/clausal-sat/clausal/model"
)

// This file encodes a sum as an automaton whose state is the partial sum, with a Boolean
// for each state. Unit propagation then removes every value that is in no solution of the
// sum, where the other methods only narrow bounds. It takes a few clauses for each step: a
// partial sum with one value to add to it. That is larger than a tree and solves no faster,
// so it is used only when asked for.

// Steps bounds the steps of the automaton that compares the form with 0.
func (f Form) Steps() (steps float64) {
	shapes, total, limit := shapesOf(f)
	slices.SortStableFunc(shapes, func(a, b shape) int { return cmp.Compare(a.most, b.most) })
	partial := shape{size: 1}
	for _, s := range shapes {
		steps += partial.size * s.size
		partial = partial.plus(s, total, limit)
	}
	return steps
}

func (e *Encoder) addOneHot(f Form, equal bool) {
	// With the widest term last, the partial sums stay few.
	terms := slices.SortedStableFunc(slices.Values(f.Terms), byWidth)
	xs, domains := make([]*integer.Integer, len(terms)), make([]model.Domain, len(terms))
	// After term i, the rest adds from lows[i+1] to highs[i+1].
	lows, highs := make([]int, len(terms)+1), make([]int, len(terms)+1)
	sum := model.Automaton{Vars: make([]model.Var, len(terms)), Start: f.Constant, Accepts: func(int) bool { return true }}
	for i, t := range slices.Backward(terms) {
		low, high := t.span()
		lows[i], highs[i] = lows[i+1]+low, highs[i+1]+high
		xs[i], domains[i], sum.Vars[i] = e.IntegerOf(t), t.values(), model.Var(i)
	}
	sum.Step = func(partial, i, value int) (int, bool) {
		partial += terms[i].Weight * value
		if !equal { // all sums that are sure to stay at most 0 count as one
			partial = max(partial, -highs[i+1])
		}
		return partial, partial+lows[i+1] <= 0 && partial+highs[i+1] >= 0
	}
	d, err := diagram.OfAutomaton(e.w.Context, sum, domains)
	abort.On(err)
	e.views.RequirePath(d, xs, func(start []int) string {
		partial := 0
		for i, value := range start {
			partial += terms[i].Weight * value
		}
		if equal {
			return e.says(terms[:len(start)], "=", partial)
		}
		return e.says(terms[:len(start)], "=", partial) + ", or a sum that leaves the same choices"
	})
}
