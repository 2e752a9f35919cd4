package explain

import (
	"fmt"

	"github.com/clausal-sat/clausal/internal/compile/bitset"
)

// directSteps finds the candidates that one clue, taken alone, rules out.
func directSteps(kinds ruleKind) func(*finder) {
	return func(f *finder) {
		for i := range f.rules {
			if f.rules[i].kind&kinds != 0 && !f.spent[i] && !f.broken {
				f.addDirect(i)
			}
		}
	}
}

func (f *finder) addDirect(index int) {
	r := &f.rules[index]
	extra := f.effort(r)
	if !f.wants(extra) {
		return
	}
	useless, ok := f.revise(r, f.candidates, nil)
	if !ok {
		f.broken = true
		return
	}
	if r.kind&(columnRule|otherRule) != 0 && f.undecided(r.cells) <= maxWeighed {
		useless = f.unsupported(r)
	}
	if f.spent[index] = len(useless) == 0; len(useless) > 0 {
		d := f.directStep(r, useless)
		d.repeat, d.reads = func(f *finder) { f.addDirect(index) }, r.cells
		f.add(extra, d)
	}
}

func (b *board) undecided(cells []int) (n int) {
	for _, cell := range cells {
		if !bitset.Single(b.candidates[cell]) {
			n++
		}
	}
	return n
}

// effort grows with the number of undecided cells that must be weighed at once.
func (b *board) effort(r *rule) difficulty {
	most := 0
	for _, part := range r.parts {
		most = max(most, b.undecided(part.cells))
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
		left = append(left, rest)
		if bitset.Single(rest.values) {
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
