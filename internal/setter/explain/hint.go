package explain

import (
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/clausal-sat/clausal/internal/setter/check"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
)

// patience is how long a player waits for a hint. The search for it and the check
// of the entries run side by side, and each ends then with what it has.
const patience = 1400 * time.Millisecond

// ErrSolved says that there is no step left to hint at.
var ErrSolved = errors.New("the puzzle is already solved")

// An Advice is what a player gets who asks for a hint.
type Advice struct {
	// Steps lead to a value that the player can write in. The last places it, and rests
	// on each of the others. If there is no short way, they are the one easiest step,
	// which only removes candidates, or none. A Mistake or a Clash also comes alone.
	Steps []Step
	// Remark, if it is not "", tells the player what the steps fall short of.
	Remark string
	// Several says that the puzzle has more than one solution. The steps hold in all.
	Several bool
}

// The remarks of an Advice.
const (
	onlyRemoves = "There is no short hint from here: this step only removes candidates."
	nothingSoon = "There is no short hint from here."
	unchecked   = "The entries could not be checked in time, so this holds only if they are right."
)

// Hint returns a short way from a position to its next value. So that a hint does not
// repeat an earlier one, pass what that removed among the position's pencil marks.
// The error is ErrSolved, ErrSeveral if nothing is forced, or one of those of Guide.
func Hint(ctx context.Context, p puzzles.Puzzle, position []model.In, o check.Options) (Advice, error) {
	m, err := p.Model()
	if err != nil {
		return Advice{}, err
	}
	soon, stop := context.WithTimeout(ctx, patience)
	defer stop()
	var j judgement
	var judging errgroup.Group
	judging.Go(func() (err error) {
		if j, err = judge(soon, m, position, o); err != nil || j.mistake != nil {
			stop()
		}
		return err
	})
	advice, err := shortestWay(soon, m.Assuming(position...))
	verdict := judging.Wait()
	if errors.Is(err, ErrNoSolution) && errors.Is(verdict, context.DeadlineExceeded) {
		j, verdict = judge(ctx, m, position, o) // something is wrong, which is worth the wait
	}
	switch {
	case ctx.Err() != nil:
		return Advice{}, ctx.Err()
	case errors.Is(verdict, ErrNoSolution) && !o.VerdictOnly:
		step, err := clashStep(ctx, p, o)
		return Advice{Steps: []Step{step}}, err
	case verdict != nil && !errors.Is(verdict, context.DeadlineExceeded):
		return Advice{}, verdict
	case j.mistake != nil:
		return Advice{Steps: []Step{*j.mistake}}, nil
	case err != nil:
		return Advice{}, err
	case j.several && len(advice.Steps) == 0:
		return Advice{}, ErrSeveral
	case verdict != nil && advice.Remark == "" && hasEntries(m, position):
		advice.Remark = unchecked
	}
	advice.Several = j.several
	return advice, nil
}

// hasEntries reports whether the player has written in a value that is no given.
func hasEntries(m *model.Model, position []model.In) bool {
	givens := check.Givens(m)
	return slices.ContainsFunc(position, func(entry model.In) bool { return entry.Values.Len() == 1 && !slices.Contains(givens, entry) })
}

// shortestWay takes the end of ctx for the end of the search, and not for an error.
func shortestWay(ctx context.Context, m *model.Model) (Advice, error) {
	s, err := newSolver(ctx, m, true)
	if err == nil && s.solved() {
		err = ErrSolved
	}
	var steps []Step
	var places bool
	if err == nil {
		steps, places, err = newHintSearch(s).search()
	}
	switch {
	case places:
		return Advice{Steps: steps}, nil
	case err != nil && !errors.Is(err, ctx.Err()):
		return Advice{}, err
	case len(steps) > 0:
		return Advice{Steps: steps, Remark: onlyRemoves}, nil
	}
	return Advice{Remark: nothingSoon}, nil
}
