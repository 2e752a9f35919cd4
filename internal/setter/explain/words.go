package explain

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/internal/compile/bitset"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/model"
)

// This file turns cells and marks into words, and into the types of a Step.

func (l *layout) name(cell int) string { return meta.Label(l.model, model.Var(cell)) }

// labelOf returns what a player calls a rule. The name of a row or a box serves.
func labelOf(r model.Rule) string { return cmp.Or(r.Label, r.Name) }

// capitalised turns a label into the start of a sentence. The names of cells and letters
// keep their case, so only an article or a word for a digit changes.
func capitalised(text string) string {
	for _, word := range []string{"the ", "digit "} {
		if strings.HasPrefix(text, word) {
			return strings.ToUpper(text[:1]) + text[1:]
		}
	}
	return text
}

// noun is what a player calls a variable.
func (l *layout) noun() string {
	if l.grid {
		return "cell"
	}
	return "letter"
}

// unitName says a unit's name in the middle of a sentence.
func (l *layout) unitName(u *unit) string {
	if !l.grid {
		return "the puzzle"
	}
	return u.name
}

// list joins items as in "a, b and c".
func list(items []string, conjunction string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

func (l *layout) names(cells []int, conjunction string) string {
	return list(lists.Map(cells, l.name), conjunction)
}

// spell lists the values of a mark, with a long run shortened to "2 to 8".
func (l *layout) spell(m mark, conjunction string) string {
	const longRun = 5
	var items []string
	for rest := m.values; rest != 0; {
		first, run := l.origin[m.cell]+bitset.Lowest(rest), rest&^(rest+rest&-rest)
		if bitset.Size(run) >= longRun {
			items, rest = append(items, strconv.Itoa(first)+" to "+strconv.Itoa(first+bitset.Size(run)-1)), rest&^run
		} else {
			items, rest = append(items, strconv.Itoa(first)), rest&(rest-1)
		}
	}
	return list(items, conjunction)
}

// digits lists values that belong to the units rather than to one cell.
func (l *layout) digits(values uint64) string { return l.spell(mark{0, values}, "and") }

// is says "r1c1 is 5" or "r1c1 is 5 or 6".
func (l *layout) is(m mark) string { return l.name(m.cell) + " is " + l.spell(m, "or") }

// isNot says "r1c1 is not 5 or 6".
func (l *layout) isNot(m mark) string { return l.name(m.cell) + " is not " + l.spell(m, "or") }

// cannotBe says "r1c1 and r1c2 cannot be 5; r1c3 cannot be 5 or 6".
func (l *layout) cannotBe(marks []mark) string { return l.grouped(marks, " cannot be ") }

// grouped says the verb once for all the cells that have the same values.
func (l *layout) grouped(marks []mark, verb string) string {
	var clauses, values []string
	cells := map[string][]int{}
	for _, m := range marks {
		spelled := l.spell(m, "or")
		if cells[spelled] == nil {
			values = append(values, spelled)
		}
		cells[spelled] = append(cells[spelled], m.cell)
	}
	for _, spelled := range values {
		slices.Sort(cells[spelled])
		clauses = append(clauses, l.names(cells[spelled], "and")+verb+spelled)
	}
	return strings.Join(clauses, "; ")
}

func (l *layout) listed(marks []mark) []Candidate {
	candidates := []Candidate{}
	for _, m := range marks {
		cell := CellOf(l.model, model.Var(m.cell))
		for value := range bitset.Each(m.values) {
			candidates = append(candidates, Candidate{cell, l.origin[m.cell] + bitset.Lowest(value)})
		}
	}
	return candidates
}

// restOn records the cells that a step rests on, and the marks of its pattern.
func (l *layout) restOn(step *Step, cells []int, pattern []mark) {
	cells = append(cellsOf(pattern), cells...)
	slices.Sort(cells)
	step.Cells = lists.Map(slices.Compact(cells), func(cell int) Cell { return CellOf(l.model, model.Var(cell)) })
	if len(pattern) > 0 {
		step.Candidates = l.listed(pattern)
	}
}

func cellsOf(marks []mark) []int { return lists.Map(marks, func(m mark) int { return m.cell }) }
