package emit

import (
	"errors"
	"fmt"

	"github.com/clausal-sat/clausal/internal/abort"
	"github.com/clausal-sat/clausal/internal/limit"
)

// The limits admit the largest textbook formula, the 33 million clauses of an
// extended 64x64 grid, which take about 400 MB.
const (
	MaxClauses  = 35_000_000
	maxLiterals = 100_000_000
)

// ErrTooManyClauses refuses a formula that would pass the limits.
var ErrTooManyClauses = fmt.Errorf(
	"the formula would have more than %d clauses or %d literals; the compact encoding, with no other choice of method, is the smallest: %w",
	MaxClauses, maxLiterals, errors.ErrUnsupported)

const (
	// checkEvery is how many clauses pass between looks at the context and the limits.
	checkEvery = 1 << 13
	// largeFormula is the number of clauses at which OnLarge is called.
	largeFormula = 3_000_000
)

// Count accounts for clauses. Only a caller that skips them, because there is no Sink,
// needs it.
func (w *Writer) Count(clauses, literals int) {
	w.Literals += literals
	if w.Clauses += clauses; w.Clauses >= w.nextCheck+checkEvery {
		w.check()
	}
}

func (w *Writer) check() {
	w.nextCheck = w.Clauses
	abort.On(limit.Check(w.Context))
	if w.Clauses > MaxClauses || w.Literals > maxLiterals {
		abort.On(ErrTooManyClauses)
	}
	if onLarge := w.OnLarge; onLarge != nil && w.Clauses > largeFormula {
		w.OnLarge = nil
		onLarge()
	}
}

// Poll is for step i of a loop that may write no clause. It ends the encoding if its time is
// up, or its memory.
func (w *Writer) Poll(i int) { abort.On(limit.Step(w.Context, i)) }

// Expect refuses at once a rule that will take more clauses than a formula may have, or
// than there is memory for.
func (w *Writer) Expect(clauses float64) {
	if clauses > MaxClauses {
		abort.On(ErrTooManyClauses)
	}
	const bytesPerClause = 14
	abort.On(limit.Reserve(w.Context, int(clauses), bytesPerClause))
}
