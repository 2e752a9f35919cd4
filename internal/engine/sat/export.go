package sat

import (
	"slices"

	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/puzzles"
)

// MayBeHuge is the ability of a kind whose whole formula can be too large to be of use.
type MayBeHuge interface{ IsHuge() bool }

// ExportEncoding is the encoding of a formula that a user asks for without naming one.
// Such a user wants the problem, and not what propagation has left of it.
func ExportEncoding(p puzzles.Puzzle) encode.Encoding {
	if size, ok := kind.Can[MayBeHuge](p); ok && size.IsHuge() {
		return encode.Compact
	}
	return encode.Extended
}

// Settled says so if propagation has left a solver nothing to do, or else returns "".
func Settled(r *encode.Result, encoding encode.Encoding) string {
	const advice = ", so a solver has nothing to do; --encoding extended writes the whole problem"
	isEmpty := func(b encode.Block) bool { return b.Values.Len() == 0 }
	isOpen := func(b encode.Block) bool { return b.Values.Len() > 1 }
	switch {
	case encoding.Textbook():
		return ""
	case slices.ContainsFunc(r.Map, isEmpty):
		return "propagation has shown that there is no solution" + advice
	case len(r.Map) > 0 && r.Formula.NumClauses() == 0 && !slices.ContainsFunc(r.Map, isOpen):
		return "propagation has found the solution, which is in the header" + advice
	}
	return ""
}
