// Package lookahead cuts a formula into cubes: lists of literals, each of which is one case
// for a solver to assume (Heule, Kullmann, Wieringa and Biere, "Cube and Conquer", 2011).
//
// It tries both values of many variables, sees how much each shortens the clauses, and
// branches on the variable that simplifies both sides most.
package lookahead

import (
	"container/heap"
	"context"
	"math"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/limit"
)

// A node is a case in the tree of decisions.
type node struct {
	parent   *node
	decision cnf.Lit
	// forced are the literals that looking ahead has shown to follow in this case.
	forced []cnf.Lit
	// assigned counts the variables that have a value. The case with the fewest is taken to be
	// the hardest, which balances the cubes better than an estimate of their number of models.
	assigned int
	children []*node
}

// Split returns n cubes, or fewer if looking ahead settles every case before that. Each
// assignment agrees with exactly one of them, so that they cover the formula can be checked
// without it. Neighbours in the list share their first literals.
func Split(ctx context.Context, f *cnf.Formula, n int) ([][]cnf.Lit, error) {
	const bytesPerNode = 256
	if err := limit.Reserve(ctx, n, 2*bytesPerNode); err != nil {
		return nil, err
	}
	s, err := newState(ctx, f)
	if err != nil {
		return nil, err
	}
	root := new(node)
	open := leaves{root}
	if !s.assignUnits() {
		open = nil
	}
	units := len(s.trail)
	for count := 1; count < n && len(open) > 0; s.undo(units) {
		hardest := heap.Pop(&open).(*node)
		if err := s.branch(ctx, hardest); err != nil {
			return nil, err
		}
		for _, child := range hardest.children {
			heap.Push(&open, child)
		}
		count += len(hardest.children) / 2
	}
	return root.appendCubes(nil, nil), nil
}

// branch gives a leaf two children, unless it turns out refuted or satisfied.
func (s *state) branch(ctx context.Context, leaf *node) error {
	for n := leaf; n != nil; n = n.parent {
		// None of this can fail, since it held together when the leaf was made.
		s.assign(n.forced...)
		if n.parent != nil {
			s.assign(n.decision)
		}
	}
	best, err := s.choose(ctx, leaf)
	if best == 0 {
		return err
	}
	for _, lit := range []cnf.Lit{best, -best} {
		before := len(s.trail)
		s.assign(lit)
		leaf.children = append(leaf.children, &node{parent: leaf, decision: lit, assigned: len(s.trail)})
		s.undo(before)
	}
	return nil
}

// choose returns the variable to branch on, or 0 if the case is settled. A value that leads
// to a conflict forces the other, and the choice is then made again.
func (s *state) choose(ctx context.Context, leaf *node) (cnf.Lit, error) {
	for {
		best, bestScore, known := cnf.Lit(0), math.Inf(-1), len(leaf.forced)
		for i, lit := range s.candidates() {
			if err := limit.Step(ctx, i); err != nil {
				return 0, err
			}
			if s.value(lit) != 0 {
				continue
			}
			ifTrue, canBeTrue := s.look(lit)
			ifFalse, canBeFalse := s.look(-lit)
			if canBeTrue && canBeFalse {
				// The product prefers two fair gains to one large gain and one small.
				if score := ifTrue * ifFalse; score > bestScore {
					best, bestScore = lit, score
				}
				continue
			}
			if !canBeTrue {
				lit = -lit
			}
			if leaf.forced = append(leaf.forced, lit); !s.assign(lit) {
				return 0, nil
			}
		}
		if len(leaf.forced) == known {
			return best, nil
		}
	}
}

func (n *node) appendCubes(cubes [][]cnf.Lit, path []cnf.Lit) [][]cnf.Lit {
	if n.children == nil {
		return append(cubes, slices.Clone(path))
	}
	for _, child := range n.children {
		cubes = child.appendCubes(cubes, append(path, child.decision))
	}
	return cubes
}

// leaves is a heap with the hardest first.
type leaves []*node

func (h leaves) Len() int           { return len(h) }
func (h leaves) Less(i, j int) bool { return h[i].assigned < h[j].assigned }
func (h leaves) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *leaves) Push(leaf any)     { *h = append(*h, leaf.(*node)) }

func (h *leaves) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
