package encode

import (
	"cmp"
	"slices"

	"github.com/clausal-sat/clausal/model"
)

// An Arithmetic is a way to write the numbers inside a sum as Booleans.
type Arithmetic string

// The arithmetics. The first propagates the most, and BinarySums is the smallest. In a
// general model, OneHotSums stands for DiagramSums and OrderSums for TotalizerSums.
const (
	// OneHotSums has a Boolean for "the partial sum is s".
	OneHotSums Arithmetic = "one-hot"
	// OrderSums has a Boolean for "the partial sum is at least s".
	OrderSums Arithmetic = "order"
	// BinarySums has a Boolean for each bit, and adds with a circuit.
	BinarySums Arithmetic = "binary"
	// DiagramSums has a Boolean for "the remaining terms add up to at most s", which all
	// limits share that allow the same values.
	DiagramSums Arithmetic = "diagram"
	// TotalizerSums is OrderSums with the terms added in a tree, and not in a row.
	TotalizerSums Arithmetic = "totalizer"
)

// Arithmetics lists the arithmetics.
func Arithmetics() []Arithmetic {
	return []Arithmetic{OneHotSums, OrderSums, BinarySums, DiagramSums, TotalizerSums}
}

// One-hot and order arithmetic have a few clauses for each step from a partial
// sum to the next. These are the most steps that each is worth.
const (
	maxOneHotSteps  = 200
	maxOrderSteps   = 5_000
	maxImpliedSteps = 2_000 // a larger implied sum costs more than it saves
)

// A sum is a Linear with its fixed terms worked out and the rest counted up
// from their least, so that no partial sum is negative.
type sum struct {
	addends []addend // the widest last, which keeps partial sums few
	total   int
	atMost  bool
	// room[i] is the most that the addends from i on can add.
	room []int
}

// An addend is a term less its least value.
type addend struct {
	model.Term
	least int
	// values are those of the variable, in order of rising weight.
	values []int
}

func (a addend) weight(value int) int { return a.Coefficient*value - a.least }

func (a addend) most() int { return a.weight(a.values[len(a.values)-1]) }

// linear encodes a sum in the chosen arithmetic, or else in one that suits its size.
func (e *encoder) linear(c model.Linear, implied bool) error {
	if a := e.options.Arithmetic; e.general || a == DiagramSums || a == TotalizerSums {
		e.require(c, true)
		return nil
	}
	s, ok := e.newSum(c)
	switch {
	case !ok || s.total < 0 || s.total > s.room[0] && !s.atMost:
		e.clause()
		return nil
	case len(s.addends) == 0 || s.total >= s.room[0] && s.atMost:
		return nil
	}
	steps := s.steps()
	if implied && steps > maxImpliedSteps {
		return nil
	}
	switch cmp.Or(e.options.Arithmetic, arithmeticFor(steps)) {
	case OneHotSums:
		return e.oneHotSum(s)
	case OrderSums:
		return e.orderSum(s)
	default:
		e.binarySum(s)
		return nil
	}
}

func arithmeticFor(steps float64) Arithmetic {
	switch {
	case steps <= maxOneHotSteps:
		return OneHotSums
	case steps <= maxOrderSteps:
		return OrderSums
	default:
		return BinarySums
	}
}

// newSum reports false if a variable has no value left.
func (e *encoder) newSum(c model.Linear) (sum, bool) {
	s := sum{total: c.Total, atMost: c.Op == model.AtMost}
	for _, term := range c.Terms {
		domain := e.domains[term.Var]
		if domain.Len() == 0 {
			return s, false
		}
		least := min(term.Coefficient*domain.Min(), term.Coefficient*domain.Max())
		if s.total -= least; domain.Len() == 1 {
			continue
		}
		values := slices.Collect(domain.Values())
		if term.Coefficient < 0 {
			slices.Reverse(values)
		}
		s.addends = append(s.addends, addend{term, least, values})
	}
	slices.SortStableFunc(s.addends, func(a, b addend) int { return cmp.Compare(a.most(), b.most()) })
	s.room = make([]int, len(s.addends)+1)
	for i, a := range slices.Backward(s.addends) {
		s.room[i] = s.room[i+1] + a.most()
	}
	return s, true
}

// floor returns the least sum of the first i addends from which the total can
// still be reached.
func (s sum) floor(i int) int { return max(0, s.total-s.room[i]) }

// step adds a value of addend i to the sum of those before it, and reports
// whether the rule can still hold. When the rule is "at most", all sums up to
// the floor are sure to meet it, so they count as one.
func (s sum) step(partial, i, value int) (next int, ok bool) {
	next = partial + s.addends[i].weight(value)
	if s.atMost {
		next = max(next, s.floor(i+1))
	}
	return next, s.floor(i+1) <= next && next <= s.total
}

// steps bounds the number of pairs of a partial sum and a value to add to it.
func (s sum) steps() float64 {
	steps, partials := 0.0, 1.0
	for i, a := range s.addends {
		partials *= float64(len(a.values))
		steps += partials
		ceiling := min(s.total, s.room[0]-s.room[i+1])
		partials = min(partials, float64(ceiling-s.floor(i+1)+1))
	}
	return steps
}
