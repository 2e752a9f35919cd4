package encode

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/model"
)

// maxClauses admits the largest textbook formula, the 33 million clauses of an
// extended 64x64 grid, which take about 400 MB.
const maxClauses = 35_000_000

var errTooManyClauses = fmt.Errorf("the formula would have more than %d clauses: %w", maxClauses, errors.ErrUnsupported)

// Constants that may stand wherever a literal may. They never reach the formula.
const (
	always cnf.Lit = math.MaxInt32
	never          = -always
)

// An encoder builds one Result.
type encoder struct {
	Result
	options Options
	domains []model.Domain
	// crowded is set when pairwise at-most-one would take too much memory.
	crowded bool
	// histories, by variable, and pairwiseGroups are newPairs' memory.
	histories      []history
	pairwiseGroups int32
	// refuted is set once a compact formula holds a contradiction, which is enough.
	refuted bool
	scratch []cnf.Lit // for clause
	group   []cnf.Lit // for one call of atMostOne at a time
	// ladders and members are views of the variables that sums share.
	ladders map[model.Var]ladder
	members map[model.In]cnf.Lit
	cages   cageIndex
}

func newEncoder(m *model.Model, options Options) (*encoder, error) {
	options.Encoding = cmp.Or(options.Encoding, Compact)
	if !slices.Contains(Encodings(), options.Encoding) {
		return nil, fmt.Errorf("unknown encoding %q", options.Encoding)
	}
	if options.AtMostOne != "" && !slices.Contains(AtMostOnes(), options.AtMostOne) {
		return nil, fmt.Errorf("unknown at-most-one method %q", options.AtMostOne)
	}
	if options.Arithmetic != "" && !slices.Contains(Arithmetics(), options.Arithmetic) {
		return nil, fmt.Errorf("unknown arithmetic %q", options.Arithmetic)
	}
	if options.Encoding.Textbook() {
		options.AtMostOne = cmp.Or(options.AtMostOne, Pairwise)
	}
	e := &encoder{
		Result:  Result{Formula: new(cnf.Formula), model: m},
		options: options,
		domains: m.Domains(),
	}
	pairs := estimatePairs(e.domains)
	e.crowded = pairs > pairwiseBudget
	if !e.crowded {
		e.Formula.Grow(pairs + 4*m.NumVars())
	}
	e.indexCages()
	return e, nil
}

// is returns the literal that says v has the value.
func (e *encoder) is(v model.Var, value int) cnf.Lit {
	block := &e.Map[v]
	switch {
	case !block.Values.Has(value):
		return never
	case block.First == 0:
		return always
	default:
		return block.Lit(value)
	}
}

// appendIn appends literals, one of which holds exactly when v is among values.
func (e *encoder) appendIn(lits []cnf.Lit, v model.Var, values model.Domain) []cnf.Lit {
	for value := range values.Intersect(e.domains[v]).Values() {
		lits = append(lits, e.is(v, value))
	}
	return lits
}

// fresh returns a new auxiliary variable. Its meaning is only spelled out for
// Options.Describe, and may be nil where the rule's name says enough.
func (e *encoder) fresh(meaning func() string) cnf.Lit {
	v := e.Formula.NewVars(1)
	if e.options.Describe && meaning != nil {
		if e.meanings == nil {
			e.meanings = map[cnf.Var]string{}
		}
		e.meanings[v] = meaning()
	}
	return v.Lit()
}

// clause adds a clause, with the constants in it worked out.
func (e *encoder) clause(lits ...cnf.Lit) {
	e.scratch = e.scratch[:0]
	for _, lit := range lits {
		if lit == always {
			return
		}
		if lit != never {
			e.scratch = append(e.scratch, lit)
		}
	}
	if len(e.scratch) == 0 {
		// Not every reader of DIMACS takes the empty clause.
		contradiction := e.fresh(func() string { return "a contradiction" })
		e.Formula.Add(contradiction)
		e.refuted = e.options.Encoding == Compact
		e.scratch = append(e.scratch, -contradiction)
	}
	e.Formula.Add(e.scratch...)
}

// implies adds the clause "if condition, then one of options".
func (e *encoder) implies(condition cnf.Lit, options ...cnf.Lit) {
	e.clause(append([]cnf.Lit{-condition}, options...)...)
}
