package kernel

import (
	"context"
	"math"
	"math/bits"
)

// The numbers of lanes in a vector of AVX2 and of AVX-512.
const narrowLanes, laneCount = 16, 32

// lanes runs 16 or 32 depth-first searches in step. The assembly sweeps them
// all at once, with no branch. Between sweeps, the code here attends to the
// few whose propagation has ended: it guesses, backtracks or starts the next
// puzzle, so no lane waits for a slower one.
type lanes struct {
	// The vectors come first, where a large allocation is aligned.
	states   [laneCount][10]uint64 // each a state, padded to whole vectors
	slack    [laneCount]uint16
	tightest [laneCount]uint16

	all laneSet // the lanes that the CPU has

	task
	started  int     // how many of the task's puzzles have had a lane
	busy     laneSet // the lanes that are searching
	searches [laneCount]laneSearch
	pending  [maxDepth][laneCount]state // a stack for each lane
}

// A laneSearch is a lane's place in its work.
type laneSearch struct {
	result      *Result
	bottom, top int // its part of the stack; other lanes take from the bottom
	// Of the lanes that share a puzzle, the one with the least rank has the branches
	// that a Solver would search first. The next spare ranks are its to give away.
	rank, spare uint64
}

// A laneSet has lane i at bit i.
type laneSet uint32

func (s laneSet) first() int    { return bits.TrailingZeros32(uint32(s)) % laneCount }
func (s laneSet) rest() laneSet { return s & (s - 1) }
func onlyLane(lane int) laneSet { return 1 << (lane & 31) }

func (l *lanes) state(lane int) *state { return (*state)(l.states[lane][:]) }

func (l *lanes) run(ctx context.Context, t task) error {
	l.task, l.started, l.busy = t, 0, 0
	for sweeps := uint(0); ; sweeps++ {
		if l.busy != l.all {
			if l.employIdleLanes(); l.busy == 0 {
				return nil
			}
		}
		if sweeps%pollEvery == 0 {
			if err := ctx.Err(); err != nil {
				return err
			}
		}
		l.step()
	}
}

func newLanes(count int) *lanes { return &lanes{all: 1<<count - 1} }

func (l *lanes) sweep() (contradicted, solved, stalled uint32) {
	if l.all>>narrowLanes != 0 {
		return sweepAVX512(&l.states, &l.slack, &l.tightest)
	}
	return sweepAVX2(&l.states, &l.slack, &l.tightest)
}

func (l *lanes) step() {
	contradicted, solved, stalled := l.sweep()
	for s := l.busy & laneSet(stalled); s != 0; s = s.rest() {
		l.guess(s.first())
	}
	for s := l.busy & laneSet(solved); s != 0; s = s.rest() {
		l.record(s.first())
	}
	for s := l.busy & laneSet(contradicted|solved); s != 0; s = s.rest() {
		l.backtrack(s.first())
	}
}

// guess goes on as if a guess were right, and stacks the case that it is wrong.
func (l *lanes) guess(lane int) {
	search := &l.searches[lane]
	r := search.result
	if r.guesses++; r.guesses > l.maxGuesses {
		r.GaveUp = true
		l.abandon(lane, 0)
		return
	}
	if r.guesses > waryAfter && !l.state(lane).triadsFit() {
		l.backtrack(lane)
		return
	}
	l.state(lane).split(int(l.tightest[lane]), &l.pending[search.top][lane])
	search.top++
}

func (l *lanes) record(lane int) {
	r, rank := l.searches[lane].result, l.searches[lane].rank
	if l.wantsFirst && rank < r.rank {
		r.Count = 0 // a lane with later branches was quicker
	}
	if r.Count == l.limit {
		return // another lane reached the limit in the same sweep
	}
	if l.add(r, l.state(lane)); l.wantsFirst {
		r.rank = rank
		l.abandon(lane, rank)
	} else if r.Count == l.limit {
		l.abandon(lane, 0)
	}
}

func (l *lanes) backtrack(lane int) {
	search := &l.searches[lane]
	if search.top == search.bottom {
		l.busy &^= onlyLane(lane)
		return
	}
	search.top--
	*l.state(lane) = l.pending[search.top][lane]
}

// abandon stops every lane that works for the result of this one, from a rank on.
func (l *lanes) abandon(lane int, from uint64) {
	if l.started < len(l.puzzles) { // no lane helps another yet
		l.busy &^= onlyLane(lane)
		return
	}
	for other := range l.searches {
		if search := &l.searches[other]; search.result == l.searches[lane].result && search.rank >= from {
			l.busy &^= onlyLane(other)
		}
	}
}

// employIdleLanes hands out puzzles, and after the last one the branches that
// busy lanes have stacked. So even a batch of one keeps every lane at work.
func (l *lanes) employIdleLanes() {
	for ; l.busy != l.all && l.started < len(l.puzzles); l.started++ {
		lane := (l.all &^ l.busy).first()
		if l.state(lane).load(&l.puzzles[l.started]) {
			l.employ(lane, laneSearch{result: &l.results[l.started], spare: math.MaxUint64})
		}
	}
	for s := l.busy; s != 0 && l.busy != l.all; s = s.rest() {
		if donor := &l.searches[s.first()]; donor.bottom < donor.top && (donor.spare > 0 || !l.wantsFirst) {
			lane := (l.all &^ l.busy).first()
			*l.state(lane) = l.pending[donor.bottom][s.first()]
			donor.bottom++
			l.employ(lane, donor.giveRanks())
		}
	}
}

// giveRanks returns the search of a branch that comes after all that s keeps.
func (s *laneSearch) giveRanks() laneSearch {
	given := s.spare - s.spare/2
	s.spare -= given
	return laneSearch{result: s.result, rank: s.rank + s.spare + 1, spare: given - 1}
}

func (l *lanes) employ(lane int, search laneSearch) {
	l.searches[lane] = search
	l.slack[lane] = unknownSlack
	l.busy |= onlyLane(lane)
}
