package formulas

import (
	"context"

	"github.com/clausal-sat/clausal"
	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// randomSAT has clauses of k different variables, with random signs.
func randomSAT(k, vars, clauses, seed int) *cnf.Formula {
	b := newBuilder(seed)
	for range clauses {
		var clause cnf.Clause
		for _, v := range b.Perm(vars)[:k] {
			clause = append(clause, signed(cnf.Lit(v+1), b.IntN(2) == 0))
		}
		b.Add(clause...)
	}
	return b.Formula
}

// colouring colours a random graph. The ends of its first edge get the first two colours.
func colouring(nodes, edges, colours int) *cnf.Formula {
	b := newBuilder(1)
	has := b.table(nodes, colours)
	for _, node := range has {
		b.exactlyOne(node)
	}
	for edge := range edges {
		ends := b.Perm(nodes)
		from, to := has[ends[0]], has[ends[1]]
		for colour := range colours {
			b.Add(-from[colour], -to[colour])
		}
		if edge == 0 {
			b.Add(from[0])
			b.Add(to[1])
		}
	}
	return b.Formula
}

// largeSudoku is our own encoding of a shuffled grid of which so many cells in a
// hundred are given.
func largeSudoku(box, percent int, encoding encode.Encoding, seed int) *cnf.Formula {
	b, size := newBuilder(seed), box*box
	lines := func() (order []int) {
		for _, band := range b.Perm(box) {
			for _, line := range b.Perm(box) {
				order = append(order, band*box+line)
			}
		}
		return order
	}
	rows, columns, values := lines(), lines(), b.Perm(size)
	givens := make([][]int, size)
	for i, r := range rows {
		givens[i] = make([]int, size)
		for j, c := range columns {
			if b.IntN(100) < percent {
				givens[i][j] = 1 + values[(r%box*box+r/box+c)%size]
			}
		}
	}
	puzzle := must(sudoku.FromGrid(givens))
	return must(clausal.Compile(context.Background(), puzzle, encode.Options{Encoding: encoding})).Formula
}

// must is for calls whose arguments are all fixed here.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
