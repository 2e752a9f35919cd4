package optimize

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync"
)

// This file decides whose turn it is. Each search is due a share of the recent work, and the one
// that has had least of its due goes next. It counts work and never time, so one core always goes
// the same way.

// A search is one way to a better solution or a better bound.
type search struct {
	// take works until the turn is spent, or a little longer.
	take func(*turn) error
	// share is its part of the work while it gains nothing, where the descent has 1.
	share         float64
	needsSolution bool
	// A helper waits for the head start of the others, and is dropped if it meets a limit.
	isHelper bool
	// busy is shared by searches that cannot run side by side.
	busy *bool

	// spent is all its work so far.
	spent int64
	// gains and work are what it has done lately: older turns count less and less.
	gains
	work float64
}

// The relaxation and local search choose their own share from these, by how they are getting on.
const largeShare, fairShare, smallShare = 3, 0.6, 0.15

// An advance is the work that a helper may do with a large share before it has anything to show.
const advance = 40_000_000

// Helpers come up to their shares over this much work.
const warmUp = 15_000_000

// errUseless is how a helper gives up.
var errUseless = errors.New("this search cannot help")

// A schedule runs the searches of a task.
type schedule struct {
	task      *task
	leastTurn int64

	mu       sync.Mutex // guards the rest
	turnOver sync.Cond
	searches []*search
	// spent is the work of all turns.
	spent int64
	// withHelpers is set after the head start.
	withHelpers bool
	// err has ended the searches.
	err error
}

func newSchedule(t *task, leastTurn int64, searches []*search) *schedule {
	s := &schedule{task: t, leastTurn: leastTurn, searches: searches}
	s.turnOver.L = &s.mu
	for _, each := range searches {
		if each.busy == nil {
			each.busy = new(bool)
		}
	}
	return s
}

// run gives turns until so much work is done in all. It returns what has ended the task, if
// anything has. Several goroutines may call it.
func (s *schedule) run(ctx context.Context, until int64) error {
	s.mu.Lock()
	for s.err == nil && s.spent < until {
		next := s.next()
		if next == nil {
			s.turnOver.Wait()
			continue
		}
		const turnsPerDoubling = 40 // longer turns lose less to being interrupted
		t := &turn{task: s.task, ctx: ctx, allowed: min(max(s.leastTurn, s.spent/turnsPerDoubling), until-s.spent)}
		*next.busy = true
		s.mu.Unlock()
		err := next.take(t)
		s.mu.Lock()
		*next.busy = false
		s.account(next, t)
		if next.isHelper && (errors.Is(err, errUseless) || errors.Is(err, errors.ErrUnsupported)) {
			s.searches = slices.DeleteFunc(s.searches, func(other *search) bool { return other == next })
		} else if s.err == nil {
			s.err = err
		}
		s.turnOver.Broadcast()
	}
	defer s.mu.Unlock()
	return s.err
}

// next returns the search that is furthest behind, of those that can run.
func (s *schedule) next() (next *search) {
	// Beside their shares, the searches divide a bonus by merit. Some is kept back while all have little.
	const bonus, littleMerit = 5, 0.05
	merits := float64(littleMerit)
	for _, each := range s.searches {
		merits += each.merit(s.spent)
	}
	hasSolution, least := s.task.now().best != nil, math.Inf(1)
	for _, each := range s.searches {
		if *each.busy || each.needsSolution && !hasSolution || each.isHelper && !s.withHelpers {
			continue
		}
		share := each.share
		if each.isHelper { // a problem that takes a second or so loses little to them
			share *= min(1, float64(s.spent)/warmUp)
		}
		if had := each.work / (share + bonus*each.merit(s.spent)/merits); next == nil || had < least {
			next, least = each, had
		}
	}
	return next
}

// account notes what a turn has taken and gained.
func (s *schedule) account(taker *search, t *turn) {
	// What happened before the last quarter of the work counts little.
	const memory = 0.25
	spent := max(t.spent, 1)
	s.spent, taker.spent = s.spent+spent, taker.spent+spent
	fading := math.Exp(-float64(spent) / (memory * float64(s.spent)))
	for _, each := range s.searches {
		each.fromAbove, each.fromBelow, each.work = each.fromAbove*fading, each.fromBelow*fading, each.work*fading
	}
	taker.fromAbove += t.fromAbove
	taker.fromBelow += t.fromBelow
	taker.work += float64(spent)
}

// merit goes by how much of the gap a search would close with so much work, at its recent
// rate. A slightly better solution is worth having. A slightly better bound is not, unless
// it leads to a proof.
func (s *search) merit(work int64) float64 {
	if s.work == 0 {
		return 0
	}
	times := float64(work) / s.work
	return math.Sqrt(min(s.fromAbove*times, 1)) + min(s.fromBelow*times, 1)
}

// abandon ends the searches after a turn that will never be over, which others may be waiting for.
func (s *schedule) abandon() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.err = errUnwanted
	s.turnOver.Broadcast()
}

// runOn gives turns to all searches, on so many cores, until the task ends. Reports and
// panics still arrive on the caller's goroutine.
func (s *schedule) runOn(ctx context.Context, workers int) error {
	for _, each := range s.searches {
		each.gains = gains{} // any search would have made the first gains
		if each.isHelper {   // its first turn reads the whole model, so it pays for that beforehand
			each.work = float64(s.spent)
		}
	}
	if s.withHelpers = true; workers == 1 {
		return s.run(ctx, unlimited)
	}
	ctx, stop := context.WithCancel(ctx)
	events, report := make(chan func()), s.task.report
	var running sync.WaitGroup
	defer func() {
		stop()
		for range events { // the workers must be gone before their sessions are closed
		}
	}()
	wanted := true
	s.task.report = func(i Improvement) bool {
		events <- func() { wanted = report(i) }
		return true
	}
	for range min(workers, len(s.searches)) {
		running.Go(func() {
			defer stop()
			defer func() {
				if raised := recover(); raised != nil {
					events <- func() { panic(raised) }
					s.abandon()
				}
			}()
			_ = s.run(ctx, unlimited) // s.err keeps the first
		})
	}
	go func() {
		running.Wait()
		close(events)
	}()
	for event := range events {
		if event(); !wanted {
			return errUnwanted
		}
	}
	return s.err
}
