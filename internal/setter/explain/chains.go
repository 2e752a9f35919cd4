package explain

import (
	"fmt"
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/bitset"
	"github.com/clausal-sat/clausal/internal/text/english"
)

// A chainKind says which strong links a chain may use. A strong link joins two
// candidates of which one must be true.
type chainKind int

const (
	withinValue chainKind = 1 << iota // the two places of a value in a house
	withinCells                       // the two candidates of a cell
)

// A chainGraph has a node for each candidate. If a candidate is true, its weak
// neighbours are false; if it is false, its strong neighbours are true.
type chainGraph struct {
	nodes        []mark
	weak, strong [][]int
	// from has the predecessor of each state in the last search, or -1. State 2n
	// says that node n is false, and 2n+1 that it is true.
	from  []int
	queue []int
}

// chains finds the candidates that, if true, would make themselves false along
// a path of alternating weak and strong links.
func chains(kind chainKind) func(*finder) {
	return func(f *finder) {
		g := f.chainGraph(kind)
		for node, m := range g.nodes {
			if f.interrupted() {
				return
			}
			path := g.refute(node, func(strongLinks int) bool { return f.wants(chainExtra(strongLinks)) })
			if path != nil {
				f.add(chainExtra(len(path)/2-1), deduction{remove: []mark{m}, length: len(path), describe: func(step *Step) {
					f.describeChain(step, g, path)
				}})
			}
		}
	}
}

// chainExtra grows slowly with the length, and keeps chains below contradictions.
func chainExtra(strongLinks int) difficulty {
	extra, _ := slices.BinarySearch([]int{2, 3, 4, 5, 7, 10, 14}, strongLinks)
	return difficulty(extra)
}

func (b *board) chainGraph(kind chainKind) *chainGraph {
	g := &chainGraph{nodes: b.allCandidates()}
	first := make([]int, len(b.candidates))
	for node, m := range slices.Backward(g.nodes) {
		first[m.cell] = node
	}
	nodeOf := func(cell int, value uint64) int { return first[cell] + bitset.Size(b.open(cell)&(value-1)) }
	g.weak, g.strong = make([][]int, len(g.nodes)), make([][]int, len(g.nodes))
	g.from = slices.Repeat([]int{-1}, 2*len(g.nodes))
	var weak []int
	for node, m := range g.nodes {
		start, others := len(weak), b.open(m.cell)&^m.values
		for _, peer := range b.peers[m.cell] {
			if b.open(peer)&m.values != 0 {
				weak = append(weak, nodeOf(peer, m.values))
			}
		}
		if kind == withinValue|withinCells {
			for other := range bitset.Each(others) {
				weak = append(weak, nodeOf(m.cell, other))
			}
		}
		g.weak[node] = weak[start:]
		if kind&withinCells != 0 && bitset.Single(others) {
			g.strong[node] = []int{nodeOf(m.cell, others)}
		}
	}
	if kind&withinValue != 0 {
		for value := range bitset.Each(b.values) {
			for _, pair := range b.conjugates(value) {
				x, y := nodeOf(pair.ends[0], value), nodeOf(pair.ends[1], value)
				g.strong[x], g.strong[y] = append(g.strong[x], y), append(g.strong[y], x)
			}
		}
	}
	return g
}

// refute returns the shortest path of states from "node is true" to "node is
// false", or nil if there is none of a wanted length.
func (g *chainGraph) refute(node int, wanted func(strongLinks int) bool) []int {
	for _, state := range g.queue {
		g.from[state] = -1
	}
	start, goal := 2*node+1, 2*node
	g.queue, g.from[start] = append(g.queue[:0], start), start
	for depth, done := 0, 0; done < len(g.queue) && g.from[goal] < 0 && wanted(depth/2); depth++ {
		links, truth := g.weak, 0
		if depth%2 == 1 {
			links, truth = g.strong, 1
		}
		layer := g.queue[done:]
		done = len(g.queue)
		for _, state := range layer {
			for _, next := range links[state/2] {
				if next = 2*next + truth; g.from[next] < 0 {
					g.from[next], g.queue = state, append(g.queue, next)
				}
			}
		}
	}
	if g.from[goal] < 0 {
		return nil
	}
	path := []int{goal}
	for state := goal; state != start; state = g.from[state] {
		path = append(path, g.from[state])
	}
	slices.Reverse(path)
	return path
}

func (b *board) describeChain(step *Step, g *chainGraph, path []int) {
	start := g.nodes[path[0]/2]
	step.Chain = []Link{b.supposition(start)}
	var pattern []mark
	for i := 1; i+1 < len(path); i += 2 {
		off, on := g.nodes[path[i]/2], g.nodes[path[i+1]/2]
		pattern = append(pattern, off, on)
		reason := "its only other candidate"
		if off.cell != on.cell {
			pairs := b.conjugates(on.values)
			pair := slices.IndexFunc(pairs, func(pair conjugate) bool {
				return pair.ends == [2]int{off.cell, on.cell} || pair.ends == [2]int{on.cell, off.cell}
			})
			reason = fmt.Sprintf("the only other place for %s in %s", b.digits(on.values), pairs[pair].house.name)
		}
		step.Chain = append(step.Chain, Link{
			Text:      fmt.Sprintf("Then %s, so %s (%s).", b.isNot(off), b.is(on), reason),
			Eliminate: b.listed([]mark{off}), Place: b.listed([]mark{on}),
		})
	}
	step.Chain = append(step.Chain, Link{Text: "But then " + b.isNot(start) + ".", Eliminate: b.listed([]mark{start})})
	step.Text = fmt.Sprintf("If %s were %s, a chain of %s would force %s to be %s, which rules that out. So %s.",
		b.name(start.cell), b.spell(start, "or"), english.Count(len(pattern)/2, "link"),
		b.name(pattern[len(pattern)-1].cell), b.spell(pattern[len(pattern)-1], "or"), b.cannotBe([]mark{start}))
	b.restOn(step, nil, pattern)
}

func (l *layout) supposition(m mark) Link {
	return Link{Text: "Suppose " + l.is(m) + ".", Place: l.listed([]mark{m})}
}
