package search

import (
	"context"
	"math/bits"
	"math/rand/v2"
	"sync"

	"github.com/clausal-sat/clausal/internal/presolve"
	"github.com/clausal-sat/clausal/model"
)

// A searcher walks a binary tree. At each node it first guesses that a variable
// has a value, and once that side is done, denies it.
type searcher struct {
	model *model.Model
	p     *presolve.Propagator
	// path leads from the root to the present node.
	path []step
	// refuted holds the paths at which earlier runs were left.
	refuted [][]step
	state   state
	brancher
	// patience is how many more conflicts the search will bear before it restarts.
	patience, restarts int
	nodes, conflicts   int
}

// A choice is a value for a variable, as a bit of its set.
type choice struct {
	v   model.Var
	bit uint64
}

type step struct {
	choice
	denied bool
	before presolve.Mark
}

type state int

const (
	searching state = iota
	atSolution
	exhausted
)

var spare = sync.Pool{New: func() any { return new(searcher) }}

func newSearcher(m *model.Model, seed uint64) (*searcher, error) {
	p, err := presolve.New(m)
	if err != nil {
		return nil, err
	}
	p.StopAfter(presolve.Stage(K.Depth))
	s := spare.Get().(*searcher)
	*s = searcher{model: m, p: p, path: s.path[:0], brancher: s.brancher, patience: K.Patience}
	s.brancher.reset(m, *rand.NewPCG(seed, 0x9e3779b97f4a7c15))
	return s, nil
}

func (s *searcher) release() {
	if K.Nodes >= 0 {
		K.Nodes += s.nodes
	}
	s.p.Release()
	s.model, s.p, s.refuted = nil, nil, nil
	spare.Put(s)
}

// next moves on to the next solution, and reports whether there was one.
func (s *searcher) next(ctx context.Context) (bool, error) {
	if s.state == atSolution {
		s.leaveSolution()
	}
	for s.state == searching {
		if s.nodes%16 == 0 && ctx.Err() != nil {
			return false, ctx.Err()
		}
		s.visit()
	}
	return s.state == atSolution, nil
}

// visit propagates at the present node, and moves to the next.
func (s *searcher) visit() {
	s.nodes++
	if !s.propagate() {
		s.conflicts++
		s.blame(s.p.Culprit())
		s.backtrack()
		if s.patience--; s.patience <= 0 && s.state == searching {
			s.restart()
		}
		return
	}
	c, ok := s.choose(s.p)
	if !ok {
		s.state = atSolution
		return
	}
	s.path = append(s.path, step{choice: c, before: s.p.Mark()})
	s.p.Keep(c.v, c.bit)
}

// backtrack denies the latest guess that still stands.
func (s *searcher) backtrack() {
	for len(s.path) > 0 {
		last := &s.path[len(s.path)-1]
		if !last.denied {
			s.p.Undo(last.before)
			s.p.Keep(last.v, ^last.bit)
			last.denied, s.state = true, searching
			return
		}
		s.path = s.path[:len(s.path)-1]
	}
	s.state = exhausted
}

// leaveSolution skips the solutions that differ from this one in helpers alone.
// Helpers are guessed last, so their guesses are at the end of the path.
func (s *searcher) leaveSolution() {
	for len(s.path) > 0 && s.model.IsHelper(s.path[len(s.path)-1].v) {
		s.path = s.path[:len(s.path)-1]
	}
	s.patience = s.allowance()
	s.backtrack()
}

func (s *searcher) solution() model.Assignment {
	values := make(model.Assignment, len(s.p.Sets()))
	for v, set := range s.p.Sets() {
		values[v] = s.p.Origin(model.Var(v)) + bits.TrailingZeros64(set)
	}
	return values
}
