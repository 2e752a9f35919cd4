package ground

import "slices"

// Loops are run twice: to measure them, and to build. Where the last one solves an equation,
// nearly all settings of the others may give no root, as with a*a + b*b = c*c. So the first run
// notes the few that do, and the second visits only those.

// A replay has those settings of all the loop variables but the last loop's, one after another.
type replay struct {
	symbols []*symbol
	values  []value
	// isWhole is set once the loops have been run to their end, with room for every setting.
	isWhole, isFull bool
}

// startReplay returns nil unless the nest has an equation, and runs alike each time.
func (g *grounder) startReplay(n *nest) *replay {
	last := len(n.loops) - 1
	if last == 0 || n.loops[last].equation == nil || len(g.bound) > 0 || g.solution != nil ||
		slices.ContainsFunc(n.loops, func(l *loop) bool { return l.over.varies }) {
		return nil
	}
	n.replay = new(replay)
	for _, l := range n.loops[:last] {
		n.replay.symbols = append(n.replay.symbols, l.symbols...)
	}
	return n.replay
}

func (r *replay) note() {
	const room = 1 << 18
	if r.isFull = r.isFull || len(r.values) >= room; r.isFull {
		r.values = nil
		return
	}
	for _, s := range r.symbols {
		r.values = append(r.values, s.value)
	}
}

func (g *grounder) runReplay(n *nest, body func()) {
	r, outer := n.replay, len(g.bound)
	g.bound = append(g.bound, r.symbols...)
	for setting := range slices.Chunk(r.values, len(r.symbols)) {
		for i, s := range r.symbols {
			s.value = setting[i]
		}
		g.runLoops(n.loops[len(n.loops)-1:], body)
	}
	g.bound = g.bound[:outer]
}
