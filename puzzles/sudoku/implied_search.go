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

// A ledger is a linear equation: a coefficient for each cell, then how many times
// each piece went into it, and last its total.
type ledger []int64

func (t ledger) add(factor int64, other ledger) {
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

// A system has, for some cells, the ledger that is solved for that cell: its
// coefficient is 1 there, and 0 in all the others. The other cells are free.
type system struct {
	*tiling
	solved []ledger
}

func (b *builder) newSystem(t *tiling) *system {
	s := &system{t, make([]ledger, len(t.pieceOf))}
	for _, unit := range b.units {
		s.include(s.ledgerOf(unit.vars, b.size()*(b.size()+1)/2))
	}
	for i, p := range t.pieces {
		row := s.ledgerOf(p.Vars, p.Total)
		row[len(s.solved)+i] = 1
		s.include(row)
	}
	return s
}

func (s *system) ledgerOf(vars []model.Var, total int) ledger {
	row := make(ledger, len(s.solved)+len(s.pieces), len(s.solved)+len(s.pieces)+1)
	for _, v := range vars {
		row[v] = 1
	}
	return append(row, int64(total))
}

// reduce eliminates the solved cells, and returns the first cell left, or -1.
func (s *system) reduce(row ledger) int {
	for v, known := range s.solved {
		if known != nil {
			row.add(-row[v], known)
		}
	}
	return slices.IndexFunc(row[:len(s.solved)], func(n int64) bool { return n != 0 })
}

func (s *system) include(row ledger) {
	v := s.reduce(row)
	if v < 0 {
		return
	}
	scaled := make(ledger, len(row))
	scaled.add(new(big.Int).ModInverse(big.NewInt(row[v]), big.NewInt(prime)).Int64(), row)
	for _, known := range s.solved {
		if known != nil {
			known.add(-known[v], scaled)
		}
	}
	s.solved[v] = scaled
}

// drift returns a random change to each cell, such that no total changes. A sum
// that the system fixes does not drift, and hardly any other has that luck.
func (s *system) drift() []int64 {
	random := rand.New(rand.NewPCG(1, 1))
	drift := make([]int64, len(s.solved))
	for v, known := range s.solved {
		if known == nil {
			drift[v] = random.Int64N(prime)
		}
	}
	for v, known := range s.solved {
		for free := range min(len(known), len(drift)) {
			if s.solved[free] == nil {
				drift[v] = remainder(drift[v] - known[free]*drift[free])
			}
		}
	}
	return drift
}

// candidates returns the sums of up to three cells that do not drift. Of cells
// that are tied in pairs, only the first goes into sums of three.
func (s *system) candidates() (sums []equation) {
	drift := s.drift()
	cancel := map[int64]equation{0: {}} // for a drift, the term that cancels it
	var untied []model.Var
	for v := range model.Var(len(drift)) {
		if term, ok := cancel[drift[v]]; ok {
			sums = append(sums, term.with(v, 1))
			continue
		}
		for _, w := range untied {
			for _, sign := range []int64{1, -1} {
				if term, ok := cancel[remainder(drift[v]+sign*drift[w])]; ok {
					sums = append(sums, term.with(v, 1).with(w, sign))
				}
			}
		}
		untied = append(untied, v)
		cancel[drift[v]], cancel[prime-drift[v]] = equation{}.with(v, -1), equation{}.with(v, 1)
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
	row := s.ledgerOf(e.minus, 0) // the sum, negated, so that reducing it leaves the total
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
