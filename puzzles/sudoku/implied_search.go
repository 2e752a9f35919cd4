package sudoku

import (
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/clausal-sat/clausal/model"
)

// Some short sums come from no block: they need a row less a box, say. On a
// hard killer one more of them can halve the search. Gaussian elimination over
// the totals of all units and pieces finds them.
//
// It works modulo a prime, to avoid fractions. That is sound: a sum of three
// values is so small that it is known once its remainder is.
const prime = 1<<31 - 1

// maxSearchedCells admits a samurai. The cost grows with its cube.
const maxSearchedCells = 400

// A matrixRow is a linear equation: a coefficient for each cell, then how many times
// each piece went into it, and last its total.
type matrixRow []int64

func (t matrixRow) add(factor int64, other matrixRow) {
	if factor = remainder(factor); factor == 0 {
		return
	}
	for i, n := range other {
		if n != 0 {
			t[i] = (t[i] + factor*n) % prime
		}
	}
}

func remainder(n int64) int64 { return (n%prime + prime) % prime }

// A system has, for some cells, the row that is solved for that cell: its
// coefficient is 1 there, and 0 in all the others. The other cells are free.
type system struct {
	*tiling
	solved []matrixRow
}

func (b *builder) newSystem(t *tiling) *system {
	s := &system{t, make([]matrixRow, len(t.pieceOf))}
	for _, unit := range b.units {
		s.include(s.rowOf(unit.vars, b.size()*(b.size()+1)/2))
	}
	for i, p := range t.pieces {
		row := s.rowOf(p.Vars, p.Total)
		row[len(s.solved)+i] = 1
		s.include(row)
	}
	return s
}

func (s *system) rowOf(vars []model.Var, total int) matrixRow {
	row := make(matrixRow, len(s.solved)+len(s.pieces), len(s.solved)+len(s.pieces)+1)
	for _, v := range vars {
		row[v] = 1
	}
	return append(row, int64(total))
}

// reduce eliminates the solved cells, and returns the first cell left, or -1.
func (s *system) reduce(row matrixRow) int {
	for v, known := range s.solved {
		if known != nil {
			row.add(-row[v], known)
		}
	}
	return slices.IndexFunc(row[:len(s.solved)], func(n int64) bool { return n != 0 })
}

func (s *system) include(row matrixRow) {
	v := s.reduce(row)
	if v < 0 {
		return
	}
	scaled := make(matrixRow, len(row))
	scaled.add(new(big.Int).ModInverse(big.NewInt(row[v]), big.NewInt(prime)).Int64(), row)
	for _, known := range s.solved {
		if known != nil {
			known.add(-known[v], scaled)
		}
	}
	s.solved[v] = scaled
}

// nullVector returns a random vector of the system's null space: a change to each cell
// that changes no total. It adds up to 0 on a sum that the system fixes, and on hardly any
// other.
func (s *system) nullVector() []int64 {
	random := rand.New(rand.NewPCG(1, 1))
	nullVector := make([]int64, len(s.solved))
	for v, known := range s.solved {
		if known == nil {
			nullVector[v] = random.Int64N(prime)
		}
	}
	for v, known := range s.solved {
		for free := range min(len(known), len(nullVector)) {
			if s.solved[free] == nil {
				nullVector[v] = remainder(nullVector[v] - known[free]*nullVector[free])
			}
		}
	}
	return nullVector
}

// candidates returns the sums of up to three cells on which the null vector adds up to 0. Of cells
// that are tied in pairs, only the first goes into sums of three.
func (s *system) candidates() (sums []equation) {
	nullVector := s.nullVector()
	cancel := map[int64]equation{0: {}} // for a change, the term that cancels it
	var untied []model.Var
	for v := range model.Var(len(nullVector)) {
		if term, ok := cancel[nullVector[v]]; ok {
			sums = append(sums, term.with(v, 1))
			continue
		}
		for _, w := range untied {
			for _, sign := range []int64{1, -1} {
				if term, ok := cancel[remainder(nullVector[v]+sign*nullVector[w])]; ok {
					sums = append(sums, term.with(v, 1).with(w, sign))
				}
			}
		}
		untied = append(untied, v)
		cancel[nullVector[v]], cancel[prime-nullVector[v]] = equation{}.with(v, -1), equation{}.with(v, 1)
	}
	return sums
}

func (e equation) with(v model.Var, sign int64) equation {
	e.plus, e.minus = slices.Clone(e.plus), slices.Clone(e.minus)
	if sign > 0 {
		e.plus = append(e.plus, v)
	} else {
		e.minus = append(e.minus, v)
	}
	return e
}

// prove fills in the total and the clues of a sum, if the system does fix it.
func (s *system) prove(e equation) (_ equation, ok bool) {
	row := s.rowOf(e.minus, 0) // the sum, negated, so that reducing it leaves the total
	for _, v := range e.plus {
		row[v] = remainder(row[v] - 1)
	}
	if s.reduce(row) >= 0 {
		return e, false
	}
	for i, p := range s.pieces {
		if row[len(s.solved)+i] != 0 {
			e.clues = append(e.clues, p.clues...)
		}
	}
	const outOfReach = 3*MaxSize + 1
	total := remainder(row[len(row)-1]+prime/2) - prime/2
	e.total = int(max(-outOfReach, min(total, outOfReach)))
	return e.normal(), true
}

// shortSums returns sums of up to three cells that the units and pieces imply.
func (b *builder) shortSums(t *tiling) (sums []equation) {
	if len(t.pieceOf) > maxSearchedCells {
		return nil
	}
	s := b.newSystem(t)
	for _, candidate := range s.candidates() {
		if e, ok := s.prove(candidate); ok {
			sums = append(sums, e)
		}
	}
	return sums
}
