package explain

import (
	"maps"
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/bitset"
)

// No technique has to say what a deduction rests on. It is found by experiment: put
// candidates back, and see whether the technique still makes the deduction.

// A task is a move, with those of its removals that later steps rest on.
type task struct {
	move
	wanted []mark
}

// wayTo returns the steps that a placement rests on, and then the placement. It returns
// nil if they are not short, or more than those of the best way so far.
func (w *hintSearch) wayTo(goal move) []Step {
	most := maxWay
	if w.best != nil {
		most = len(w.best)
	}
	// wanted is indexed like w.moves. Each task's causes come before it there.
	wanted := map[int][]mark{}
	tasks := []task{{move: goal}}
	for w.findCauses(tasks[0], wanted); len(wanted) > 0; w.findCauses(tasks[0], wanted) {
		// A few steps may yet turn out to be needless.
		if len(tasks)+len(wanted) > most+2 || w.interrupted() {
			return nil
		}
		latest := slices.Max(slices.Collect(maps.Keys(wanted)))
		tasks = slices.Insert(tasks, 0, task{w.moves[latest], wanted[latest]})
		delete(wanted, latest)
	}
	// A step often removes more than was wanted of it, and so does another's work.
	for i := len(tasks) - 2; i >= 0; i-- {
		if fewer := slices.Delete(slices.Clone(tasks), i, i+1); w.replay(fewer, nil) {
			tasks = fewer
		}
	}
	var steps []Step
	if !w.replay(tasks, &steps) || len(steps) > most || !isShort(steps) || w.interrupted() {
		return nil
	}
	return steps
}

// findCauses adds to wanted the fewest earlier removals that the task needs. It takes
// them from moves that are wanted already, where it can, and else from early ones.
func (w *hintSearch) findCauses(t task, wanted map[int][]mark) {
	var known, others []int
	var free []mark
	for i := 0; i < len(w.moves) && w.moves[i].round < t.round; i++ {
		if wanted[i] != nil {
			known, free = append(known, i), append(free, wanted[i]...)
		} else if t.reads == nil || slices.ContainsFunc(w.moves[i].removed, func(m mark) bool { return slices.Contains(t.reads, m.cell) }) {
			others = append(others, i)
		}
	}
	follows := func(removed []mark) bool {
		w.resetBoard(nil, append(removed, free...))
		_, ok := w.again(t)
		return ok
	}
	causes := fewest(append(known, others...), func(moves []int) bool {
		var removed []mark
		for _, i := range moves {
			removed = append(removed, w.moves[i].removed...)
		}
		return follows(removed)
	})
	var candidates []mark
	remover := map[mark]int{}
	for _, i := range causes {
		for _, m := range w.moves[i].removed {
			for value := range bitset.Each(m.values) {
				candidate := mark{m.cell, value}
				if _, taken := remover[candidate]; !taken {
					remover[candidate], candidates = i, append(candidates, candidate)
				}
			}
		}
	}
	for _, m := range fewest(candidates, func(marks []mark) bool { return follows(slices.Clone(marks)) }) {
		wanted[remover[m]] = append(wanted[remover[m]], m)
	}
}

// fewest returns items that are enough, and of which none can be left out, given that
// all together are enough. It prefers early ones: a binary search finds the shortest
// prefix that suffices, whose last item is then needed.
func fewest[T any](items []T, enough func([]T) bool) (needed []T) {
	for len(items) > 0 && !enough(needed) {
		low, high := 1, len(items)
		for low < high {
			if middle := (low + high) / 2; enough(slices.Concat(needed, items[:middle])) {
				high = middle
			} else {
				low = middle + 1
			}
		}
		needed, items = append(needed, items[low-1]), items[:low-1]
	}
	slices.Reverse(needed)
	return needed
}

// again does the task on the board as it stands, if the move's technique still can.
func (w *hintSearch) again(t task) (best deduction, ok bool) {
	f := finder{solver: w.solver, rung: t.rung, floor: t.difficulty, ceiling: t.difficulty}
	if t.repeat != nil {
		f.floor, f.ceiling = highest, highest
		t.repeat(&f)
	} else {
		t.rung.find(&f)
	}
	for _, d := range f.best.deductions {
		if w.does(d, t) && (!ok || d.length < best.length) {
			best, ok = d, true
		}
	}
	return best, ok
}

// does reports whether the deduction removes all that is wanted of the task, or, if the
// task is the last, writes in one of its values.
func (w *hintSearch) does(d deduction, t task) bool {
	if t.wanted == nil {
		return slices.ContainsFunc(d.place, func(m mark) bool { return !w.isHelper(m.cell) && slices.Contains(t.place, m) })
	}
	removed := w.removedBy(d)
	return !slices.ContainsFunc(t.wanted, func(want mark) bool {
		return w.candidates[want.cell]&want.values != 0 &&
			!slices.ContainsFunc(removed, func(m mark) bool { return m.cell == want.cell && m.values&want.values != 0 })
	})
}

// replay does the tasks from the start, and reports whether they lead to a value. It
// passes over one that is done already or does not follow. Steps, if not nil, gets the
// words, which so speak of the board as the player has it.
func (w *hintSearch) replay(tasks []task, steps *[]Step) bool {
	w.resetBoard(nil, nil)
	for _, t := range tasks {
		if t.wanted != nil && w.does(deduction{}, t) {
			continue
		}
		d, ok := w.again(t)
		if !ok {
			continue
		}
		if steps != nil {
			*steps = append(*steps, w.stepOf(t.rung, d))
		}
		if w.placesValue(d) {
			return true
		}
		if w.apply(d) != nil {
			break
		}
	}
	return false
}
