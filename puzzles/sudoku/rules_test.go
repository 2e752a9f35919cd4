package sudoku

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/sat"
	"github.com/clausal-sat/clausal/internal/engine/search"
	"github.com/clausal-sat/clausal/model"
)

// Extended is the CNF of the rules alone; the others have propagation before them.
var engines = map[string]engine.Engine{
	"extended CNF": sat.Engine{Options: encode.Options{Encoding: encode.Extended}},
	"compact CNF":  sat.Engine{},
	"native":       search.Engine{},
}

func emptyBoard(size int, box Box, regions ...string) *Puzzle {
	p := &Puzzle{Size: size, Box: box, Givens: newGrid(size)}
	for _, labels := range regions {
		var row []int
		for _, label := range labels {
			row = append(row, int(label-'a'))
		}
		p.Regions = append(p.Regions, row)
	}
	return p
}

func smallBoards() []*Puzzle {
	return []*Puzzle{
		emptyBoard(4, Box{2, 2}), emptyBoard(4, Box{}), emptyBoard(6, Box{2, 3}), emptyBoard(6, Box{}), emptyBoard(9, Box{3, 3}),
		emptyBoard(5, Box{}, "aaabb", "aacbb", "dcccb", "ddcee", "ddeee"),
	}
}

func mustModel(t *testing.T, p *Puzzle) *model.Model {
	t.Helper()
	m, err := p.Model()
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func solutionsOf(t *testing.T, e engine.Engine, p *Puzzle, limit int) (grids [][][]int) {
	t.Helper()
	for values, err := range engine.Solutions(t.Context(), e, engine.Query{Model: mustModel(t, p), Limit: limit}) {
		if err != nil {
			t.Fatalf("%v %v: %v", p.Rules, p.Clues, err)
		}
		grids = append(grids, p.Grid(values))
	}
	return grids
}

// A trial makes random puzzles on one board.
type trial struct {
	*rand.Rand
	board
}

// newTrial picks a grid that meets the puzzle's rules, or else one that does not.
func newTrial(t *testing.T, p *Puzzle, seed uint64) trial {
	t.Helper()
	e, plain := search.Engine{Seed: seed + 1}, *p
	grids := solutionsOf(t, e, p, 1)
	plain.Rules = nil
	if grids == nil {
		grids = solutionsOf(t, e, &plain, 1)
	}
	return trial{rand.New(rand.NewPCG(seed, uint64(p.Size))), board{p, grids[0]}}
}

// randomClue returns a valid clue that, with luck, the trial's grid meets and
// another does not.
func (tr trial) randomClue(key string) (c Clue) {
	s := clueKinds[key].syntax
	if s.formula {
		return tr.randomRequire()
	}
	other := board{tr.Puzzle, slices.Concat(tr.grid[1:], tr.grid[:1])}
	for attempt := 0; attempt < 500 || tr.checkClue(c, s) != nil; attempt++ {
		c = Clue{Key: key, Cells: tr.randomCells(s.cells)}
		if s.circle {
			c.Circle = 1 + tr.IntN(2)
		}
		if s.number != noNumber {
			c.Number = tr.reading(c)
		}
		if s.number == anOptionalNumber || key == "modular" || key == "lockout" {
			c.Number = tr.IntN(5)
		}
		if s.number == aNumberOrNone && tr.IntN(5) == 0 {
			c.Number = NoSum
		}
		for s.values && len(c.Values) < 1+tr.IntN(4) {
			c.Values = append(c.Values, 1+tr.IntN(tr.Size))
		}
		if tr.checkClue(c, s) == nil && tr.meetsClue(c) && !other.meetsClue(c) {
			break
		}
	}
	return c
}

// randomCells wanders as a king does, so that lines stay in a box and cross themselves.
func (tr trial) randomCells(use cellUse) []Cell {
	if use.outside {
		i, edge := 1+tr.IntN(tr.Size), tr.IntN(2)*(tr.Size+1)
		return [][]Cell{{{i, edge}}, {{edge, i}}}[tr.IntN(2)]
	}
	all := tr.Cells()
	cells := []Cell{all[tr.IntN(len(all))]}
	for n := min(use.most, use.least+1+tr.IntN(4)); len(cells) < n; {
		s := step{tr.IntN(3) - 1, tr.IntN(3) - 1}
		if next := s.from(cells[len(cells)-1]); tr.has(next) && s != (step{}) {
			cells = append(cells, next)
		}
	}
	return cells
}

// markPairs adds every clue of these keys that the grid meets between neighbours.
func (tr trial) markPairs(keys ...string) {
	for _, cell := range tr.Cells() {
		for _, other := range []Cell{{cell.Row - 1, cell.Column}, {cell.Row, cell.Column + 1}} {
			for _, key := range keys {
				if c := (Clue{Key: key, Cells: []Cell{cell, other}}); tr.has(other) && tr.meetsClue(c) {
					tr.Clues = append(tr.Clues, c)
					break
				}
			}
		}
	}
}

// loosen gives as few of the grid's values as leave a short list of fillings.
func (tr trial) loosen() [][][]int {
	const limit = 60
	tr.Givens = tr.Grid(slices.Concat(tr.grid...))
	grids := [][][]int{tr.grid}
	for _, i := range tr.Perm(tr.Size * tr.Size)[:min(tr.Size*tr.Size, 50)] {
		tr.Givens[i/tr.Size][i%tr.Size] = Blank
		more := fillings(tr.Puzzle, limit)
		if len(more) == limit {
			tr.Givens[i/tr.Size][i%tr.Size] = tr.grid[i/tr.Size][i%tr.Size]
			break
		}
		grids = more
	}
	return grids
}

// A tally makes sure that a test saw the rule both hold and fail.
type tally struct{ accepted, rejected int }

func (n *tally) compare(t *testing.T, tr trial) {
	t.Helper()
	spell := func(grids [][][]int) (keys []string) {
		for _, grid := range grids {
			keys = append(keys, fmt.Sprint(grid))
		}
		return slices.Sorted(slices.Values(keys))
	}
	all := tr.loosen()
	want := spell(slices.DeleteFunc(all, func(grid [][]int) bool { return !board{tr.Puzzle, grid}.meetsAll() }))
	n.accepted, n.rejected = n.accepted+len(want), n.rejected+len(all)-len(want)
	for name, e := range engines {
		if got := spell(solutionsOf(t, e, tr.Puzzle, 0)); !slices.Equal(got, want) {
			t.Fatalf("%s finds %d solutions, want %d, in\n%v", name, len(got), len(want), tr.Puzzle)
		}
	}
}

func (n *tally) check(t *testing.T) {
	t.Helper()
	if n.accepted == 0 || n.rejected == 0 {
		t.Errorf("the trials tell too little: %+v", *n)
	}
}

func TestEachClueHasExactlyTheOraclesSolutions(t *testing.T) {
	for _, key := range clueKeys() {
		t.Run(key, func(t *testing.T) {
			var n tally
			for seed := range uint64(2) {
				for _, p := range smallBoards() {
					if _, err := p.kindOf(key); err == nil {
						tr := newTrial(t, p, seed)
						for range 1 + seed {
							p.Clues = append(p.Clues, tr.randomClue(key))
						}
						n.compare(t, tr)
					}
				}
			}
			n.check(t)
		})
	}
}

func TestEachRuleHasExactlyTheOraclesSolutions(t *testing.T) {
	dots := []string{"white-dot", "black-dot"}
	marks := map[string][]string{"all-dots": dots, "all-white-dots": dots, "all-black-dots": dots, "all-xv": {"x", "v"}}
	for _, name := range RuleNames() {
		t.Run(name, func(t *testing.T) {
			var n tally
			for _, p := range smallBoards() {
				if p.AddRules(name) != nil {
					continue
				}
				tr := newTrial(t, p, 0)
				n.compare(t, tr)
				if marks[name] != nil {
					p.Rules, p.Givens = nil, newGrid(p.Size)
					tr = newTrial(t, p, 1)
					tr.markPairs(marks[name]...)
					p.Rules = []string{name}
					n.compare(t, tr)
				}
			}
			n.check(t)
		})
	}
}

func TestRulesHoldTogether(t *testing.T) {
	var n tally
	for seed := range uint64(5) {
		for i, p := range smallBoards() {
			_ = p.AddRules(RuleNames()[(6*int(seed)+i)%len(boardRules)]) // unless it makes no sense there
			tr := newTrial(t, p, seed)
			for range 4 {
				key := clueKeys()[tr.IntN(len(clueKinds))]
				if _, err := p.kindOf(key); err == nil {
					p.Clues = append(p.Clues, tr.randomClue(key))
				}
			}
			n.compare(t, tr)
		}
	}
	n.check(t)
}

// On large boards there are too many grids to list, so the model judges just
// two: the one that its clues came from, and one with other values.
func TestCluesOnLargeBoards(t *testing.T) {
	for _, size := range []int{12, 16, 25, 64} {
		p := emptyBoard(size, DefaultBox(size))
		random := rand.New(rand.NewPCG(1, 1))
		pattern := func() (values []int) {
			names := random.Perm(size)
			for _, cell := range p.Cells() {
				r := cell.Row - 1
				values = append(values, 1+names[(r*p.Box.Columns+r/p.Box.Rows+cell.Column)%size])
			}
			return values
		}
		own, other := pattern(), pattern()
		tr := trial{random, board{p, p.Grid(own)}}
		for _, key := range clueKeys() {
			if _, err := p.kindOf(key); err != nil {
				continue
			}
			p.Clues = []Clue{tr.randomClue(key)}
			m := mustModel(t, p)
			for _, values := range [][]int{own, other} {
				if got, want := admits(t, m, values), (board{p, p.Grid(values)}).meetsAll(); got != want {
					t.Errorf("size %d, %v: the model says %v, want %v", size, p.Clues, got, want)
				}
			}
		}
	}
}

// admits reports whether the cells' values, with some values for the helpers, are a solution.
func admits(t *testing.T, m *model.Model, values []int) bool {
	t.Helper()
	if len(values) == m.NumVars() {
		return m.Check(values) == nil
	}
	var fixed []model.In
	for v, value := range values {
		fixed = append(fixed, model.In{Var: model.Var(v), Values: model.Of(value)})
	}
	solution, err := engine.Solve(t.Context(), sat.Engine{}, engine.Query{Model: m.Assuming(fixed...)})
	if err != nil {
		t.Fatal(err)
	}
	return solution != nil
}

func TestLongSumsHaveExactlyTheOraclesSolutions(t *testing.T) {
	var n tally
	for seed := range uint64(2) {
		for _, p := range smallBoards() {
			tr := newTrial(t, p, seed)
			c := Clue{Key: "sum", Cells: tr.randomCells(cellUse{least: maxShortSum, most: 20})}
			c.Number = tr.reading(c)
			if seed == 1 {
				// Give the shaft a circle that spells its sum, if the grid has those digits.
				c.Key, c.Circle = "arrow", 2
				for _, digit := range []int{c.Number % 10, c.Number / 10} {
					c.Cells = slices.Insert(c.Cells, 0, Cell{1, max(1, 1+slices.Index(tr.grid[0], digit))})
				}
			}
			p.Clues = []Clue{c}
			n.compare(t, tr)
		}
	}
	n.check(t)
}

// A pill of three digits needs a shaft of more than a hundred.
func TestLongPillsHaveExactlyTheOraclesSolutions(t *testing.T) {
	var n tally
	for seed := range uint64(3) {
		tr := newTrial(t, emptyBoard(9, Box{3, 3}), seed)
		c := Clue{Key: "arrow", Circle: 3}
		for sum := 0; sum < 111 || sum%10 == 0; sum = added(tr.values(c.Cells)) {
			c.Cells = append(c.Cells, Cell{2 + tr.IntN(8), 1 + tr.IntN(9)})
		}
		for sum := added(tr.values(c.Cells)); sum > 0; sum /= 10 {
			c.Cells = slices.Insert(c.Cells, 0, Cell{1, 1 + slices.Index(tr.grid[0], sum%10)})
		}
		tr.Clues = []Clue{c}
		n.compare(t, tr)
	}
	n.check(t)
}
