package lazy

// A connected says that the chosen vertices of a graph hang together.
//
// It searches depth first from one chosen vertex, through all that are not ruled out. A
// vertex that is not reached cannot be chosen. One that is the only way to a chosen vertex
// must be (Hopcroft and Tarjan, 1973). The reason is a chosen vertex, and a cut: vertices
// that are ruled out, and that together stand between it and the vertex in question.
type connected struct {
	graph

	// For Propagate, by vertex: when the search came to it, counted from 1, and the earliest
	// that can be reached from below it.
	arrival, lowest []int32
	arrivals        int32
	// forced has pairs of a vertex that must be chosen, and a chosen one behind it.
	forced [][2]int32

	// For Explain.
	regions []region
	queue   []int32
}

// A region is where a vertex lies, as seen from a cut.
type region uint8

const (
	unseen region = iota
	inside
	border
	outside
)

// AddConnected adds the rule that any two chosen vertices are joined by a path of chosen
// vertices, if all of when are 1.
func (s *Store) AddConnected(chosen []Int, edges [][2]int, when []Int) {
	p := newConnected(newGraph(chosen, edges))
	s.Add(p, p.post(s, when))
}

func newConnected(g graph) *connected {
	n := len(g.chosen)
	return &connected{graph: g, arrival: make([]int32, n), lowest: make([]int32, n), regions: make([]region, n)}
}

func (p *connected) copy() Propagator { return newConnected(p.graph.copy()) }

// The note is the vertex that is cut off, and for a vertex that must be chosen also that.
// A graph is too small for the two to overflow.
func (p *connected) note(cutOff, gate int32) int32 { return cutOff + int32(len(p.chosen))*(gate+1) }

// maxGated is the most vertices for which a note can hold two of them.
const maxGated = 46_000

func (p *connected) Propagate(s *Store) bool {
	root, _ := p.look(s)
	if root == none {
		return true
	}
	clear(p.arrival)
	p.arrivals, p.forced = 0, p.forced[:0]
	p.search(root)
	// A conflict comes first: it makes the other inferences idle.
	for _, wanted := range [...]state{isChosen, undecided} {
		for _, v := range p.live {
			if p.arrival[v] == 0 && p.states[v] == wanted && !s.Lower(p.chosen[v], 0, p.note(v, none)) {
				return false
			}
		}
	}
	for _, pair := range p.forced {
		if len(p.chosen) <= maxGated && !s.Raise(p.chosen[pair[0]], 1, p.note(pair[1], pair[0])) {
			return false
		}
	}
	return true
}

// search visits all that can be reached from v, and returns a chosen one among them, or none.
func (p *connected) search(v int32) (found int32) {
	p.arrivals++
	p.arrival[v], p.lowest[v], found = p.arrivals, p.arrivals, none
	for _, next := range p.neighbours[v] {
		switch {
		case p.arrival[next] != 0:
			p.lowest[v] = min(p.lowest[v], p.arrival[next])
		case p.states[next] != ruledOut:
			below := p.search(next)
			if below != none && p.lowest[next] >= p.arrival[v] && p.states[v] == undecided {
				p.forced = append(p.forced, [2]int32{v, below})
			}
			p.lowest[v], found = min(p.lowest[v], p.lowest[next]), max(found, below)
		}
	}
	if p.states[v] == isChosen {
		return v
	}
	return found
}

func (p *connected) Explain(r *Reason, _ Int, _ int, note int32) {
	cutOff, gate := note%int32(len(p.chosen)), note/int32(len(p.chosen))-1
	if gate != none {
		r.AtLeast(p.chosen[cutOff], 1)
	}
	// All that can be reached from the vertex is inside, up to a border.
	p.lookBack(r)
	clear(p.regions)
	p.flood(cutOff, inside, func(v int32) bool {
		if v == gate || p.states[v] == ruledOut {
			p.regions[v] = border
		}
		return p.regions[v] == unseen
	})
	// Of the border, only what can be reached from a chosen vertex outside is needed.
	other := p.chosenOutside(r)
	r.AtLeast(p.chosen[other], 1)
	p.flood(other, outside, func(v int32) bool {
		if p.regions[v] == border {
			if p.regions[v] = outside; v != gate {
				r.AtMost(p.chosen[v], 0)
			}
		}
		return p.regions[v] == unseen
	})
}

// chosenOutside prefers a vertex that is always chosen, which the reason need not name.
func (p *connected) chosenOutside(r *Reason) int32 {
	found := int32(none)
	for _, v := range p.live {
		switch {
		case p.regions[v] != unseen || p.states[v] != isChosen:
		case r.RootMin(p.chosen[v]) == 1:
			return v
		case found == none:
			found = v
		}
	}
	return found
}

// flood gives the region to a vertex, and to all that it leads to through those that are open.
func (p *connected) flood(from int32, to region, isOpen func(v int32) bool) {
	p.regions[from], p.queue = to, append(p.queue[:0], from)
	for i := 0; i < len(p.queue); i++ {
		for _, next := range p.neighbours[p.queue[i]] {
			if p.regions[next] != to && isOpen(next) {
				p.regions[next], p.queue = to, append(p.queue, next)
			}
		}
	}
}
