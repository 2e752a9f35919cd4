package encode

import (
	"math"
	"math/bits"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/model"
)

// Cardinality is a way to say that at most, at least or exactly k of n literals hold.
type Cardinality string

// The cardinality methods. With all of them, unit propagation decides the other
// literals as soon as the count allows no choice.
const (
	// SequentialCounter takes about 2nk clauses (Sinz, 2005).
	SequentialCounter Cardinality = "sequential"
	// Totalizer takes about nk clauses, and fewer variables (Bailleux and Boufkhad, 2003).
	Totalizer Cardinality = "totalizer"
	// SortingNetwork takes about n·log²k clauses (Asín and others, 2011).
	SortingNetwork Cardinality = "sorter"
)

// Cardinalities lists the cardinality methods.
func Cardinalities() []Cardinality {
	return []Cardinality{SequentialCounter, Totalizer, SortingNetwork}
}

// clausesPerAdder is the size of a full adder.
const clausesPerAdder = 20

// A diagram has a variable for every two clauses, and each is work to propagate. So its
// clauses count this many times when encodings are compared.
const diagramPenalty = 10

// weighted says that a reduced form is at most 0, or is 0. It chooses the encoding.
func (e *encoder) weighted(f form, equal bool) {
	low, high := f.span()
	switch {
	case low > 0 || equal && high < 0:
		e.clause()
		return
	case high <= 0 && (!equal || low == 0):
		return
	case e.fewLiterals(f, -low, high, equal):
		return
	}
	isCount := !slices.ContainsFunc(f.terms, func(t term) bool { return t.x != nil || t.weight != 1 && t.weight != -1 })
	if isCount && e.options.Cardinality != "" {
		tree := planTree(shapesOf(f), -low, e.options.Cardinality)
		expect(tree.cost / 2) // the plan counts pairs that the limit rules out
		e.totalize(e.operands(f), tree, equal)
		return
	}
	f = e.withGroups(f)
	if low, high = f.span(); low > 0 || equal && high < 0 {
		e.clause()
		return
	}
	if equal && high < -low { // count from the nearer end
		f, low, high = f.times(-1, 0), -high, -low
	}
	method := e.options.Arithmetic
	if method == BinarySums && !isCount || high-low > model.MaxValue ||
		slices.ContainsFunc(f.terms, func(t term) bool { return t.x != nil && !e.fitsOrder(t.x) }) {
		e.addUp(f, equal)
		return
	}
	shapes := shapesOf(f)
	tree, layers := planTree(shapes, -low, ""), diagramCost(shapes, -low)
	cost, isDiagram := tree.cost, method == DiagramSums || method == OneHotSums
	if method == "" {
		layers *= diagramPenalty
		isDiagram = !equal && !isCount && len(shapes) > 3 && layers < tree.cost
	}
	if isDiagram {
		cost = layers
	}
	if equal {
		cost *= 2
	}
	switch {
	case method == "" && !e.affords(cost, adderCost(f)):
		e.addUp(f, equal)
	case isDiagram:
		e.decide(e.operands(f), -low, cost)
		if equal {
			e.decide(e.operands(f.times(-1, 0)), high, cost)
		}
	default:
		expect(cost)
		e.totalize(e.operands(f), tree, equal)
	}
}

// fewLiterals handles the sums of literals that are one clause, or allow one literal or
// none. The sum may rise by room from its least, and must fall by excess from its greatest.
func (e *encoder) fewLiterals(f form, room, excess int, equal bool) bool {
	lits := make([]cnf.Lit, len(f.terms)) // each adds to the sum when it holds
	lightest, heaviest := math.MaxInt, 0
	for i, t := range f.terms {
		if t.x != nil {
			return false
		}
		if lits[i] = t.lit; t.weight < 0 {
			lits[i] = -t.lit
		}
		size := max(t.weight, -t.weight)
		lightest, heaviest = min(lightest, size), max(heaviest, size)
	}
	if equal && excess < room {
		negate(lits)
		room = excess
	}
	switch {
	case room == 0:
		for _, lit := range lits {
			e.clause(-lit)
		}
	case heaviest == 1 && room == 1:
		if len(e.unless) == 0 && e.options.Encoding == Compact {
			e.groups.add(len(lits), equal, lits...)
		}
		if equal {
			e.clause(lits...)
		}
		e.atMostOne(lits)
	case !equal && excess <= lightest:
		e.clause(negate(lits)...)
	default:
		return false
	}
	return true
}

func negate(lits []cnf.Lit) []cnf.Lit {
	for i := range lits {
		lits[i] = -lits[i]
	}
	return lits
}

// operands returns the ladder of each term, less its least value.
func (e *encoder) operands(f form) []ladder {
	ladders := make([]ladder, len(f.terms))
	for i, t := range f.terms {
		low, _ := t.span()
		ladders[i] = e.orderOf(e.integerOf(t)).mapped(t.weight, -low)
	}
	return ladders
}

// A shape is what planning knows of a number that counts from 0: it has so many values,
// up to most, and all are multiples of step.
type shape struct {
	size       float64
	most, step int
}

func shapesOf(f form) []shape {
	shapes := make([]shape, len(f.terms))
	for i, t := range f.terms {
		low, high := t.span()
		shapes[i] = shape{float64(t.values().Len()), high - low, max(t.weight, -t.weight)}
		if t.values().Len() == 2 {
			shapes[i].step = high - low
		}
	}
	return shapes
}

// plus returns the shape of a sum that is a part of a larger one. That can come to
// total, and has the limit, so only the values in a window need telling apart.
func (s shape) plus(other shape, total, limit int) shape {
	sum := shape{most: s.most + other.most, step: gcd(s.step, other.step)}
	window := min(sum.most, limit) - max(0, limit-(total-sum.most))
	sum.size = min(s.size*other.size, float64(max(window, 0)/sum.step+1))
	return sum
}

func totalOf(shapes []shape) (total int) {
	for _, s := range shapes {
		total += s.most
	}
	return total
}

func adderCost(f form) (clauses float64) {
	for _, t := range f.terms {
		clauses += float64(clausesPerAdder * bits.OnesCount(uint(max(t.weight, -t.weight))) * width(t.values()))
	}
	return clauses
}
