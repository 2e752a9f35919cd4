package formulas

import (
	"slices"

	"github.com/clausal-sat/clausal/cnf"
)

// A circuit turns gates into clauses. A word has its lowest bit first.
type circuit struct {
	builder
	zero cnf.Lit
}

type word = []cnf.Lit

func newCircuit(seed int) circuit {
	b := newBuilder(seed)
	zero := b.fresh()
	b.Add(-zero)
	return circuit{b, zero}
}

func (c circuit) and(x, y cnf.Lit) cnf.Lit {
	out := c.fresh()
	c.Add(-out, x)
	c.Add(-out, y)
	c.Add(out, -x, -y)
	return out
}

func (c circuit) or(x, y cnf.Lit) cnf.Lit { return -c.and(-x, -y) }

func (c circuit) xor(x, y cnf.Lit) cnf.Lit {
	out := c.fresh()
	c.Add(-out, x, y)
	c.Add(-out, -x, -y)
	c.Add(out, -x, y)
	c.Add(out, x, -y)
	return out
}

func (c circuit) constant(value uint64, bits int) (w word) {
	for i := range bits {
		w = append(w, signed(c.zero, value>>i&1 == 0))
	}
	return w
}

// add drops the last carry.
func (c circuit) add(x, y word) (sum word) {
	carry := c.zero
	for i := range x {
		half := c.xor(x[i], y[i])
		sum = append(sum, c.xor(half, carry))
		carry = c.or(c.and(x[i], y[i]), c.and(half, carry))
	}
	return sum
}

// multiply returns the lowest bits of the product.
func (c circuit) multiply(x, y word, bits int) word {
	product := c.constant(0, bits)
	for shift, factor := range y {
		row := c.constant(0, min(len(x)+1, bits-shift))
		for i := range min(len(x), len(row)) {
			row[i] = c.and(x[i], factor)
		}
		copy(product[shift:], c.add(row, product[shift:]))
	}
	return product
}

func (c circuit) equal(x, y word) {
	for i := range x {
		c.Add(-x[i], y[i])
		c.Add(x[i], -y[i])
	}
}

// miter asks for inputs on which two words differ.
func (c circuit) miter(x, y word) *cnf.Formula {
	var differences cnf.Clause
	for i := range x {
		differences = append(differences, c.xor(x[i], y[i]))
	}
	c.Add(differences...)
	return c.Formula
}

// factoring asks for two factors of so many bits each.
func factoring(bits int, product uint64) *cnf.Formula {
	c := newCircuit(0)
	c.equal(c.multiply(c.row(bits), c.row(bits), 2*bits), c.constant(product, 2*bits))
	return c.Formula
}

// commutative compares xy with yx.
func commutative(xBits, yBits int) *cnf.Formula {
	c := newCircuit(0)
	x, y := c.row(xBits), c.row(yBits)
	return c.miter(c.multiply(x, y, xBits+yBits), c.multiply(y, x, xBits+yBits))
}

// distributive compares x(y+z) with xy+xz.
func distributive(bits int) *cnf.Formula {
	c := newCircuit(0)
	x, y, z := c.row(bits), c.row(bits), c.row(bits)
	return c.miter(c.multiply(x, c.add(y, z), bits), c.add(c.multiply(x, y, bits), c.multiply(x, z, bits)))
}

// sums compares adding some words from the left and from the right.
func sums(words, bits int) *cnf.Formula {
	c := newCircuit(0)
	terms := c.table(words, bits)
	left, right := terms[0], terms[words-1]
	for i := 1; i < words; i++ {
		left, right = c.add(left, terms[i]), c.add(right, terms[words-1-i])
	}
	return c.miter(left, right)
}

// sorters compares bubble sort with odd-even transposition sort.
func sorters(n int) *cnf.Formula {
	c := newCircuit(0)
	bubble := c.row(n)
	oddEven := slices.Clone(bubble)
	order := func(w word, i int) { w[i], w[i+1] = c.and(w[i], w[i+1]), c.or(w[i], w[i+1]) }
	for round := range n {
		for i := range n - 1 - round {
			order(bubble, i)
		}
		for i := round % 2; i+1 < n; i += 2 {
			order(oddEven, i)
		}
	}
	return c.miter(bubble, oddEven)
}

// preimage inverts a toy hash of adding, rotating and xor, whose input is added in again at the end.
func preimage(bits, rounds, seed int) *cnf.Formula {
	c := newCircuit(seed)
	left, right := c.row(bits), c.row(bits)
	x, y := left, right
	for range rounds {
		x = c.add(slices.Concat(x[3:], x[:3]), y)
		y = slices.Concat(y[bits-2:], y[:bits-2])
		for i := range y {
			y[i] = signed(c.xor(x[i], y[i]), c.IntN(2) == 0)
		}
	}
	c.equal(c.add(x, left), c.constant(c.Uint64(), bits))
	c.equal(c.add(y, right), c.constant(c.Uint64(), bits))
	return c.Formula
}
