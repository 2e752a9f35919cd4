package explain

import (
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/bitset"
)

// maxWeighed is the most undecided cells whose values are tried in combination.
const maxWeighed = 5

// unsupported is stronger than revise, because it minds which of the rule's
// cells see each other: in A + B = 8, neither is 4.
func (b *board) unsupported(r *rule) (useless []mark) {
	supported := make([]uint64, len(r.cells))
	for i, cell := range r.cells {
		lost := mark{cell: cell}
		for value := range bitset.Each(b.open(cell)) {
			if supported[i]&value != 0 {
				continue
			}
			way := b.fill(r, b.candidates, mark{cell, value}, r.cells)
			if way == nil {
				lost.values |= value
				continue
			}
			for j, other := range r.cells {
				supported[j] |= way[other]
			}
		}
		if lost.values != 0 {
			useless = append(useless, lost)
		}
	}
	return useless
}

// fill supposes m, then decides each of the remaining cells in turn. It returns
// the candidates of a way to meet the rule, or nil if there is none.
func (b *board) fill(r *rule, candidates []uint64, m mark, remaining []int) []uint64 {
	way := slices.Clone(candidates)
	way[m.cell] = m.values
	for _, other := range r.cells {
		if b.sees(m.cell, other) {
			way[other] &^= m.values
		}
	}
	if _, ok := b.revise(r, way, nil); !ok {
		return nil
	}
	for len(remaining) > 0 && b.placed[remaining[0]] {
		remaining = remaining[1:]
	}
	if len(remaining) == 0 {
		return way
	}
	for value := range bitset.Each(way[remaining[0]]) {
		if filled := b.fill(r, way, mark{remaining[0], value}, remaining[1:]); filled != nil {
			return filled
		}
	}
	return nil
}
