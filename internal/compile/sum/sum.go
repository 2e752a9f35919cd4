// Package sum encodes counts and weighted sums. compare.go brings a comparison into the
// shape "at most 0" or "is 0", this file picks a method by the size of the sum, and each
// method has a file of its own.
package sum

import (
	"math"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/atmostone"
	"github.com/clausal-sat/clausal/internal/compile/emit"
	"github.com/clausal-sat/clausal/internal/compile/integer"
	"github.com/clausal-sat/clausal/model"
)

// An Arithmetic is a way to write the numbers inside a sum as Booleans.
type Arithmetic string

// The arithmetics.
const (
	OneHot  Arithmetic = "one-hot"   // onehot.go
	InARow  Arithmetic = "order"     // tree.go, with a tree that leans to one side
	InATree Arithmetic = "totalizer" // tree.go
	Diagram Arithmetic = "diagram"   // diagram.go
	Binary  Arithmetic = "binary"    // adders.go
)

// A Cardinality is a way to count literals.
type Cardinality string

// The cardinality methods, all of which are in tree.go.
const (
	SequentialCounter Cardinality = "sequential"
	Totalizer         Cardinality = "totalizer"
	SortingNetwork    Cardinality = "sorter"
)

// Options choose the methods. Where one is empty, each sum is judged by its size.
type Options struct {
	Arithmetic  Arithmetic
	Cardinality Cardinality
	// DefersAll gives Defer every sum that is more than a clause or an at-most-one.
	DefersAll bool
	// UseGroups lets literals of which at most one holds enter a sum as one integer.
	UseGroups bool
	// Defer, if not nil, takes the sums that would be large: it says that a form is at most 0.
	Defer func(Form)
}

// An Encoder writes the sums of one formula.
type Encoder struct {
	// OnSum, if not nil, hears of each form that is required to be at most 0, or to be 0.
	OnSum func(f Form, equal bool)

	options   Options
	w         *emit.Writer
	views     *integer.Views
	atMostOne *atmostone.Encoder

	grouped map[string]*integer.Integer // by the key of the members of a group
	key     []byte                      // for one look-up at a time
}

// New returns an Encoder.
func New(views *integer.Views, atMostOne *atmostone.Encoder, options Options) *Encoder {
	return &Encoder{options: options, w: atMostOne.Writer, views: views, atMostOne: atMostOne}
}

// IntegerOf returns the integer of a term, without its weight.
func (e *Encoder) IntegerOf(t Term) *integer.Integer {
	if t.X != nil {
		return t.X
	}
	return e.views.OfLit(t.Lit)
}

// A diagram has a variable for every two clauses, and each is work to propagate. So its
// clauses count this many times when methods are compared.
const diagramPenalty = 10

// bound says that a reduced form is at most 0, or is 0.
func (e *Encoder) bound(f Form, equal bool) {
	if e.OnSum != nil {
		e.OnSum(f, equal)
	}
	e.w.Quietly(func() { e.spellOut(f, equal) })
}

func (e *Encoder) spellOut(f Form, equal bool) {
	if e.isSettled(f, equal) || e.fewLiterals(f, equal) {
		return
	}
	isCount := !slices.ContainsFunc(f.Terms, func(t Term) bool { return t.X != nil || abs(t.Weight) != 1 })
	if isCount && e.options.Cardinality != "" {
		t := planTree(f, e.options.Cardinality)
		e.w.Expect(t.cost / 2) // the plan counts pairs that the limit rules out
		e.totalize(f, t, equal)
		return
	}
	if f = e.WithGroups(f); e.isSettled(f, equal) {
		return
	}
	low, high := f.Span()
	if equal && high < -low { // count from the nearer end
		f = f.Times(-1, 0)
	}
	isWide := func(t Term) bool { return t.X != nil && !t.X.FitsOrder() }
	switch method := e.options.Arithmetic; {
	case method == Binary && !isCount || high-low > model.MaxValue:
		e.addInBinary(f, equal)
	case slices.ContainsFunc(f.Terms, isWide) || e.options.DefersAll:
		e.addLarge(f, equal)
	case method == OneHot:
		e.addOneHot(f, equal)
	case method == Diagram:
		e.decide(f, equal)
	case method == "":
		e.bySize(f, equal, isCount)
	default:
		shape := Cardinality("")
		if method == InARow {
			shape = SequentialCounter
		}
		t := planTree(f, shape)
		e.w.Expect(t.cost * directions(equal))
		e.totalize(f, t, equal)
	}
}

// Where sums can be deferred, these say which are. Tests change them.
var (
	// MaxSpelledOut is the most clauses of a sum that keeps them.
	MaxSpelledOut = 20_000.0
	// PerTerm is the most for each of its terms.
	PerTerm = 100.0
	// ShortSum is the most for a sum of few terms, whose propagator is very cheap.
	ShortSum = 64.0
	// HugeInteger is the most values of an integer that is not huge.
	HugeInteger = 1 << 20
)

// isLarge reports whether a sum of so many terms is better deferred than given so many clauses.
func isLarge(terms int, clauses float64) bool {
	const fewTerms = 3
	return clauses > min(MaxSpelledOut, PerTerm*float64(terms)) || terms <= fewTerms && clauses > ShortSum
}

// addLarge takes a sum that is too large for the order encoding. Bounds can chase each other
// round a cycle of rules in small steps, so two huge integers are left to their bits.
func (e *Encoder) addLarge(f Form, equal bool) {
	huge := 0
	for _, t := range f.Terms {
		if t.values().Len() > HugeInteger {
			huge++
		}
	}
	if e.options.Defer == nil || huge > 1 {
		e.addInBinary(f, equal)
		return
	}
	if e.options.Defer(f); equal {
		e.options.Defer(f.Times(-1, 0))
	}
}

// bySize takes the smaller of a tree and a diagram, unless both are too large.
func (e *Encoder) bySize(f Form, equal, isCount bool) {
	t, layers := planTree(f, ""), math.Inf(1)
	if !equal && !isCount && len(f.Terms) > 3 {
		layers = diagramPenalty * diagramCost(f)
	}
	switch cost := min(t.cost, layers) * directions(equal); {
	case e.options.Defer != nil && isLarge(len(f.Terms), cost),
		e.options.Defer == nil && !e.views.Budget.AffordsOrder(cost, adderCost(f)):
		e.addLarge(f, equal)
	case layers < t.cost:
		e.decide(f, equal)
	default:
		e.w.Expect(cost)
		e.totalize(f, t, equal)
	}
}

// directions returns how many inequalities a comparison amounts to.
func directions(equal bool) float64 {
	if equal {
		return 2
	}
	return 1
}

// isSettled handles a form that its least and greatest value decide.
func (e *Encoder) isSettled(f Form, equal bool) bool {
	low, high := f.Span()
	if low > 0 || equal && high < 0 {
		e.w.Clause()
		return true
	}
	return high <= 0 && (!equal || low == 0)
}

// fewLiterals handles the sums of literals that are one clause, or allow one literal or none.
func (e *Encoder) fewLiterals(f Form, equal bool) bool {
	if slices.ContainsFunc(f.Terms, func(t Term) bool { return t.X != nil }) {
		return false
	}
	lits := make([]cnf.Lit, len(f.Terms)) // each adds to the sum when it holds
	lightest, heaviest := math.MaxInt, 0
	for i, t := range f.Terms {
		if lits[i] = t.Lit; t.Weight < 0 {
			lits[i] = -t.Lit
		}
		lightest, heaviest = min(lightest, abs(t.Weight)), max(heaviest, abs(t.Weight))
	}
	// The sum may rise by room from its least, and must fall by excess from its greatest.
	low, excess := f.Span()
	room := -low
	if equal && excess < room {
		emit.Negated(lits)
		room = excess
	}
	switch {
	case room == 0:
		for _, lit := range lits {
			e.w.Clause(-lit)
		}
	case heaviest == 1 && room == 1:
		if len(e.w.Condition()) == 0 && e.options.UseGroups {
			e.views.Groups.Add(len(lits), equal, lits...)
		}
		if equal {
			e.w.Clause(lits...)
		}
		e.atMostOne.Require(lits, atmostone.FewPairs)
	case !equal && excess <= lightest:
		e.w.Clause(emit.Negated(lits)...)
	default:
		return false
	}
	return true
}
