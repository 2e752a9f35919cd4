package sum

import (
	"github.com/clausal-sat/clausal/internal/compile/bounds"
	"github.com/clausal-sat/clausal/internal/compile/integer"
)

// An operand is a part of a sum in the order encoding. It counts from 0, so no partial
// sum is ever negative.
type operand struct {
	integer.Ladder
	// The ladder's number is the sum of the terms, less least. Only meanings need them.
	terms []Term
	least int
}

func (e *Encoder) operands(f Form) []operand {
	operands := make([]operand, len(f.Terms))
	for i, t := range f.Terms {
		least, _ := t.span()
		operands[i] = operand{Ladder: e.IntegerOf(t).Order().Mapped(t.Weight, -least), least: least}
		if e.w.Describe {
			operands[i].terms = []Term{t}
		}
	}
	return operands
}

// joined returns the operand for a + b, with no ladder yet. It uses a up.
func joined(a, b operand) operand {
	return operand{terms: append(a.terms, b.terms...), least: a.least + b.least}
}

// saysAtLeast is the meaning of a rung of an operand.
func (e *Encoder) saysAtLeast(o operand, value int) func() string {
	return func() string { return e.says(o.terms, ">=", value+o.least) }
}

// A shape is what planning knows of an operand: it has so many values, up to most, and
// all are multiples of step.
type shape struct {
	size       float64
	most, step int
}

// shapesOf also returns the most that the operands can add up to, and the most that they
// may if the form is to be at most 0.
func shapesOf(f Form) (shapes []shape, total, limit int) {
	shapes = make([]shape, len(f.Terms))
	for i, t := range f.Terms {
		low, high := t.span()
		shapes[i] = shape{float64(t.values().Len()), high - low, abs(t.Weight)}
		if t.values().Len() == 2 {
			shapes[i].step = high - low
		}
	}
	low, high := f.Span()
	return shapes, high - low, -low
}

// plus returns the shape of a sum that is a part of a larger one. That can come to
// total, and has the limit, so only the values in a window need telling apart.
func (s shape) plus(other shape, total, limit int) shape {
	sum := shape{most: s.most + other.most, step: bounds.GCD(s.step, other.step)}
	window := min(sum.most, limit) - max(0, limit-(total-sum.most))
	sum.size = min(s.size*other.size, float64(max(window, 0)/sum.step+1))
	return sum
}
