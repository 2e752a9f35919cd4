package sudoku

import (
	"reflect"
	"slices"
	"testing"

	"github.com/clausal-sat/clausal/internal/compile/propagate"
	"github.com/clausal-sat/clausal/model"
)

// tile covers most of the board with cages that the trial's grid meets.
func (tr trial) tile() {
	caged := map[Cell]bool{}
	for range 3 * len(tr.Cells()) {
		c := Clue{Key: "cage", Cells: slices.DeleteFunc(tr.randomCells(aSet), func(cell Cell) bool { return caged[cell] })}
		c.Number = added(tr.values(c.Cells))
		if len(c.Cells) > 1 && tr.meetsClue(c) {
			tr.Clues = append(tr.Clues, c)
			for _, cell := range c.Cells {
				caged[cell] = true
			}
		}
	}
}

func TestKillersHaveExactlyTheOraclesSolutions(t *testing.T) {
	var n tally
	for seed := range uint64(4) {
		for _, p := range smallBoards() {
			tr := newTrial(t, p, seed)
			tr.tile()
			p.Clues = append(p.Clues, tr.randomClue("cage"), tr.randomClue("sum")) // these overlap the rest
			p.Clues[0].Number += int(seed / 3)
			n.compare(t, tr)
		}
	}
	n.check(t)
}

// If a cage's sum is changed, the rules that the grid then breaks must all go
// with that cage, or "these clues clash" would blame the wrong ones.
func TestImpliedSumsRestOnEveryCageThatTheyUse(t *testing.T) {
	implied := 0
	for _, p := range append(smallBoards(), NewSamurai()) {
		tr := newTrial(t, p, 0)
		tr.tile()
		values := tr.values(p.Cells())
		for i := range p.Clues {
			p.Clues[i].Number++
			m := mustModel(t, p)
			if err := m.Without(model.Clue(i)).Check(values); err != nil {
				t.Fatalf("without %v: %v", p.Clues[i], err)
			}
			p.Clues[i].Number--
			implied += len(slices.DeleteFunc(slices.Clone(m.Rules()), func(r model.Rule) bool { return !r.Implied || r.Constraint.Holds(values) }))
		}
	}
	if implied == 0 {
		t.Error("no implied sum noticed a changed cage")
	}
}

func TestTheRuleOf45(t *testing.T) {
	p := withClues(t, emptyBoard(9, Box{3, 3}), "cage: 10 r1c1 r1c2 r1c3 r1c4", "cage: 26 r1c5 r1c6 r1c7 r1c8", "cage: ? r1c9 r2c9")
	rules := mustModel(t, p).Rules()
	i := slices.IndexFunc(rules, func(r model.Rule) bool { return r.Name == "total of row 1" })
	if i < 0 {
		t.Fatal("row 1 implies nothing")
	}
	sum, _ := rules[i].Constraint.(model.DistinctSum)
	if !slices.Equal(sum.Vars, []model.Var{8}) || sum.Total != 9 || !slices.Equal(rules[i].Clues, []model.Clue{0, 1}) || !rules[i].Implied {
		t.Errorf("got %+v, want r1c9 = 9 from the first two cages", rules[i])
	}
}

// Row 1 and box 1 share three cells, so their totals tie the two others that
// the cages leave out. No block of units shows that.
func TestARowLessABox(t *testing.T) {
	p := withClues(t, emptyBoard(9, Box{3, 3}),
		"cage: 24 r1c4 r1c5 r1c6 r1c7 r1c8", "cage: 3 r5c5 r5c6", "cage: 28 r2c1 r2c2 r2c3 r3c1 r3c2")
	want := model.Linear{Terms: []model.Term{{Coefficient: 1, Var: 20}, {Coefficient: -1, Var: 8}}, Total: -4}
	if !slices.ContainsFunc(mustModel(t, p).Rules(), func(r model.Rule) bool {
		return reflect.DeepEqual(r.Constraint, want) && slices.Equal(r.Clues, []model.Clue{0, 2})
	}) {
		t.Errorf("r3c3 - r1c9 = -4 is not implied:\n%v", mustModel(t, p))
	}
}

// The sums are of a grid's greatest or least values, so that they leave little slack.
func TestCombinedSumsLoseNoSolution(t *testing.T) {
	var n tally
	combined := 0
	for seed := range uint64(4) {
		for _, p := range smallBoards() {
			tr := newTrial(t, p, seed)
			for _, i := range []int{0, 1, 2, 3} {
				cells := slices.DeleteFunc(p.Cells(), func(cell Cell) bool {
					return tr.IntN(4) == 0 || tr.at(cell.Row, cell.Column) != []int{p.Size, p.Size, p.Size - 1, 1}[i]
				})
				cells = append(cells[:min(len(cells), 3)], Cell{1 + i, 1 + tr.IntN(p.Size)})
				p.Clues = append(p.Clues, Clue{Key: "sum", Cells: cells, Number: added(tr.values(cells))})
			}
			if slices.ContainsFunc(mustModel(t, p).Rules(), func(r model.Rule) bool { return r.Name == "total of several sums" }) {
				combined++
				n.compare(t, tr)
			}
		}
	}
	if n.check(t); combined < 4 {
		t.Errorf("only %d puzzles had a combined sum", combined)
	}
}

// Each sum can be met, but together they ask for more than their two boxes hold.
func TestOverlappingSumsAreRefutedWithoutSearch(t *testing.T) {
	m := mustModel(t, withClues(t, emptyBoard(9, Box{3, 3}),
		"sum: 33 r1c1 r2c2 r4c4 r5c5", "sum: 33 r1c1 r3c3 r4c4 r6c6", "sum: 33 r1c2 r3c3 r4c5 r5c5"))
	narrowed, err := propagate.Run(t.Context(), m)
	if implied := m.Rules()[len(m.Rules())-1]; err != nil || narrowed.Domains()[0].Len() != 0 || !implied.Implied || len(implied.Clues) < 2 {
		t.Errorf("got %+v, %v", implied, err)
	}
}
