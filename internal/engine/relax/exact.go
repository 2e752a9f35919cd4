package relax

import (
	"math"
	"math/bits"

	"github.com/clausal-sat/clausal/model"
)

// This file adds up whole multiples of rows, with no rounding and no overflow. Each row has a
// size, which no number in it can pass. A multiple is left out if the sizes come to too much.

// maxSize leaves room for the difference of two values of a sum.
const maxSize = model.MaxValue

// addProduct returns total + a*b, or more than maxSize if that is.
func addProduct(total, a, b uint64) uint64 {
	if high, low := bits.Mul64(a, b); high == 0 && low <= maxSize && total <= maxSize {
		return total + low
	}
	return maxSize + 1
}

func magnitude(n int) uint64 { return uint64(max(n, -n)) }

// rootBounds returns those that a column has with no decision.
func (r *Relaxation) rootBounds(j int) (low, high int) {
	x := r.columns[j].x
	return r.store.RootMin(x), -r.store.RootMin(x.Neg())
}

// measure works out the sizes of rows. They stay right, since the root's bounds only get narrower.
func (r *Relaxation) measure(rows ...*row) {
	for _, row := range rows {
		row.size = 1
		for _, sign := range [...]int{1, -1} {
			if row.has(sign) {
				row.size = max(row.size, magnitude(row.side(sign)))
			}
		}
		for _, t := range row.terms {
			low, high := r.rootBounds(t.column)
			row.size = addProduct(row.size, magnitude(t.weight), max(1, magnitude(low), magnitude(high)))
		}
	}
}

// A combination is a sum of multiples of rows. It says that its terms add up to at least its limit.
type combination struct {
	weights []int
	// touched has each column whose weight is not 0, perhaps twice.
	touched []int
	limit   int
	size    uint64
	terms   []term
}

// add adds a multiple of the lower bound of a row or, if that is negative, of its upper bound.
func (c *combination) add(row *row, multiplier int) {
	size := addProduct(c.size, magnitude(multiplier), row.size)
	if size > maxSize || !row.has(multiplier) {
		return
	}
	c.size, c.limit = size, c.limit+multiplier*row.side(multiplier)
	for _, t := range row.terms {
		if c.weights[t.column] == 0 {
			c.touched = append(c.touched, t.column)
		}
		c.weights[t.column] += multiplier * t.weight
	}
}

// addRounded adds the rows with whole multipliers, as nearly in proportion to these as is safe.
func (c *combination) addRounded(rows []*row, multipliers []float64) (ticks int) {
	total := 0.0
	for i, y := range multipliers {
		total += math.Abs(y) * float64(rows[i].size)
	}
	_, exponent := math.Frexp(total)
	scale := math.Ldexp(1, bits.Len(maxSize)-2-exponent)
	for i, y := range multipliers {
		if rounded := math.Round(y * scale); rounded != 0 && math.Abs(rounded) < maxSize {
			c.add(rows[i], int(rounded))
			ticks += len(rows[i].terms)
		}
	}
	return ticks + 2*len(rows)
}

// take returns the sum, whose terms last until the next call, and starts a new one.
func (c *combination) take() (terms []term, limit int) {
	c.terms = c.terms[:0]
	for _, j := range c.touched {
		if c.weights[j] != 0 {
			c.terms, c.weights[j] = append(c.terms, term{j, c.weights[j]}), 0
		}
	}
	limit, c.touched, c.limit, c.size = c.limit, c.touched[:0], 0, 0
	return c.terms, limit
}
