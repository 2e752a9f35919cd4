package flatzinc

import (
	"math"

	"github.com/clausal-sat/clausal/model"
)

// A span is a range of integers whose ends may be infinite. They are floats for that
// reason alone, and every operation keeps them where floats are exact.
type span struct{ low, high float64 }

var everything = span{math.Inf(-1), math.Inf(1)}

// exactUpTo is so low that the sum of two such numbers is exact too.
const exactUpTo = 1 << 52

// between returns a span that covers low to high, even if those have been rounded.
func between(low, high float64) span {
	s := span{min(low, exactUpTo), max(high, -exactUpTo)}
	if low < -exactUpTo {
		s.low = everything.low
	}
	if high > exactUpTo {
		s.high = everything.high
	}
	return s
}

func spanOf(low, high int) span { return between(float64(low), float64(high)) }

func (s span) domain() model.Domain {
	end := func(x float64) int {
		if math.IsInf(x, 0) {
			return int(math.Copysign(1, x)) * model.MaxValue
		}
		return int(x)
	}
	return model.Between(end(s.low), end(s.high))
}

func (s span) meet(t span) span { return span{max(s.low, t.low), min(s.high, t.high)} }
func (s span) hull(t span) span { return span{min(s.low, t.low), max(s.high, t.high)} }
func (s span) plus(t span) span { return between(s.low+t.low, s.high+t.high) }
func (s span) negated() span    { return span{-s.high, -s.low} }
func (s span) hasZero() bool    { return s.low <= 0 && 0 <= s.high }

// symmetric returns the numbers that are no larger in size than some number of s.
func (s span) symmetric() span { return s.hull(s.negated()) }

func (s span) times(t span) span {
	product := func(a, b float64) float64 {
		if a == 0 || b == 0 {
			return 0 // even if the other is infinite
		}
		return a * b
	}
	a, b, c, d := product(s.low, t.low), product(s.low, t.high), product(s.high, t.low), product(s.high, t.high)
	return between(min(a, b, c, d), max(a, b, c, d))
}

// over returns the numbers whose multiple by a factor, which is not 0, lies in s.
func (s span) over(factor int) span {
	if factor < 0 {
		return s.negated().over(-factor)
	}
	return span{math.Ceil(s.low / float64(factor)), math.Floor(s.high / float64(factor))}
}
