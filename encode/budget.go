package encode

import (
	"context"
	"errors"
	"fmt"

	"github.com/clausal-sat/clausal/cnf"
)

// The limits admit the largest textbook formula, the 33 million clauses of an
// extended 64x64 grid, which take about 400 MB.
const (
	maxClauses  = 35_000_000
	maxLiterals = 100_000_000
)

var errTooManyClauses = fmt.Errorf(
	"the formula would have more than %d clauses or %d literals; the compact encoding, with no other choice of method, is the smallest: %w",
	maxClauses, maxLiterals, errors.ErrUnsupported)

const (
	// checkEvery is how many clauses pass between looks at the context and the limits.
	checkEvery = 1 << 13
	// trustedClauses is how far a formula is built on trust. Before more memory goes
	// into it, a dry run counts all of its clauses.
	trustedClauses = 3_000_000
)

// Order encodings propagate well, and binary ones are small. A rule gets the former if
// that is at most so many times larger. If that makes the formula grow by more than
// maxLuxury clauses over the next ratio, the encoder starts again with that.
var ratios = [...]int{32, 12, 4, 2}

const maxLuxury = 300_000

var errTooLavish = errors.New("start again with a lower ratio")

// A budget is what an encoder has spent.
type budget struct {
	ctx               context.Context
	clauses, literals int
	nextCheck         int
	// dry is set to count clauses and not keep them, and counted once that is done.
	dry, counted bool
	// thrift is an index into ratios.
	thrift int
	luxury float64
}

// add adds a clause as it is.
func (e *encoder) add(lits ...cnf.Lit) {
	e.spend(1, len(lits))
	if !e.dry {
		e.Formula.Add(lits...)
	}
}

func (e *encoder) spend(clauses, literals int) {
	e.literals += literals
	if e.clauses += clauses; e.clauses >= e.nextCheck {
		e.check()
	}
}

func (e *encoder) check() {
	e.nextCheck = e.clauses + checkEvery
	must(e.ctx.Err())
	if e.clauses > maxClauses || e.literals > maxLiterals {
		must(errTooManyClauses)
	}
	if e.clauses > trustedClauses && !e.dry && !e.counted {
		whole := newEncoder(e.ctx, e.stated, e.options)
		whole.dry, whole.thrift = true, e.thrift
		whole.encodeModel()
		e.counted = true
		// Grow reckons with two and a half literals a clause.
		e.Formula.Grow(max(whole.clauses-e.Formula.NumClauses(), (whole.literals-e.literals)*2/5))
	}
}

// expect refuses at once a rule that will take more clauses than a formula may have.
func expect(clauses float64) {
	if clauses > maxClauses {
		must(errTooManyClauses)
	}
}

// affords reports whether a rule should be in the order encoding, given the clauses
// that it would take in that and in binary.
func (e *encoder) affords(order, binary float64) bool {
	if order > binary*float64(ratios[e.thrift]) {
		return false
	}
	e.indulge(order, binary)
	return true
}

// indulge accounts for clauses that the next ratio might not have spent.
func (e *encoder) indulge(order, binary float64) {
	if next := e.thrift + 1; next < len(ratios) && !e.counted && order > binary*float64(ratios[next]) {
		if e.luxury += order; e.luxury > maxLuxury {
			must(errTooLavish)
		}
	}
}

// A failure ends an encoding from any depth, so that the code which spells clauses
// need not pass errors up. It never leaves the package.
type failure struct{ err error }

func must(err error) {
	if err != nil {
		panic(failure{err})
	}
}

// attempt runs encode, and returns the failure that ended it.
func attempt(encode func()) (err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case failure:
			err = r.err
		default:
			panic(r)
		}
	}()
	encode()
	return nil
}
