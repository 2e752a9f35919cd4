package sum

import (
	"fmt"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/bounds"
	"github.com/clausal-sat/clausal/internal/compile/emit"
)

// This file adds with an odd-even merge (Batcher, 1968). The rungs of a ladder are a sorted
// list, true ones first, and merging two such lists adds the numbers.

func (e *Encoder) addByMerges(a, b operand, in window) operand {
	step := 0
	for _, value := range slices.Concat(a.Values, b.Values) {
		step = bounds.GCD(step, value)
	}
	step = max(step, 1)
	base := a.Values[0] + b.Values[0]
	if base > in.limit {
		return operand{}
	}
	keep := (in.limit-base)/step + 1 // the last of these is past the limit
	sum, known := joined(a, b), e.w.Variables
	sorted := merge(e.w, a.unary(step, keep), b.unary(step, keep), keep, in.equal)
	rename(e.w, sorted, known, func(count int) string { return e.saysAtLeast(sum, base+count*step)() })
	if len(sorted) == keep {
		e.w.Clause(-sorted[keep-1])
		sorted = sorted[:keep-1]
	}
	// The first rungs, up to the floor, are taken to hold.
	sure := min(max(0, in.floor-base)/step, len(sorted))
	if in.equal && sure > 0 {
		e.w.Clause(sorted[sure-1])
	}
	sum.Rungs = slices.Concat([]cnf.Lit{emit.True}, sorted[sure:], []cnf.Lit{emit.False})
	for i := sure; i <= len(sorted); i++ {
		sum.Values = append(sum.Values, base+i*step)
	}
	return sum
}

// unary returns up to so many literals: that the number is one step above its least,
// two steps, and so on.
func (o operand) unary(step, keep int) []cnf.Lit {
	lits := make([]cnf.Lit, min(keep, (o.Max()-o.Values[0])/step))
	for i := range lits {
		lits[i] = o.AtLeast(o.Values[0] + (i+1)*step)
	}
	return lits
}

// rename gives the outputs of a network, as far as they are newer than the known
// variables, the meanings of their counts from 1 on.
func rename(w *emit.Writer, sorted []cnf.Lit, known int, meaning func(count int) string) {
	for i, lit := range sorted {
		if w.Describe && int(lit.Var()) > known {
			w.Name(lit, func() string { return meaning(i + 1) })
		}
	}
}

// saysCount is the meaning of an output of a network over these inputs.
func saysCount(w *emit.Writer, inputs ...[]cnf.Lit) func(count int) string {
	list := ""
	if w.Describe {
		list = w.List(slices.Concat(inputs...), ", ")
	}
	return func(count int) string { return fmt.Sprintf("at least %d of %s", count, list) }
}

// merge returns the first so many of two sorted lists together. Unless it is to be
// exact, an output may hold when it should not.
func merge(w *emit.Writer, a, b []cnf.Lit, keep int, exact bool) []cnf.Lit {
	a, b = a[:min(len(a), keep)], b[:min(len(b), keep)]
	switch {
	case len(a) == 0:
		return b
	case len(b) == 0:
		return a
	}
	merged, evens, odds := make([]cnf.Lit, 0, len(a)+len(b)), a, b
	if len(a) > 1 || len(b) > 1 {
		evens = merge(w, everyOther(a), everyOther(b), keep/2+1, exact)
		odds = merge(w, everyOther(a[1:]), everyOther(b[1:]), keep/2, exact)
		merged, evens = append(merged, evens[0]), evens[1:]
	}
	meaning := saysCount(w, a, b)
	newOutput := func() cnf.Lit {
		merged = append(merged, w.NewLit(func() string { return meaning(len(merged) + 1) }))
		return merged[len(merged)-1]
	}
	// Each pair goes through a comparator. A second output that would not be kept is left out.
	for ; len(evens) > 0 && len(odds) > 0; evens, odds = evens[1:], odds[1:] {
		x, y, either := evens[0], odds[0], newOutput()
		w.Define(-x, either)
		w.Define(-y, either)
		if exact {
			w.Define(x, y, -either)
		}
		if len(merged) >= keep {
			continue
		}
		both := newOutput()
		w.Define(-x, -y, both)
		if exact {
			w.Define(x, -both)
			w.Define(y, -both)
		}
	}
	merged = append(append(merged, evens...), odds...)
	return merged[:min(len(merged), keep)]
}

func everyOther(lits []cnf.Lit) []cnf.Lit {
	half := make([]cnf.Lit, 0, (len(lits)+1)/2)
	for i := 0; i < len(lits); i += 2 {
		half = append(half, lits[i])
	}
	return half
}
