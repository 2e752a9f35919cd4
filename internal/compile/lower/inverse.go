package lower

import "github.com/clausal-sat/clausal/model"

type inverse model.Inverse

// lower ties each value of one list to the entry of the other that it names.
func (c inverse) lower(l *lowering) {
	for _, side := range []inverse{c, {A: c.B, B: c.A, FirstA: c.FirstB, FirstB: c.FirstA}} {
		entries := model.Between(side.FirstB, side.FirstB+len(side.B)-1)
		for i, v := range side.A {
			l.require(model.In{Var: v, Values: entries})
			for j := range l.domain(v).Intersect(entries).Values() {
				l.require(model.If{When: v.Is(j), Then: side.B[j-side.FirstB].Is(side.FirstA + i)})
			}
		}
	}
}
