package explain

import (
	"iter"
	"math/bits"
)

// A mark is some of the values of one cell. Bit i stands for the cell's origin
// plus i.
type mark struct {
	cell   int
	values uint64
}

func count(set uint64) int { return bits.OnesCount64(set) }

func single(set uint64) bool { return set != 0 && set&(set-1) == 0 }

func lowest(set uint64) int { return bits.TrailingZeros64(set) }

// each yields the members of a set, as sets of one.
func each(set uint64) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		for rest := set; rest != 0; rest &= rest - 1 {
			if !yield(rest & -rest) {
				return
			}
		}
	}
}

// pick returns the items whose indexes are in the set.
func pick[T any](items []T, set uint64) []T {
	picked := make([]T, 0, count(set))
	for member := range each(set) {
		picked = append(picked, items[lowest(member)])
	}
	return picked
}

// tightSubsets reports each choice of size sets that have only size members
// between them. Subsets and fish are both this pattern. Sets of fewer than two
// members are left out, since they are singles.
func tightSubsets(sets []uint64, size int, report func(chosen, union uint64)) {
	var extend func(from int, chosen, union uint64)
	extend = func(from int, chosen, union uint64) {
		if count(chosen) == size {
			report(chosen, union)
			return
		}
		for i := from; i < len(sets); i++ {
			if count(sets[i]) >= 2 && count(union|sets[i]) <= size {
				extend(i+1, chosen|1<<i, union|sets[i])
			}
		}
	}
	extend(0, 0, 0)
}

// A worklist is a set of small numbers that keeps their order of arrival.
type worklist struct {
	items []int
	has   []bool
}

func newWorklist(size int) worklist { return worklist{has: make([]bool, size)} }

func (w *worklist) add(item int) {
	if !w.has[item] {
		w.has[item] = true
		w.items = append(w.items, item)
	}
}

// drain empties the list. What it returns is valid until the next add.
func (w *worklist) drain() []int {
	items := w.items
	for _, item := range items {
		w.has[item] = false
	}
	w.items = items[:0]
	return items
}
