package generate

import (
	"slices"

	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// A mark is a clue that stands between two cells whose values fit it.
type mark struct {
	key  string
	fits func(low, high byte) bool
}

// marksOf returns the marks that a rule wants drawn wherever they fit, or nil.
func marksOf(rule string) []mark {
	white := mark{"white-dot", func(low, high byte) bool { return high == low+1 }}
	black := mark{"black-dot", func(low, high byte) bool { return high == 2*low }}
	switch rule {
	case "all-white-dots":
		return []mark{white}
	case "all-black-dots":
		return []mark{black}
	case "all-dots":
		return []mark{white, black}
	case "all-xv":
		return []mark{
			{"x", func(low, high byte) bool { return low+high == 10 }},
			{"v", func(low, high byte) bool { return low+high == 5 }},
		}
	}
	return nil
}

// addMarks draws every dot, X and V of the solution, and adds the rules that say
// that there are no others. Between a 1 and a 2 either dot is drawn.
func (d *draft) addMarks() {
	d.puzzle.Rules = slices.Concat(d.puzzle.Rules, d.markRules)
	d.puzzle.Clues = slices.Clip(d.puzzle.Clues)
	for _, border := range d.borders {
		a, b := d.solution[border[0]], d.solution[border[1]]
		cells := []sudoku.Cell{d.cells[border[0]], d.cells[border[1]]}
		for _, rule := range d.markRules {
			marks := shuffled(d.random, marksOf(rule))
			i := slices.IndexFunc(marks, func(m mark) bool { return m.fits(min(a, b), max(a, b)) })
			if i >= 0 && !d.marked(marks[i].key, cells) {
				d.puzzle.Clues = append(d.puzzle.Clues, sudoku.Clue{Key: marks[i].key, Cells: cells})
			}
		}
	}
	d.restate()
}

// marked reports whether two cells have this mark already.
func (d *draft) marked(key string, cells []sudoku.Cell) bool {
	return slices.ContainsFunc(d.puzzle.Clues, func(c sudoku.Clue) bool {
		return c.Key == key && slices.Contains(c.Cells, cells[0]) && slices.Contains(c.Cells, cells[1])
	})
}
