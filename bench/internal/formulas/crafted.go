package formulas

import (
	"slices"

	"github.com/clausal-sat/clausal/cnf"
)

// pigeonhole puts one pigeon too many in the holes.
func pigeonhole(holes int) *cnf.Formula {
	b := newBuilder(0)
	sits := b.table(holes+1, holes)
	for _, pigeon := range sits {
		b.Add(pigeon...)
	}
	for hole := range holes {
		b.atMostOne(column(sits, hole))
	}
	return b.Formula
}

// exactCover picks sets that cover each item once. Sets are made by add.
func exactCover(sets func(add func(items ...int))) *cnf.Formula {
	b := newBuilder(0)
	var covering [][]cnf.Lit
	sets(func(items ...int) {
		set := b.fresh()
		for _, item := range items {
			for item >= len(covering) {
				covering = append(covering, nil)
			}
			covering[item] = append(covering[item], set)
		}
	})
	for _, sets := range covering {
		if len(sets) > 0 {
			b.exactlyOne(sets)
		}
	}
	return b.Formula
}

// langford lines up two each of 1 to n, with k others between the two k.
func langford(n int) *cnf.Formula {
	return exactCover(func(add func(...int)) {
		for k := 1; k <= n; k++ {
			for first := 0; first+k+1 < 2*n; first++ {
				add(2*n+k, first, first+k+1)
			}
		}
	})
}

// chessboard covers a board with dominoes, after two opposite corners are cut off.
func chessboard(rows, columns int) *cnf.Formula {
	return exactCover(func(add func(...int)) {
		last := rows*columns - 1
		for cell := 1; cell < last; cell++ {
			if (cell+1)%columns != 0 && cell+1 < last {
				add(cell, cell+1)
			}
			if cell+columns < last {
				add(cell, cell+columns)
			}
		}
	})
}

// waerden colours 1 to n with no red progression of one length, and no blue one of another.
func waerden(red, blue, n int) *cnf.Formula {
	b := newBuilder(0)
	isRed := b.row(n)
	for colour, length := range []int{red, blue} {
		for first := range n {
			for step := 1; first+(length-1)*step < n; step++ {
				var clause cnf.Clause
				for i := range length {
					clause = append(clause, signed(isRed[first+i*step], colour == 1))
				}
				b.Add(clause...)
			}
		}
	}
	return b.Formula
}

// schur colours 1 to n so that no a, b and a+b are all of one colour. Any order of the colours
// is as good as another, so 1 has the first and 2 the second.
func schur(colours, n int) *cnf.Formula {
	b := newBuilder(0)
	has := b.table(n, colours)
	b.Add(has[0][0])
	b.Add(has[1][1])
	for sum := 1; sum <= n; sum++ {
		b.Add(has[sum-1]...)
		for low := 1; 2*low <= sum; low++ {
			for c := range colours {
				b.Add(slices.Compact(cnf.Clause{-has[low-1][c], -has[sum-low-1][c], -has[sum-1][c]})...)
			}
		}
	}
	return b.Formula
}

// parity says that n bits have an odd sum in one order, and an even sum in another.
func parity(n, seed int) *cnf.Formula {
	c := newCircuit(seed)
	bits := c.row(n)
	for _, odd := range []bool{true, false} {
		sum := c.zero
		for _, i := range c.Perm(n) {
			sum = c.xor(sum, bits[i])
		}
		c.Add(signed(sum, odd))
	}
	return c.Formula
}

// ordering puts n things in an order in which each has another before it.
func ordering(n int) *cnf.Formula {
	b := newBuilder(0)
	before := b.table(n, n)
	for i := range n {
		b.Add(-before[i][i])
		b.Add(column(before, i)...)
		for j := range n {
			for k := range n {
				if i != j && j != k {
					b.Add(-before[i][j], -before[j][k], before[i][k])
				}
			}
		}
	}
	return b.Formula
}

// golomb puts marks on a ruler so that no two pairs are equally far apart.
func golomb(marks, length int) *cnf.Formula {
	b := newBuilder(0)
	marked := b.row(length + 1)
	b.Add(marked[0])
	for distance := 1; distance < length; distance++ {
		pairs := b.row(length + 1 - distance)
		for i, pair := range pairs {
			b.Add(-marked[i], -marked[i+distance], pair)
		}
		b.atMost(1, pairs)
	}
	var unmarked []cnf.Lit
	for _, l := range marked {
		unmarked = append(unmarked, -l)
	}
	b.atMost(length+1-marks, unmarked)
	return b.Formula
}
