package lazy

import "slices"

// A graph has a Boolean for each vertex. It is what connected.go searches.
type graph struct {
	chosen     []Int
	neighbours [][]int32
	// live lists the vertices that are not ruled out for good.
	live []int32
	// states is what look or lookBack has last seen, by vertex.
	states []state
}

// A state is the sum of the two bounds of a Boolean.
type state uint8

const (
	ruledOut state = iota
	undecided
	isChosen
)

func newGraph(chosen []Int, edges [][2]int) graph {
	n := len(chosen)
	g := graph{chosen, make([][]int32, n), make([]int32, n), make([]state, n)}
	for v := range g.live {
		g.live[v] = int32(v)
	}
	for _, e := range edges {
		g.neighbours[e[0]], g.neighbours[e[1]] = append(g.neighbours[e[0]], int32(e[1])), append(g.neighbours[e[1]], int32(e[0]))
	}
	return g
}

func (g graph) copy() graph {
	g.live, g.states = slices.Clone(g.live), slices.Clone(g.states)
	return g
}

// post is for a propagator that reads every vertex. What it infers tells it nothing new,
// unless two vertices share a Boolean.
func (g *graph) post(s *Store, when []Int) Post {
	open := 0
	for _, x := range g.chosen {
		open += s.Max(x)
	}
	wakes := slices.Clone(g.chosen)
	for _, x := range g.chosen {
		wakes = append(wakes, x.Neg())
	}
	slices.Sort(wakes)
	wakes = slices.Compact(wakes)
	return Post{Wakes: wakes, When: when, Ticks: cheap + 1 + open/2, Idempotent: len(wakes) == 2*len(g.chosen)}
}

// look reads the states, and returns the first chosen vertex, or none, and how many there are.
func (g *graph) look(s *Store) (first int32, count int) {
	for _, v := range g.live {
		g.states[v] = state(s.Min(g.chosen[v]) + s.Max(g.chosen[v]))
	}
	if s.Level() == 0 {
		g.live = slices.DeleteFunc(g.live, func(v int32) bool { return g.states[v] == ruledOut })
	}
	s.Spend(len(g.live))
	return g.countChosen()
}

// lookBack is look for the time of a reason.
func (g *graph) lookBack(r *Reason) (first int32, count int) {
	for _, v := range g.live {
		g.states[v] = state(r.Min(g.chosen[v]) + r.Max(g.chosen[v]))
	}
	return g.countChosen()
}

func (g *graph) countChosen() (first int32, count int) {
	first = none
	for _, v := range slices.Backward(g.live) {
		if g.states[v] == isChosen {
			first, count = v, count+1
		}
	}
	return first, count
}
