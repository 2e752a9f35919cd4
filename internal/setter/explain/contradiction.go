package explain

import "slices"

// contradictions finds the candidates whose forced moves break the puzzle. The
// fewer rounds of moves that takes, the easier it is.
//
// Clues make a sweep of all candidates slow. So between the steps of such a
// puzzle it tries those that failed before, and sweeps again only if the best of
// them would be the hardest step yet.
func contradictions(f *finder) {
	if f.explaining && len(f.rules) > 0 {
		known := *f
		known.ceiling = f.hardest
		f.failing = known.addContradictions(f.stillOpen(f.failing))
		if known.best.rung == f.rung && known.best.difficulty <= f.hardest {
			f.best = known.best
			return
		}
	}
	f.failing = f.addContradictions(f.suppositions())
}

// addContradictions tries the candidates, and returns those that fail.
func (f *finder) addContradictions(candidates []mark) (failing []mark) {
	t := f.startTrial()
	if !f.grid {
		t.ignored = impliedRule // a sum is best explained column by column
	}
	for _, m := range candidates {
		if f.interrupted() {
			break
		}
		if f.open(m.cell)&m.values == 0 {
			continue
		}
		if rounds, failed := t.suppose(m); failed {
			failing = append(failing, m)
			f.addRefutation(roundsExtra(rounds), m)
		}
		t.undo(0)
	}
	return failing
}

// addRefutation removes the candidate whose trial has just failed.
func (f *finder) addRefutation(extra difficulty, m mark) {
	d := deduction{remove: []mark{m}}
	if f.explaining && f.wants(extra) {
		p := f.trial.prove(0)
		d.length, d.describe = p.links, func(step *Step) { f.describeProof(step, m, p) }
		d.repeat = func(f *finder) {
			// A step that is saved must not come back as links of a longer proof.
			f.addContradictions([]mark{m})
			f.best.deductions = slices.DeleteFunc(f.best.deductions, func(d deduction) bool { return d.length > p.links+1 })
		}
	}
	f.add(extra, d)
}

func (b *board) stillOpen(marks []mark) []mark {
	return slices.DeleteFunc(marks, func(m mark) bool { return b.open(m.cell)&m.values == 0 })
}

// supposable reports whether a cell is worth a supposition. The few carries of a
// sum are, but not the hundreds of digits within a product.
func (l *layout) supposable(cell int) bool {
	const mostVariables = 32
	return !l.isHelper(cell) || len(l.origin) <= mostVariables
}

func (b *board) suppositions() []mark {
	return slices.DeleteFunc(b.allCandidates(), func(m mark) bool { return !b.supposable(m.cell) })
}

func roundsExtra(rounds int) difficulty {
	extras := []difficulty{0, 0, 7, 12, 13, 14, 15, 16, 17, 18}
	return extras[min(rounds, len(extras)-1)]
}
