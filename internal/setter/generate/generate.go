// Package generate makes puzzles that have exactly one solution.
//
// A run is a numbered sequence of attempts. What an attempt makes depends on
// the seed and its number alone: its effort is counted, never timed. Workers
// take attempts in any order and their results are read in sequence, so neither
// their number nor the machine's speed changes which puzzles come out.
package generate

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"time"

	"github.com/clausal-sat/clausal/puzzles"
)

// A Batch says how many puzzles to make, and with what means.
type Batch struct {
	// Count is the number of puzzles, all different. 0 means 1.
	Count int
	Seed  uint64
	// Jobs is the number of workers. 0 means 1.
	Jobs int
	// Timeout is how long the search for each puzzle may take. 0 means
	// DefaultTimeout.
	Timeout time.Duration
}

// DefaultTimeout ends a search for what may not exist.
const DefaultTimeout = 30 * time.Second

// A Made is a new puzzle and its only solution.
type Made struct {
	Puzzle   puzzles.Puzzle
	Solution puzzles.Solution
}

// An ImpossibleError says why no puzzle, or no further one, meets the options.
type ImpossibleError struct {
	Reason string
}

func (e *ImpossibleError) Error() string { return e.Reason }

func impossible(format string, args ...any) error {
	return &ImpossibleError{fmt.Sprintf(format, args...)}
}

// A TimeoutError ends a run in which the search for one puzzle took too long.
type TimeoutError struct {
	After time.Duration
	// Made counts the puzzles before it, and Tries the attempts at this one.
	Made, Tries int
	// Closest describes the best of those attempts, if any was finished.
	Closest string
}

func (e *TimeoutError) Error() string {
	text := fmt.Sprintf("gave up on puzzle %d after %v", e.Made+1, e.After)
	if e.Closest == "" {
		return text + ", before the first try was finished"
	}
	return fmt.Sprintf("%s and %d tries; the closest %s", text, e.Tries, e.Closest)
}

// Unwrap returns context.DeadlineExceeded.
func (e *TimeoutError) Unwrap() error { return context.DeadlineExceeded }

// An EngineError is the failure of an engine, such as a solver that crashed.
type EngineError struct {
	Err error
}

func (e *EngineError) Error() string { return e.Err.Error() }
func (e *EngineError) Unwrap() error { return e.Err }

// An outcome is what became of one attempt: a puzzle, a miss or an error.
type outcome struct {
	Made
	// identity is the same for two outcomes if they are the same puzzle.
	identity [16]byte
	miss     miss
	err      error
}

// A miss describes a failed attempt.
type miss struct {
	// distance is lower for a closer miss.
	distance int
	// text completes "the closest ...".
	text string
}

// An attempt tries to make one puzzle. It is safe for concurrent use.
type attempt func(ctx context.Context, number int) outcome

// maxRepeats is how many puzzles in a row must be repeats, beyond ten for each
// one made, before the supply counts as used up. A puzzle that is as likely as
// the others is then overlooked with a chance below e^-10.
const maxRepeats = 30

// run yields the first b.Count different puzzles that the attempts make.
func (b Batch) run(ctx context.Context, try attempt) iter.Seq2[Made, error] {
	return func(yield func(Made, error) bool) {
		timeout := b.Timeout
		if timeout <= 0 {
			timeout = DefaultTimeout
		}
		ctx, cancel := context.WithCancelCause(ctx)
		defer cancel(nil)
		errLate := errors.New("out of time")
		timer := time.AfterFunc(timeout, func() { cancel(errLate) })
		defer timer.Stop()

		s := progress{seen: map[[16]byte]bool{}}
		for o := range outcomes(ctx, try, b.Jobs) {
			fresh, err := s.add(o)
			if err != nil {
				if errors.Is(context.Cause(ctx), errLate) {
					err = &TimeoutError{timeout, len(s.seen), s.tries, s.closest.text}
				}
				yield(Made{}, err)
				return
			}
			if fresh {
				timer.Stop() // a slow reader does not use up the search's time
				if !yield(o.Made, nil) || len(s.seen) >= b.Count {
					return
				}
				timer.Reset(timeout)
			}
		}
	}
}

// A progress holds the puzzles of a run, and what has been tried since the last.
type progress struct {
	seen           map[[16]byte]bool
	tries, repeats int
	closest        miss
}

// add takes the next outcome, and reports whether it is a new puzzle.
func (p *progress) add(o outcome) (fresh bool, err error) {
	switch {
	case o.err != nil:
		return false, o.err
	case o.Puzzle == nil:
		if p.closest.text == "" || o.miss.distance < p.closest.distance {
			p.closest = o.miss
		}
	case p.seen[o.identity]:
		p.closest = miss{0, "was a repeat of an earlier puzzle"}
		if p.repeats++; p.repeats > maxRepeats+10*len(p.seen) {
			return false, impossible("no more puzzles like this were found: after %d, the next %d were all repeats", len(p.seen), p.repeats)
		}
	default:
		p.seen[o.identity] = true
		*p = progress{seen: p.seen}
		return true, nil
	}
	p.tries++
	return false, nil
}

// failure is the run that ends at once with an error.
func failure(err error) iter.Seq2[Made, error] {
	return func(yield func(Made, error) bool) { yield(Made{}, err) }
}
