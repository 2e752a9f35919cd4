package bounds

import (
	"math/bits"

	"github.com/clausal-sat/clausal/model"
)

// infinity, as the end of a span or a domain, stands for no bound at all. Arithmetic is
// exact below it, and saturates there. The rules of a model never get so far, but those
// of a file may, while the bounds of its integers are still being sought.
const infinity = model.MaxValue

// A Span holds every value that an expression can have.
type Span struct {
	Low, High int
	// Partial is set if the expression may have no value.
	Partial bool
}

// nowhere is the span of an expression that never has a value.
var nowhere = Span{1, 0, true}

// span returns a Span that covers low to high. Its Low is never +infinity, nor its High
// -infinity, so each end is either a true bound or none.
func span(low, high int) Span {
	return Span{Low: min(max(low, -infinity), infinity-1), High: max(min(high, infinity), 1-infinity)}
}

func point(value int) Span { return span(value, value) }

func spanOf(d model.Domain) Span { return span(d.Min(), d.Max()) }

// Finite reports whether a domain has both its bounds.
func Finite(d model.Domain) bool { return spanOf(d).finite() }

func (s Span) finite() bool { return s.size() < infinity }

// Empty reports whether the expression never has a value.
func (s Span) Empty() bool { return s.Low > s.High }

// Domain returns the span as a set.
func (s Span) Domain() model.Domain { return Between(s.Low, s.High) }

func (s Span) fixed() bool { return s.Low == s.High }

func (s Span) size() int { return max(-s.Low, s.High) }

func (s Span) hull(t Span) Span {
	if s.Empty() {
		s.Low, s.High = t.Low, t.High
	} else if !t.Empty() {
		s.Low, s.High = min(s.Low, t.Low), max(s.High, t.High)
	}
	s.Partial = s.Partial || t.Partial
	return s
}

// corners returns the span of a function that is monotone in each argument.
func corners(a, b Span, f func(x, y int) int) Span {
	if a.Empty() || b.Empty() {
		return nowhere
	}
	p, q, r, s := f(a.Low, b.Low), f(a.Low, b.High), f(a.High, b.Low), f(a.High, b.High)
	whole := span(min(p, q, r, s), max(p, q, r, s))
	whole.Partial = a.Partial || b.Partial
	return whole
}

func least(x, y int) int    { return min(x, y) }
func greatest(x, y int) int { return max(x, y) }

func times(x, y int) int {
	if high, low := bits.Mul(uint(max(x, -x)), uint(max(y, -y))); high != 0 || low > infinity {
		return signedInfinity(x, y)
	}
	return x * y
}

func signedInfinity(x, y int) int {
	if (x < 0) != (y < 0) {
		return -infinity
	}
	return infinity
}

// quotient divides by a function such as Floor, and leaves an infinity infinite.
func quotient(divide func(x, y int) int, x, y int) int {
	if x == infinity || x == -infinity {
		return signedInfinity(x, y)
	}
	return divide(x, y)
}

func floor(x, y int) int    { return quotient(Floor, x, y) }
func ceil(x, y int) int     { return quotient(Ceil, x, y) }
func truncate(x, y int) int { return quotient(func(x, y int) int { return x / y }, x, y) }

// over returns the numbers whose product with the factor, which is not 0, lies in s.
func (s Span) over(factor int) model.Domain {
	if factor < 0 {
		s.Low, s.High = s.High, s.Low
	}
	return Between(ceil(s.Low, factor), floor(s.High, factor))
}

func (s Span) minus(t Span) Span {
	low, high := s.Low-t.High, s.High-t.Low
	if s.Low == -infinity || t.High == infinity {
		low = -infinity
	}
	if s.High == infinity || t.Low == -infinity {
		high = infinity
	}
	return span(low, high)
}

// A total adds up spans in such a way that any one can be taken out again.
type total struct{ negatedLows, highs ceiling }

func (t *total) add(s Span) {
	t.negatedLows.add(-s.Low)
	t.highs.add(s.High)
}

func (t total) without(s Span) Span {
	return span(-t.negatedLows.without(-s.Low), t.highs.without(s.High))
}

func (t total) span() Span { return t.without(Span{}) }

// A ceiling is an upper bound on a sum: so many infinities, and a finite rest.
type ceiling struct{ infinities, rest int }

func (c *ceiling) add(high int) {
	switch {
	case high == infinity:
		c.infinities++
	case c.rest+high >= infinity:
		c.infinities += 2 // one more than can be taken out
	default:
		c.rest = max(c.rest+high, -infinity)
	}
}

func (c ceiling) without(high int) int {
	if high == infinity {
		c.infinities, high = c.infinities-1, 0
	}
	if c.infinities > 0 {
		return infinity
	}
	return c.rest - high
}
