package propagate

import (
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/bitset"
	"github.com/clausal-sat/clausal/model"
)

// commonPeers are variables outside a cage that are peers of the same ones in it. If the
// cage needs a value, and can only have it among those, the common peers cannot have it.
// Unlike an overlap, this works round corners and along knights' moves.
type commonPeers struct {
	unseen uint64 // the positions in the cage that they are no peers of
	vars   []model.Var
}

// commonPeersOf groups the peers of two or more of the variables by which those are.
func (n *network) commonPeersOf(vars []model.Var) (peerSets []commonPeers) {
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
		i := slices.IndexFunc(peerSets, func(w commonPeers) bool { return w.unseen == unseen })
		if i < 0 {
			i, peerSets = len(peerSets), append(peerSets, commonPeers{unseen: unseen})
		}
		peerSets[i].vars = append(peerSets[i].vars, v)
	}
	return peerSets
}

// removeFromCommonPeers removes each needed value from those that see all its places.
func (p *Propagator) removeFromCommonPeers(peerSets []commonPeers, vars []model.Var, needed uint64) {
	for _, w := range peerSets {
		lost := needed
		for rest := w.unseen; rest != 0; rest &= rest - 1 {
			lost &^= p.sets[vars[bitset.Lowest(rest)]]
		}
		if lost != 0 {
			p.remove(w.vars, lost)
		}
	}
}
