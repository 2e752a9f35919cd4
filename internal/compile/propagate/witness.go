package propagate

import (
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/bitset"
	"github.com/clausal-sat/clausal/model"
)

// A witness is a set of variables outside a cage that are peers of the same ones
// in it. A value that the cage needs, and can only have among those, is lost to
// the witness. Unlike an overlap, it sees round corners and along knights' moves.
type witness struct {
	unseen uint64 // the positions in the cage that it is no peer of
	vars   []model.Var
}

// witnessesOf returns the witnesses that see two or more of the variables.
func (n *network) witnessesOf(vars []model.Var) (witnesses []witness) {
	seen := make([]uint64, len(n.peers))
	var outside []model.Var
	for i, v := range vars {
		for _, peer := range n.peers[v] {
			if bitset.Size(seen[peer]) == 1 && !slices.Contains(vars, peer) {
				outside = append(outside, peer)
			}
			seen[peer] |= 1 << i
		}
	}
	for _, v := range outside {
		unseen := bitset.UpTo(len(vars)-1) &^ seen[v]
		i := slices.IndexFunc(witnesses, func(w witness) bool { return w.unseen == unseen })
		if i < 0 {
			i, witnesses = len(witnesses), append(witnesses, witness{unseen: unseen})
		}
		witnesses[i].vars = append(witnesses[i].vars, v)
	}
	return witnesses
}

// tell takes from each witness the needed values that it sees every place of.
func (p *Propagator) tell(witnesses []witness, vars []model.Var, needed uint64) {
	for _, w := range witnesses {
		lost := needed
		for rest := w.unseen; rest != 0; rest &= rest - 1 {
			lost &^= p.sets[vars[bitset.Lowest(rest)]]
		}
		if lost != 0 {
			p.remove(w.vars, lost)
		}
	}
}
