package lp

import (
	"iter"
	"math"
	"math/bits"
	"slices"
)

// negligible is the size below which a number is taken for the rounding error of a 0.
const negligible = 1e-13

// A bitset is a set of small numbers.
type bitset []uint64

func (b bitset) add(i int)    { b[i>>6] |= 1 << (i & 63) }
func (b bitset) remove(i int) { b[i>>6] &^= 1 << (i & 63) }

// all yields the members in rising order.
func (b bitset) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for w, word := range b {
			for ; word != 0; word &= word - 1 {
				if !yield(w<<6 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// zeroed returns n zeros, in the memory of the slice if that is enough.
func zeroed[S ~[]E, E any](s S, n int) S {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}

// emptied returns n empty lists, which keep the memory of the old ones.
func emptied[E any](lists [][]E, n int) [][]E {
	lists = slices.Grow(lists[:cap(lists)], max(0, n-cap(lists)))[:n]
	for i := range lists {
		lists[i] = lists[i][:0]
	}
	return lists
}

// A vector knows where it may be other than 0. Most are nearly all zeros, and work on them
// passes over 64 of those at a time.
type vector struct {
	values []float64
	used   bitset
}

func (v *vector) resize(n int) { v.values, v.used = zeroed(v.values, n), zeroed(v.used, n/64+1) }

func (v *vector) clear() {
	for i := range v.used.all() {
		v.values[i] = 0
	}
	clear(v.used)
}

func (v *vector) add(i int, value float64) {
	v.values[i] += value
	v.used.add(i)
}

// addMultiple adds a multiple of a sparse vector.
func (v *vector) addMultiple(factor float64, entries []entry) {
	values, used := v.values, v.used
	for _, e := range entries {
		values[e.index] += factor * e.value
		used.add(e.index)
	}
}

// appendTo appends the entries that are not negligible.
func (v *vector) appendTo(entries []entry) []entry {
	for i := range v.used.all() {
		if math.Abs(v.values[i]) > negligible {
			entries = append(entries, entry{i, v.values[i]})
		}
	}
	return entries
}

// A triangle is a triangular matrix, by rows or by columns.
type triangle struct {
	// lines leave out the diagonal.
	lines [][]entry
	// reciprocals are those of the diagonal.
	reciprocals []float64
	// busy has the lines that are not those of the identity matrix. They are the few.
	busy bitset
}

// findBusy looks at the first n lines.
func (t *triangle) findBusy(n int) {
	t.busy = zeroed(t.busy, len(t.lines)/64+1)
	for i, line := range t.lines[:n] {
		if len(line) > 0 || t.reciprocals[i] != 1 {
			t.busy.add(i)
		}
	}
}

// forward solves a system in place, whose lines reach to later places. It returns its work.
func (t *triangle) forward(v *vector) (ticks int) {
	for w, open := range t.busy {
		for v.used[w]&open != 0 {
			bit := bits.TrailingZeros64(v.used[w] & open)
			open &= ^uint64(1) << (bit & 63)
			line, x := t.settle(v, w<<6+bit)
			v.addMultiple(-x, line)
			ticks += 4 + len(line)
		}
	}
	return ticks + len(t.busy)
}

// backward is forward for lines that reach to earlier places.
func (t *triangle) backward(v *vector) (ticks int) {
	for w, open := range slices.Backward(t.busy) {
		for v.used[w]&open != 0 {
			bit := bits.Len64(v.used[w]&open) - 1
			open &= 1<<(bit&63) - 1
			line, x := t.settle(v, w<<6+bit)
			v.addMultiple(-x, line)
			ticks += 4 + len(line)
		}
	}
	return ticks + len(t.busy)
}

// settle works out one unknown. It returns that, and the equations to take it out of.
func (t *triangle) settle(v *vector, i int) ([]entry, float64) {
	x := v.values[i] * t.reciprocals[i]
	if x*x <= negligible*negligible {
		v.values[i] = 0
		v.used.remove(i)
		return nil, 0
	}
	v.values[i] = x
	return t.lines[i], x
}

// transpose makes t the same matrix as another, the other way round.
func (t *triangle) transpose(other *triangle) {
	t.lines, t.reciprocals = emptied(t.lines, len(other.lines)), other.reciprocals
	for i, line := range other.lines {
		for _, e := range line {
			t.lines[e.index] = append(t.lines[e.index], entry{i, e.value})
		}
	}
}
