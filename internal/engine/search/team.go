package search

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// A team searches one tree on several cores. Whenever a core is idle, a searcher
// hands it the other side of its oldest guess. The cases do not overlap, so
// counts add up; and each searcher has its own random guesses, restarts and
// annealing, so on a grid with many solutions the team is also a race.
type team struct {
	idle  atomic.Int32
	start func(*searcher)
}

// leavesBeforeSharing keeps easy puzzles on one core, and cases worth their cost.
const leavesBeforeSharing = 64

func runTeam(ctx context.Context, first *searcher, workers int, found func(*searcher) bool) error {
	group, ctx := errgroup.WithContext(ctx)
	t := new(team)
	t.idle.Store(int32(workers - 1))
	t.start = func(s *searcher) {
		s.team = t
		group.Go(func() error {
			defer t.idle.Add(1)
			defer s.release()
			return s.run(ctx, found)
		})
	}
	t.start(first)
	if err := group.Wait(); !errors.Is(err, errEnough) {
		return err
	}
	return nil
}

// share gives away a case, if a core is idle and there is one to give.
func (s *searcher) share() {
	idle := s.team.idle.Load()
	if idle == 0 || s.leaves < s.sharedAt+leavesBeforeSharing {
		return
	}
	i := slices.IndexFunc(s.path, func(st step) bool { return !st.denied })
	if i < 0 || s.model.IsHelper(s.path[i].v) || !s.team.idle.CompareAndSwap(idle, idle-1) {
		return
	}
	guess := s.path[i]
	other := searcherOn(s.model, s.p.CloneAt(guess.before), s.random.Uint64())
	other.refuted = slices.Clip(s.refuted)
	copy(other.weights, s.weights)
	other.bump, other.values = s.bump, s.values
	other.p.Keep(guess.v, ^guess.bit)
	// The guess is now part of this searcher's root, even after a restart.
	s.path, s.sharedAt = slices.Delete(s.path, 0, i+1), s.leaves
	s.team.start(other)
}
