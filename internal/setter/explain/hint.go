package explain

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/clausal-sat/clausal/internal/compile/bitset"
	"github.com/clausal-sat/clausal/internal/setter/check"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
)

const (
	// patience is how long a player waits for a hint. The search for it and the check
	// of the entries run side by side, and each ends then with what it has.
	patience = 1400 * time.Millisecond
	// offerPatience is how much longer an engine gets to find a value to offer.
	offerPatience = 6 * time.Second
)

// ErrSolved says that there is no step left to hint at.
var ErrSolved = errors.New("the puzzle is already solved")

// An Advice is what a player gets who asks for a hint.
type Advice struct {
	// Steps lead to a value that the player can write in. The last places it, and rests
	// on each of the others. If there is no short way, they are the one easiest step,
	// which only removes candidates, or none if that is long too.
	// A Mistake or a Clash also comes alone.
	Steps []Step
	// Offer, if the Steps place no value, is a step that takes one from a solution.
	Offer *Step
	// Remark, if it is not "", tells the player what the steps fall short of.
	Remark string
	// Several says that the puzzle has more than one solution. The steps hold in all.
	Several bool
}

// The techniques of an Offer.
const (
	// Forced is a value that all solutions have.
	Forced = "forced-value"
	// Chosen is a value of one solution, where no value is forced.
	Chosen = "chosen-value"
)

// The remarks of an Advice.
const (
	onlyRemoves   = "There is no short hint from here: this step only removes candidates."
	nothingSoon   = "There is no short hint from here."
	nothingForced = "No value is forced from here, since several solutions remain."
	unchecked     = "The entries could not be checked in time, so this holds only if they are right."
)

// Hint returns a short way from a position to its next value. So that a hint does not
// repeat an earlier one, pass what that removed among the position's pencil marks.
// The error is ErrSolved, or one of those of Guide.
func Hint(ctx context.Context, p puzzles.Puzzle, position []model.In, o check.Options) (Advice, error) {
	m, err := p.Model()
	if err != nil {
		return Advice{}, err
	}
	judging, stopJudging := context.WithCancel(ctx)
	defer stopJudging()
	soon, stop := context.WithTimeout(ctx, patience)
	defer stop()
	var j judgement
	var group errgroup.Group
	group.Go(func() (err error) {
		if j, err = judge(judging, m, position, o); err != nil || j.mistake != nil {
			stop()
		}
		return err
	})
	from := m.Assuming(position...)
	advice, open, err := shortestWay(soon, from)
	switch {
	case errors.Is(err, ErrNoSolution): // something is wrong, which is worth any wait
	case advice.Remark != "":
		defer time.AfterFunc(offerPatience, stopJudging).Stop()
	default:
		context.AfterFunc(soon, stopJudging)
	}
	verdict := group.Wait()
	switch {
	case ctx.Err() != nil:
		return Advice{}, ctx.Err()
	case errors.Is(verdict, ErrNoSolution) && !o.VerdictOnly:
		step, err := clashStep(ctx, p, o)
		return Advice{Steps: []Step{step}}, err
	case verdict != nil && !errors.Is(verdict, context.Canceled):
		return Advice{}, verdict
	case j.mistake != nil:
		return Advice{Steps: []Step{*j.mistake}}, nil
	case err != nil:
		return Advice{}, err
	case verdict == nil && advice.Remark != "":
		err = advice.offer(judging, from, open, j.solutions, o)
	case verdict != nil && advice.Remark == "" && hasEntries(m, position):
		advice.Remark = unchecked
	}
	if advice.Several = j.several; judging.Err() != nil {
		err = ctx.Err()
	}
	return advice, err
}

// offer picks the first of the open variables that is forced, or else the first of all.
func (a *Advice) offer(ctx context.Context, m *model.Model, open []model.Var, solutions []model.Assignment, o check.Options) error {
	forced, wording := open, "%s is %d. This is taken from the solution."
	if len(solutions) > 1 {
		common, err := check.Common(ctx, m, solutions, o)
		if err != nil {
			return err
		}
		forced = slices.DeleteFunc(slices.Clone(open), func(v model.Var) bool { return !slices.Contains(common, v) })
		wording = "%s is %d in every solution."
	}
	if len(open) == 0 {
		return nil
	}
	step := bareStep(Forced)
	if len(forced) == 0 {
		step.Technique, a.Remark, forced, wording = Chosen, nothingForced, open, "%s is %d in one of the solutions."
	}
	value := Candidate{CellOf(m, forced[0]), solutions[0][forced[0]]}
	step.Place, step.Text = []Candidate{value}, fmt.Sprintf(wording, value.Name, value.Value)
	a.Offer = &step
	return nil
}

// hasEntries reports whether the player has written in a value that is no given.
func hasEntries(m *model.Model, position []model.In) bool {
	givens := check.Givens(m)
	return slices.ContainsFunc(position, func(entry model.In) bool { return entry.Values.Len() == 1 && !slices.Contains(givens, entry) })
}

// shortestWay takes the end of ctx for the end of the search, and not for an error. It also
// returns the variables that the player has yet to fill, those with few candidates first.
func shortestWay(ctx context.Context, m *model.Model) (_ Advice, open []model.Var, _ error) {
	s, err := newSolver(ctx, m, true)
	if err == nil && s.solved() {
		err = ErrSolved
	}
	var steps []Step
	var places bool
	if err == nil {
		for cell, placed := range s.placed {
			if !placed && !s.isHelper(cell) {
				open = append(open, model.Var(cell))
			}
		}
		steps, places, err = newHintSearch(s).search()
		slices.SortStableFunc(open, func(a, b model.Var) int { return bitset.Size(s.candidates[a]) - bitset.Size(s.candidates[b]) })
	}
	switch {
	case places:
		return Advice{Steps: steps}, open, nil
	case err != nil && !errors.Is(err, ctx.Err()):
		return Advice{}, nil, err
	case len(steps) > 0:
		return Advice{Steps: steps, Remark: onlyRemoves}, open, nil
	}
	return Advice{Remark: nothingSoon}, open, nil
}
