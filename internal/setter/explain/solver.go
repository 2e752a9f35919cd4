package explain

import (
	"context"
	"slices"

	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/model"
)

// A solver works through one puzzle.
type solver struct {
	*board
	ctx    context.Context
	ladder []rung
	// explaining says that deductions will be described, not only applied.
	explaining bool
	trial      *trial

	// The rest is what the slow techniques remember from step to step.

	// hardest is the difficulty of the hardest step so far.
	hardest difficulty
	// failing are the candidates that have led to a plain contradiction, and refutable those
	// that have led to a nested one.
	failing, refutable []mark
	// possible are each cell's values whose cases turned out to hold no
	// contradiction, and budget is the number of cases that last found one.
	possible []uint64
	budget   int
}

func newSolver(ctx context.Context, m *model.Model, explaining bool) (*solver, error) {
	b, err := newBoard(ctx, m)
	if err != nil {
		return nil, err
	}
	s := &solver{board: b, ctx: ctx, ladder: letterLadder, explaining: explaining, possible: make([]uint64, m.NumVars())}
	if b.grid {
		s.ladder = gridLadder
	}
	return s, nil
}

// A deduction is one instance of a technique.
type deduction struct {
	place, remove []mark
	// length breaks ties between deductions: the shorter is shown.
	length int
	// describe fills in the words. It is called before the deduction is applied.
	describe func(*Step)
	// difficulty is set by the finder.
	difficulty difficulty
	// repeat, if not nil, looks for this one deduction again, which is much quicker than
	// the whole technique. Reads, if not nil, are the only cells that it depends on.
	repeat func(*finder)
	reads  []int
}

// A deductionGroup is the deductions of one technique at one difficulty.
type deductionGroup struct {
	rung       *rung
	difficulty difficulty
	deductions []deduction
}

func (h deductionGroup) shortest() deduction {
	return slices.MinFunc(h.deductions, func(a, b deduction) int { return a.length - b.length })
}

// A finder keeps the easiest deductions that the techniques report to it.
// Techniques state a difficulty as the extra above the least of their rung.
type finder struct {
	*solver
	rung           *rung
	floor, ceiling difficulty
	best           deductionGroup
	// broken says that a technique has met a rule that cannot hold.
	broken bool
}

// easiest returns the easiest deductions up to the ceiling. All that are no
// harder than the floor count as equally easy.
func (s *solver) easiest(floor, ceiling difficulty) (deductionGroup, error) {
	f := finder{solver: s, floor: floor, ceiling: ceiling}
	for i := range s.ladder {
		f.rung = &s.ladder[i]
		if !f.wants(0) {
			break
		}
		f.rung.find(&f)
		if err := limit.Err(s.ctx); err != nil {
			return deductionGroup{}, err
		}
		if f.broken {
			return deductionGroup{}, ErrNoSolution
		}
	}
	switch {
	case f.best.rung != nil:
		return f.best, nil
	case ceiling < s.ladder[len(s.ladder)-1].least:
		return deductionGroup{}, ErrTooHard
	}
	return deductionGroup{}, ErrSeveral
}

// wants reports whether a deduction of that extra difficulty would be kept. A
// tie between techniques goes to the lower rung.
func (f *finder) wants(extra difficulty) bool {
	d := max(f.rung.least+extra, f.floor)
	switch f.best.rung {
	case nil:
		return d <= f.ceiling
	case f.rung:
		return d <= f.best.difficulty
	}
	return d < f.best.difficulty
}

// add keeps a deduction if it is wanted and changes something.
func (f *finder) add(extra difficulty, d deduction) {
	if len(d.place)+len(d.remove) == 0 || !f.wants(extra) {
		return
	}
	if level := max(f.rung.least+extra, f.floor); f.best.rung == nil || level < f.best.difficulty {
		f.best = deductionGroup{rung: f.rung, difficulty: level}
	}
	d.difficulty = f.rung.least + extra
	f.best.deductions = append(f.best.deductions, d)
}

// interrupted tells a slow technique to stop.
func (s *solver) interrupted() bool { return limit.Err(s.ctx) != nil }

// confirm checks a filled board against the rules that no step had to use.
func (s *solver) confirm() error {
	if len(s.rules) == 0 {
		return nil
	}
	t := s.startTrial()
	for r := range s.rules {
		t.dirtyRules.add(r)
	}
	budget := unlimited
	if t.search(&budget) == refuted {
		return ErrNoSolution
	}
	return s.ctx.Err()
}
