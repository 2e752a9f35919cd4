package propagate

import (
	"github.com/clausal-sat/clausal/internal/compile/bitset"
	"github.com/clausal-sat/clausal/model"
)

// A relation keeps the values of two variables that have a partner in the other.
type relation struct {
	a, b     model.Var
	partners []uint64 // for each bit of a, the bits of b that go with it
}

func (n *network) newRelation(c model.Relation, domains []model.Domain) *relation {
	originA, originB := n.origins[c.A], n.origins[c.B]
	r := &relation{c.A, c.B, make([]uint64, bitset.Highest(domains[c.A].Bits(originA))+1)}
	for a := range domains[c.A].Values() {
		r.partners[a-originA] = domains[c.B].Filter(func(b int) bool { return c.Allows(a, b) }).Bits(originB)
	}
	return r
}

func (*relation) stages() uint                         { return 1 << singles }
func (r *relation) run(p *Propagator, _ Stage) outcome { return settled.provided(r.revise(p)) }

func (r *relation) revise(p *Propagator) bool {
	var keepA, keepB uint64
	b := p.sets[r.b]
	for rest := p.sets[r.a]; rest != 0; rest &= rest - 1 {
		if partners := r.partners[bitset.Lowest(rest)] & b; partners != 0 {
			keepA |= rest & -rest
			keepB |= partners
		}
	}
	return p.Keep(r.a, keepA) && p.Keep(r.b, keepB)
}
