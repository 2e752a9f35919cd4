package explain

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// needs has, for each technique, a puzzle whose hardest step it is.
var needs = []struct{ technique, puzzle string }{
	{"full-house", ".51286374286374519743519268472631895135498627698752143527143986814965732369827451"},
	{"naked-pair", "...84...3.....2.1.93...1..73.4.......6.....7...9.7..4.1..3.........2.536.....9..."},
	{"naked-single", ".84....9.....2..4...634.1.2.6...1...5...8....94.23.6.8..........7.5..2.....4.6..1"},
	{"xy-wing", "1....2..........4..6..3.........49.27..6......42..3..8......5..53..8...9..817.3.."},
	{"skyscraper", "5...89.2....1..7..687....4.3.........4...65....9........8...9......97..5...5.14.6"},
	{"hidden-single", "......5.8.8.6...2....1.43..7.6.....1..5.4..8....7....9........2.94.6.8....1.5..9."},
	{"contradiction", ".59...7.6.8..9741...........7..3.6...12.6......3.....14..3...2.5.1..4........68.."},
	{"two-string-kite", ".9.5...7......7.847.5.....1..1...7..32..9......84....92..1..6.5..7.2..9.......4.."},
	{"pointing", "....31.....9..271.6.3..7....2..5.4..5..7..896.9...4.....2..6.5...8.....7....9...."},
	{"hidden-pair", ".236....5.....92.85...3..47.3...5.9..8.........1....8.......7..9.7.4..63....6..2."},
	{"xy-chain", "...7....91..5..8...8293....6..8....12.34...9..........8....45...643.9........1..."},
	{"alternating-chain", "..4.....8.58..7.24......3.7.......5.2.79........8.1.....1...476.....2......73...9"},
	{"x-chain", ".3.1.......8..65.49.....7...4..8.6.26.34..19...9..............7..45.....785.19..."},
	{"naked-triple", "......4.3...64..9..1.........3....749..2..1..18.5.....5...2.9372..45...1...3....."},
	{"x-wing", ".........59.84.3..1327....9.....6..7...257..3...41.2...4.3..17.9.........8..2.9.."},
	{"claiming", "..124...3.6......95.9..6...6....84..3..5.4..6.....3.7..8..7.....52...7.........6."},
	{"colouring", "..1.....8.84....3735..2.......5.3.6....8..1296................3...4..65..3.61.7.."},
	{"xyz-wing", "...32..6.1...8.2........9....4.......97....8.2....83......1...6.69.42.3.7.365...8"},
	{"hidden-triple", ".9......16...8..2...4..6.9.......2.....5......3.7..946.6.....7.....3...5247.5.1.."},
	{"swordfish", "......689.6....2.....5.......71...3.5..4...2..4...7..11.32...5...29.8.....4...1.."},
	{"column-sum", "TO + GO = OUT"},
	{"contradiction", "CROSS + ROADS = DANGER"},
	{"nested-contradiction", "EARTH + AIR + FIRE + WATER = NATURE"},
	{"case-analysis", "GREY * BLUE = DARKBLUE"},
}

func TestEachTechniqueIsNeeded(t *testing.T) {
	for _, need := range needs {
		t.Run(need.technique, func(t *testing.T) {
			m := must(parse(need.puzzle).Model())
			rating := must(Rate(t.Context(), m))
			if rating.Hardest != need.technique {
				t.Errorf("the hardest technique is %s", rating.Hardest)
			}
			if _, err := RateUpTo(t.Context(), m, rating.Value-0.1); !errors.Is(err, ErrTooHard) {
				t.Errorf("below %v the error is %v", rating.Value, err)
			}
			if !slices.ContainsFunc(explained(t, m), func(s Step) bool { return s.Technique == need.technique }) {
				t.Error("the explanation does without it")
			}
		})
	}
}

// firstSteps are positions on an empty grid, for the techniques that random
// puzzles hardly ever need and for those of variants.
var firstSteps = []struct {
	technique string
	clues     []sudoku.Clue
	// marks returns a cell's pencil marks, or nil for all nine.
	marks func(row, column int) []int
	// skip is how many easier steps come first.
	skip int
	want string
}{
	{technique: "naked-quad", want: "In row 1, r1c1, r1c2, r1c4 and r1c7 can only hold 1, 2, 3 and 4",
		marks: func(r, c int) []int { return when(r == 1 && slices.Contains([]int{1, 2, 4, 7}, c), 1, 2, 3, 4) }},
	{technique: "hidden-quad", want: "In row 1, 1, 2, 3 and 4 can only go in r1c1, r1c2, r1c4 and r1c7",
		marks: func(r, c int) []int { return when(r == 1 && !slices.Contains([]int{1, 2, 4, 7}, c), 5, 6, 7, 8, 9) }},
	{technique: "jellyfish", want: "In row 1, row 2, row 4 and row 7, 1 can only go in column 1, column 2, column 4 and column 7",
		marks: func(r, c int) []int {
			lines := []int{1, 2, 4, 7}
			return when(slices.Contains(lines, r) && !slices.Contains(lines, c), 2, 3, 4, 5, 6, 7, 8, 9)
		}},
	{technique: "cage", clues: []sudoku.Clue{cage(17, 1, 2)}, want: "The 17 cage of r1c1 and r1c2 can only be 8+9, so r1c1 and r1c2 must be 8 or 9."},
	{technique: "clue", clues: []sudoku.Clue{{Key: "thermo", Cells: cage(0, 1, 3).Cells}}, want: "the values rise from the bulb, so r1c1 cannot be 8 or 9"},
	{technique: "innies-and-outies", clues: []sudoku.Clue{cage(20, 1, 4), cage(20, 5, 8)}, want: "so r1c9 must be 5."},
	{technique: "required-value", clues: []sudoku.Clue{cage(8, 1, 3)}, skip: 1, want: "can only be 1+2+5 or 1+3+4, so 1 must go in r1c1, r1c2 or r1c3"},
}

func when(condition bool, values ...int) []int {
	if condition {
		return values
	}
	return nil
}

// cage returns a cage in row 1.
func cage(sum, first, last int) sudoku.Clue {
	clue := sudoku.Clue{Key: "cage", Number: sum}
	for c := first; c <= last; c++ {
		clue.Cells = append(clue.Cells, sudoku.Cell{Row: 1, Column: c})
	}
	return clue
}

func TestEachTechniqueIsTheEasiest(t *testing.T) {
	for _, first := range firstSteps {
		p := must(sudoku.New(9))
		p.Clues = first.clues
		var position []model.In
		for v, cell := range p.Cells() {
			if first.marks != nil && first.marks(cell.Row, cell.Column) != nil {
				position = append(position, model.In{Var: model.Var(v), Values: model.Of(first.marks(cell.Row, cell.Column)...)})
			}
		}
		s := must(newSolver(t.Context(), must(p.Model()).Assuming(position...), true))
		for range first.skip {
			must(s.step(highest))
		}
		if step := must(s.step(highest)); step.Technique != first.technique || !strings.Contains(step.Text, first.want) {
			t.Errorf("got %v\nwant %s: %s", step, first.technique, first.want)
		}
	}
}

func TestLadders(t *testing.T) {
	tested := map[string]bool{}
	for _, need := range needs {
		tested[need.technique] = true
	}
	for _, first := range firstSteps {
		tested[first.technique] = true
	}
	for _, ladder := range [][]rung{gridLadder, letterLadder} {
		if !slices.IsSortedFunc(ladder, func(a, b rung) int { return int(a.least - b.least) }) {
			t.Error("a ladder is out of order")
		}
		for _, r := range ladder {
			if !tested[r.name] {
				t.Errorf("%s has no test", r.name)
			}
		}
	}
}
