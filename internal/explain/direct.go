package explain

import (
	"fmt"
	"slices"
)

// directSteps finds the candidates that one clue, taken alone, rules out.
func directSteps(kinds ruleKind) func(*finder) {
	return func(f *finder) {
		for i := range f.rules {
			r := &f.rules[i]
			if r.kind&kinds == 0 || f.spent[i] {
				continue
			}
			extra := f.effort(r)
			if !f.wants(extra) {
				continue
			}
			useless, ok := f.revise(r, f.candidates, nil)
			if ok && (r.kind == columnRule || r.kind == otherRule) {
				useless = f.uselessIfDistinct(r)
			}
			if !ok {
				f.broken = true
				return
			}
			f.spent[i] = len(useless) == 0
			f.add(extra, f.directStep(r, useless))
		}
	}
}

// uselessIfDistinct is stronger than revise, because it minds which of the rule's
// cells see each other: in A + B = 8, neither is 4.
func (b *board) uselessIfDistinct(r *rule) (useless []mark) {
	supposing := slices.Clone(b.candidates)
	for _, cell := range r.cells {
		lost := mark{cell: cell}
		for value := range each(b.open(cell)) {
			for _, other := range r.cells {
				if supposing[other] = b.candidates[other]; b.sees(cell, other) {
					supposing[other] &^= value
				}
			}
			supposing[cell] = value
			if _, ok := b.revise(r, supposing, nil); !ok {
				lost.values |= value
			}
		}
		if lost.values != 0 {
			useless = append(useless, lost)
		}
	}
	return useless
}

// effort grows with the number of undecided cells that must be weighed at once.
func (b *board) effort(r *rule) difficulty {
	if r.kind == impliedRule && !b.grid {
		return 0 // its rung says how hard it is
	}
	most := 0
	for _, part := range r.parts {
		undecided := 0
		for _, cell := range part.cells {
			if !single(b.candidates[cell]) {
				undecided++
			}
		}
		most = max(most, undecided)
	}
	efforts := []difficulty{0, 0, 6, 10, 14, 18, 22, 26}
	return efforts[min(most, len(efforts)-1)]
}

// directStep places the cells that are left with one value.
func (b *board) directStep(r *rule, useless []mark) deduction {
	var d deduction
	var left []mark
	for _, m := range useless {
		rest := mark{m.cell, b.candidates[m.cell] &^ m.values}
		if left = append(left, rest); single(rest.values) {
			d.place = append(d.place, rest)
		} else {
			d.remove = append(d.remove, m)
		}
	}
	d.length = -len(d.place) // writing a value in is the more welcome step
	d.describe = func(step *Step) {
		step.Text = fmt.Sprintf("%s, so %s.", b.premise(r), b.outcome(useless, left))
		b.restOn(step, r.cells, nil)
	}
	return d
}

// requiredValues finds a value that a clue cannot do without. A cell that sees
// all of its places in the clue cannot take it.
func requiredValues(f *finder) {
	without := slices.Clone(f.candidates)
	for i := range f.rules {
		r := &f.rules[i]
		if r.kind == impliedRule {
			continue
		}
		for value := range each(f.values) {
			var cells []int
			for _, cell := range r.cells {
				if f.candidates[cell]&value != 0 && !f.isHelper(cell) {
					cells = append(cells, cell)
				}
			}
			if len(cells) == 0 {
				continue
			}
			remove := f.seeingAll(value, cells...)
			if len(remove) == 0 {
				continue
			}
			for _, cell := range cells {
				without[cell] &^= value
			}
			if _, ok := f.revise(r, without, nil); !ok {
				f.add(0, deduction{remove: remove, describe: func(step *Step) {
					step.Text = fmt.Sprintf("%s, so %s must go in %s%s",
						f.premise(r), f.digits(value), f.names(cells, "or"), f.lockedOut(cells, remove))
					f.restOn(step, r.cells, f.marks(cells, value))
				}})
			}
			for _, cell := range cells {
				without[cell] |= value
			}
		}
	}
}
