package explain

import (
	"fmt"

	"github.com/clausal-sat/clausal/internal/compile/bitset"
)

// A skyscraper stands on two parallel lines, and a kite on two that cross.
func skyscraper(a, b *unit) bool { return !a.box && a.family == b.family }
func kite(a, b *unit) bool       { return !a.box && !b.box && a.family != b.family }

// turbotFish finds two conjugate pairs of one value whose near ends see each
// other. At most one near end has the value, so one of the far ends has it.
func turbotFish(shape func(a, b *unit) bool) func(*finder) {
	return func(f *finder) {
		for value := range bitset.Each(f.values) {
			pairs := f.conjugates(value)
			for i, q := range pairs {
				for _, p := range pairs[:i] {
					if shape(p.house, q.house) {
						f.addTurbots(value, p, q)
					}
				}
			}
		}
	}
}

func (f *finder) addTurbots(value uint64, p, q conjugate) {
	for i, nearP := range p.ends {
		for j, nearQ := range q.ends {
			farP, farQ := p.ends[1-i], q.ends[1-j]
			if !f.sees(nearP, nearQ) || farP == farQ || farP == nearQ || farQ == nearP {
				continue
			}
			remove := f.seeingAll(value, farP, farQ)
			f.add(0, deduction{remove: remove, describe: func(step *Step) {
				step.Text = fmt.Sprintf("In %s, %s can only go in %s; in %s, only in %s. %s cannot both be %[2]s, so %[7]s is, and a cell that sees both is not: %s.",
					p.house.name, f.digits(value), f.names(p.ends[:], "or"), q.house.name, f.names(q.ends[:], "or"),
					f.names([]int{nearP, nearQ}, "and"), f.names([]int{farP, farQ}, "or"), f.cannotBe(remove))
				f.restOn(step, nil, f.marks([]int{farP, nearP, nearQ, farQ}, value))
			}})
		}
	}
}
