package explain

import (
	"fmt"
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/bitset"
)

// fullHouses finds the houses with one open cell.
func fullHouses(f *finder) {
	for _, house := range f.houses {
		open := f.places(house.cells, house.values)
		if !bitset.Single(open) {
			continue
		}
		cell := house.cells[bitset.Lowest(open)]
		m := mark{cell, f.candidates[cell]}
		f.add(0, deduction{place: []mark{m}, describe: func(step *Step) {
			step.Text = fmt.Sprintf("%s is the last open %s of %s, and only %s is missing, so %s.",
				f.name(cell), f.noun(), f.unitName(house), f.spell(m, "or"), f.is(m))
			f.restOn(step, house.cells, nil)
		}})
	}
}

// hiddenSingles finds the values with one place left in a house.
func hiddenSingles(f *finder) {
	for _, house := range f.houses {
		var extra difficulty
		if f.grid && !house.box {
			extra = 3 // a line is harder to scan than a box
		}
		if !f.wants(extra) {
			continue
		}
		var once, twice uint64
		for _, cell := range house.cells {
			twice |= once & f.open(cell)
			once |= f.open(cell)
		}
		for value := range bitset.Each(once &^ twice) {
			m := mark{house.cells[bitset.Lowest(f.places(house.cells, value))], value}
			f.add(extra, deduction{place: []mark{m}, describe: func(step *Step) {
				step.Text = fmt.Sprintf("In %s, %s can only go in %s.", house.name, f.digits(value), f.name(m.cell))
				if !f.grid {
					step.Text = fmt.Sprintf("Every digit is used, and only %s can be %s.", f.name(m.cell), f.digits(value))
				}
				cells := slices.Clone(house.cells)
				for _, other := range f.marks(house.cells, ^value) {
					cells = append(cells, f.blockers(other.cell, value)...)
				}
				f.restOn(step, cells, nil)
			}})
		}
	}
}

// nakedSingles finds the cells with one candidate left.
func nakedSingles(f *finder) {
	for cell := range f.candidates {
		m := mark{cell, f.open(cell)}
		if !bitset.Single(m.values) {
			continue
		}
		f.add(0, deduction{place: []mark{m}, describe: func(step *Step) {
			step.Text = fmt.Sprintf("%s can only be %s: every other value is ruled out.", f.name(cell), f.spell(m, "or"))
			f.restOn(step, append(f.blockers(cell, ^m.values), cell), nil)
		}})
	}
}

// blockers returns, for each of the values, a placed cell that keeps it out of
// the given cell, where there is one.
func (b *board) blockers(cell int, values uint64) []int {
	var cells []int
	for _, peer := range b.peers[cell] {
		if b.placed[peer] && b.candidates[peer]&values != 0 {
			cells = append(cells, peer)
			values &^= b.candidates[peer]
		}
	}
	return cells
}
