package explain

import (
	"context"
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/bitset"
	"github.com/clausal-sat/clausal/model"
)

// A board is a player's view of a puzzle: what is written in, and the pencil
// marks. Every variable counts as a cell.
type board struct {
	*layout
	candidates []uint64
	// placed marks the cells that are written in. Their values are gone from the
	// cells that they see. An open cell may have one candidate too.
	placed []bool
	// spent marks the rules that have nothing to say until a cell of theirs changes.
	spent []bool
}

func newBoard(ctx context.Context, m *model.Model) (*board, error) {
	l, err := newLayout(ctx, m)
	if err != nil {
		return nil, err
	}
	b := &board{l, make([]uint64, m.NumVars()), make([]bool, m.NumVars()), make([]bool, len(l.rules))}
	start := deduction{place: l.givens}
	for cell, domain := range m.Domains() {
		b.candidates[cell] = domain.Bits(l.origin[cell])
		if l.hidden(cell) {
			b.candidates[cell] &= -b.candidates[cell] // a stand-in that nothing reads
		}
		if bitset.Size(b.candidates[cell]) <= 1 {
			start.place = append(start.place, mark{cell, b.candidates[cell]})
		}
	}
	return b, b.apply(start)
}

// apply carries out deductions. It returns ErrNoSolution if they empty a cell.
func (b *board) apply(deductions ...deduction) error {
	for _, d := range deductions {
		for _, m := range d.remove {
			b.remove(m.cell, m.values)
		}
		for _, m := range d.place {
			b.placed[m.cell] = true
			b.remove(m.cell, ^m.values)
			for _, peer := range b.peers[m.cell] {
				b.remove(peer, m.values)
			}
		}
	}
	if slices.Contains(b.candidates, 0) {
		return ErrNoSolution
	}
	return nil
}

func (b *board) remove(cell int, values uint64) {
	if b.candidates[cell]&values != 0 {
		b.candidates[cell] &^= values
		for _, r := range b.rulesOf[cell] {
			b.spent[r] = false
		}
	}
}

func (b *board) solved() bool {
	for cell, placed := range b.placed {
		if !placed && !b.isHelper(cell) {
			return false
		}
	}
	return true
}

// open returns the pencil marks of a cell, which are none once it is placed.
func (b *board) open(cell int) uint64 {
	if b.placed[cell] {
		return 0
	}
	return b.candidates[cell]
}

// places returns the indexes of the open cells that can take the value.
func (b *board) places(cells []int, value uint64) (places uint64) {
	for i, cell := range cells {
		if b.open(cell)&value != 0 {
			places |= 1 << i
		}
	}
	return places
}

// marks returns the pencil marks of the cells that are among the values.
func (b *board) marks(cells []int, values uint64) []mark {
	var marks []mark
	for _, cell := range cells {
		if common := b.open(cell) & values; common != 0 {
			marks = append(marks, mark{cell, common})
		}
	}
	return marks
}

// seeingAll returns the pencil marks among the values in the cells that see
// every one of the given cells.
func (b *board) seeingAll(values uint64, cells ...int) []mark {
	var marks []mark
	for _, peer := range b.peers[cells[0]] {
		common := b.open(peer) & values
		if common != 0 && !slices.ContainsFunc(cells[1:], func(cell int) bool { return !b.sees(peer, cell) }) {
			marks = append(marks, mark{peer, common})
		}
	}
	return marks
}

// allCandidates lists the pencil marks one by one.
func (b *board) allCandidates() []mark {
	var marks []mark
	for cell := range b.candidates {
		for value := range bitset.Each(b.open(cell)) {
			marks = append(marks, mark{cell, value})
		}
	}
	return marks
}

// A conjugate is the only two places for a value in a house: one of them has it.
type conjugate struct {
	house *unit
	ends  [2]int
}

func (b *board) conjugates(value uint64) []conjugate {
	var pairs []conjugate
	for _, house := range b.houses {
		if places := b.places(house.cells, value); bitset.Size(places) == 2 {
			pairs = append(pairs, conjugate{house, [2]int(pick(house.cells, places))})
		}
	}
	return pairs
}
