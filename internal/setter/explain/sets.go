package explain

import "github.com/clausal-sat/clausal/internal/compile/bitset"

// A mark is some of the values of one cell. Bit i stands for the cell's origin
// plus i.
type mark struct {
	cell   int
	values uint64
}

// pick returns the items whose indexes are in the set.
func pick[T any](items []T, set uint64) []T {
	picked := make([]T, 0, bitset.Size(set))
	for member := range bitset.Each(set) {
		picked = append(picked, items[bitset.Lowest(member)])
	}
	return picked
}

// tightSubsets reports each choice of size sets that have only size members
// between them. Subsets and fish are both this pattern. Sets of fewer than two
// members are left out, since they are singles.
func tightSubsets(sets []uint64, size int, report func(chosen, union uint64)) {
	var extend func(from int, chosen, union uint64)
	extend = func(from int, chosen, union uint64) {
		if bitset.Size(chosen) == size {
			report(chosen, union)
			return
		}
		for i := from; i < len(sets); i++ {
			if bitset.Size(sets[i]) >= 2 && bitset.Size(union|sets[i]) <= size {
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
