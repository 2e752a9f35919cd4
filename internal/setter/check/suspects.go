package check

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/model"
)

// A Suspect is a clue that may be a typo: without it the puzzle has a solution.
type Suspect struct {
	Clue model.Clue
	// Removed is the verdict on the puzzle without the clue.
	Removed Verdict
	// Corrections are the other values or numbers of the clue that have a
	// solution, those with only one first.
	Corrections []Correction
}

// A Correction is a clue as it may have been meant.
type Correction struct {
	Clue    string  `json:"clue"`
	Verdict Verdict `json:"verdict"`
}

// Unique reports whether removing or correcting the clue makes the puzzle proper.
func (s Suspect) Unique() bool {
	return s.Removed == Unique || len(s.Corrections) > 0 && s.Corrections[0].Verdict == Unique
}

// doubt orders suspects: the lower, the likelier.
func (s Suspect) doubt() int {
	switch {
	case s.Removed == Unique:
		return 0
	case s.Unique():
		return 1
	}
	return 2
}

// Likeliest returns the suspects that tie for first place.
func (r *Report) Likeliest() (clues []model.Clue) {
	for _, s := range r.Suspects {
		if s.doubt() == r.Suspects[0].doubt() {
			clues = append(clues, s.Clue)
		}
	}
	return clues
}

func (c *checker) suspects(ctx context.Context, among []model.Clue) ([]Suspect, error) {
	suspects, err := forEach(ctx, c.Workers, among, c.suspect)
	suspects = slices.DeleteFunc(suspects, func(s Suspect) bool { return s.Removed == None })
	slices.SortStableFunc(suspects, func(a, b Suspect) int { return cmp.Compare(a.doubt(), b.doubt()) })
	return suspects, err
}

func (c *checker) suspect(ctx context.Context, clue model.Clue) (Suspect, error) {
	solutions, err := c.ask(ctx, c.Diagnoser, engine.Query{Model: c.without(clue), Limit: 2})
	s := Suspect{Clue: clue, Removed: verdictOf(solutions)}
	if err != nil || s.Removed == None {
		return s, err
	}
	var several []Correction
	for name, m := range c.variations(clue) {
		// A correction only adds to the puzzle without the clue, so it keeps some of
		// that puzzle's solutions.
		found := slices.DeleteFunc(slices.Clone(solutions), func(values model.Assignment) bool { return m.Check(values) != nil })
		if s.Removed == Several && len(found) < 2 {
			if found, err = c.ask(ctx, c.Diagnoser, engine.Query{Model: m, Limit: 2}); err != nil {
				return s, err
			}
		}
		switch verdictOf(found) {
		case Unique:
			s.Corrections = append(s.Corrections, Correction{name, Unique})
		case Several:
			several = append(several, Correction{name, Several})
		}
	}
	s.Corrections = append(s.Corrections, several...)
	return s, nil
}

// variations yields the puzzle with each other value of a given, or each other
// number of a clue that has one, under the changed clue's name.
func (c *checker) variations(clue model.Clue) iter.Seq2[string, *model.Model] {
	return func(yield func(string, *model.Model) bool) {
		if given, ok := Given(c.model, clue); ok {
			rest := c.model.Without(clue)
			for value := range c.model.Domains()[given.Var].Minus(given.Values).Values() {
				if !yield(givenName(c.model, given.Var, value), rest.Assuming(model.In{Var: given.Var, Values: model.Of(value)})) {
					return
				}
			}
		} else if p, ok := kind.Can[Editable](c.puzzle); ok {
			p.OtherNumbers(c.model, clue, yield)
		}
	}
}
