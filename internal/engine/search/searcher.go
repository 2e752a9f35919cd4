package search

import (
	"context"
	"errors"
	"math/bits"
	"sync"

	"github.com/clausal-sat/clausal/internal/compile/propagate"
	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/model"
)

// A searcher walks a binary tree. At each node it first guesses that a variable
// has a value, and once that side is done, denies it.
type searcher struct {
	model *model.Model
	p     *propagate.Propagator
	// path leads from the root to the present node.
	path []step
	brancher
	restarts
	// batch is how many guesses to make at once. See batch.go. A restart sets it to
	// restartBatch, which is 0 unless the model is so loose that a first batch has succeeded.
	batch, restartBatch int
	// leaves counts the dead ends and the solutions.
	nodes, leaves, conflicts int
	maxConflicts             int
	team                     *team
	sharedAt                 int // leaves when a case was last given away
}

// A choice is a value for a variable, as a bit of its set.
type choice struct {
	v   model.Var
	bit uint64
}

type step struct {
	choice
	denied bool
	// before and open restore the node at which the choice was made.
	before propagate.Mark
	open   int
	// propagated is the latest fixpoint. It is earlier than before for a guess in a batch.
	propagated propagate.Mark
}

// errEnough says that the reader wants no more solutions.
var errEnough = errors.New("enough solutions")

// nodesPerPoll is a few milliseconds' work on the largest grids.
const nodesPerPoll = 16

var spare = sync.Pool{New: func() any { return new(searcher) }}

func newSearcher(ctx context.Context, m *model.Model, e Engine) (*searcher, error) {
	p, err := propagate.New(ctx, m)
	if err != nil {
		return nil, err
	}
	s := searcherOn(m, p, e.Seed)
	s.maxConflicts, s.batch = e.MaxConflicts, firstBatch(p)
	return s, nil
}

func searcherOn(m *model.Model, p *propagate.Propagator, seed uint64) *searcher {
	s := spare.Get().(*searcher)
	s.model, s.p, s.conflictsLeft = m, p, restartInterval
	s.reset(m, seed)
	s.resetPropagationDepth()
	return s
}

// release keeps the memory for the next query, because generating a puzzle
// makes thousands of small ones.
func (s *searcher) release() {
	s.p.Release()
	*s = searcher{path: s.path[:0], brancher: s.brancher}
	spare.Put(s)
}

// run walks the whole tree, unless it returns an error.
func (s *searcher) run(ctx context.Context, found func(*searcher) bool) error {
	for ; ; s.nodes++ {
		if err := s.poll(ctx); err != nil {
			return err
		}
		if !s.propagate(ctx) {
			if err := ctx.Err(); err != nil {
				return err
			}
			s.noteConflict()
		} else if s.descend(ctx) {
			continue
		} else if s.noteSolution(); !found(s) {
			return errEnough
		}
		if s.leaves++; !s.backtrack() {
			return nil
		}
		if s.maxConflicts > 0 && s.conflicts >= s.maxConflicts {
			return ErrGaveUp
		}
		if s.conflictsLeft <= 0 {
			s.restart()
		}
	}
}

func (s *searcher) poll(ctx context.Context) error {
	if s.nodes%nodesPerPoll != 0 {
		return nil
	}
	if s.team != nil {
		s.share()
	}
	return limit.Err(ctx)
}

// descend makes a guess, unless every variable is fixed.
func (s *searcher) descend(ctx context.Context) bool {
	if s.fresh() {
		s.annealPhases(ctx)
	}
	s.guessInBatches(ctx)
	c, ok := s.choose(s.p)
	if ok {
		s.path = append(s.path, step{choice: c, before: s.p.Mark(), open: s.open, propagated: s.p.Mark()})
		s.p.Keep(c.v, c.bit)
	}
	return ok
}

// backtrack denies the latest guess that still stands, if there is one.
func (s *searcher) backtrack() bool {
	for ; len(s.path) > 0; s.path = s.path[:len(s.path)-1] {
		if last := &s.path[len(s.path)-1]; !last.denied {
			s.returnTo(last)
			s.p.Keep(last.v, ^last.bit)
			last.denied = true
			return true
		}
	}
	return false
}

func (s *searcher) returnTo(st *step) {
	s.p.Undo(st.before)
	s.p.Revisit(st.propagated)
	s.open = st.open
}

func (s *searcher) noteConflict() {
	s.conflicts++
	s.conflictsLeft--
	if len(s.path) > 0 {
		s.bumpWeights(s.p, s.path[len(s.path)-1])
	}
}

// noteSolution skips the solutions that differ from this one in helpers alone.
// Helpers are guessed last, so their guesses are at the end of the path.
func (s *searcher) noteSolution() {
	for len(s.path) > 0 && s.model.IsHelper(s.path[len(s.path)-1].v) {
		s.path = s.path[:len(s.path)-1]
	}
	s.conflictsLeft = s.conflictLimit() // a run that finds solutions is not stuck
}

func (s *searcher) solution() model.Assignment {
	values := make(model.Assignment, len(s.p.Sets()))
	for v, set := range s.p.Sets() {
		values[v] = s.p.Origin(model.Var(v)) + bits.TrailingZeros64(set)
	}
	return values
}
