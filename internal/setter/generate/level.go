package generate

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/setter/explain"
)

// rank returns a level's place from the easiest, or -1 for none.
func rank(l explain.Level) int { return slices.Index(explain.Levels, l) }

// top returns the highest rating of a level.
func top(l explain.Level) float64 {
	_, greatest := l.Range()
	return greatest
}

// setCeiling checks the level and the technique, and sets the highest rating
// that they allow. A puzzle for practice needs nothing harder than its
// technique, unless a higher level is asked for.
func (p *plan) setCeiling() error {
	if p.Difficulty != "" {
		if rank(p.Difficulty) < 0 {
			return fmt.Errorf("unknown level %q; choose from %v", p.Difficulty, explain.Levels)
		}
		p.ceiling = top(p.Difficulty)
	}
	if p.Requires == "" {
		// Left to chance, killers and large boards mostly need trial and error.
		if p.ceiling == 0 && (p.killer || len(p.cells) > 81) && p.target == anyNumber && !p.Minimal && p.Template == nil {
			p.ceiling = top(explain.Hard)
		}
		return nil
	}
	t, ok := technique(p.Requires)
	if !ok {
		return fmt.Errorf("unknown technique %q; choose from %s", p.Requires, strings.Join(Techniques(), ", "))
	}
	p.Requires = t.Name
	if level := explain.LevelOf(t.Rating); rank(p.Difficulty) <= rank(level) {
		p.ceiling = top(level)
		for _, harder := range explain.Techniques() {
			if harder.Rating > t.Rating {
				p.ceiling = min(p.ceiling, math.Round(harder.Rating*10-1)/10)
			}
		}
	}
	return nil
}

// Techniques returns the names that Options.Requires takes, easiest first.
func Techniques() []string {
	return lists.Map(explain.Techniques(), func(t explain.Technique) string { return t.Name })
}

// rate rates the givens, and reports whether they stay under the ceiling.
func (d *draft) rate(ctx context.Context, givens grid) (rating explain.Rating, within bool) {
	if d.Difficulty != explain.Extreme || d.Requires != "" {
		return d.rateUpTo(ctx, givens, d.ceiling)
	}
	// The top level's steps are the slow ones, and which they are does not matter.
	if rating, within = d.rateUpTo(ctx, givens, top(explain.Expert)); !within {
		rating = explain.Rating{Level: explain.Extreme}
	}
	return rating, d.err == nil
}

func (d *draft) rateUpTo(ctx context.Context, givens grid, ceiling float64) (rating explain.Rating, within bool) {
	m, err := d.model, error(nil)
	if !slices.Equal(givens, d.fixed) {
		m, err = d.withGivens(givens).Model()
	}
	if err == nil {
		rating, err = explain.RateUpTo(ctx, m, ceiling)
	}
	if !errors.Is(err, explain.ErrTooHard) {
		d.fail(err)
	}
	return rating, err == nil
}

// suits reports whether a rating under the ceiling is what was asked for.
func (p *plan) suits(r explain.Rating) bool {
	return (p.Difficulty == "" || r.Level == p.Difficulty) && (p.Requires == "" || slices.Contains(r.Techniques, p.Requires))
}

// meetLevel eases the puzzle if it is too hard and may have more givens. It
// returns how the puzzle then falls short, or nil.
func (d *draft) meetLevel(ctx context.Context) *miss {
	if d.ceiling == 0 {
		return nil
	}
	rating, within := d.rate(ctx, d.givens)
	if !within && d.target == anyNumber && !d.Minimal {
		rating, within = d.ease(ctx), true
	}
	switch {
	case !within:
		return &miss{levelMiss, fmt.Sprintf("had %d clues, but was too hard", d.givens.givens())}
	case d.suits(rating):
		return nil
	}
	text := fmt.Sprintf("was %s (rating %.1f, %s)", rating.Level, rating.Value, rating.Hardest)
	if d.Requires != "" && !slices.Contains(rating.Techniques, d.Requires) {
		text += " and did not need " + d.Requires
	}
	return &miss{levelMiss + int(10*(d.ceiling-rating.Value)), text}
}

// ease starts again from the full grid, and blanks the same cells as before,
// except those that would lift the rating above the ceiling. Bisection finds
// each of these. More givens never spoil uniqueness, so that needs no test.
func (d *draft) ease(ctx context.Context) explain.Rating {
	rest := shuffled(d.random, d.orbitsWhere(false))
	d.givens = d.solution.clone()
	rating, _ := d.rate(ctx, d.givens)
	for first := true; len(rest) > 0 && d.err == nil && (first || !d.suits(rating)); first = false {
		safe := sort.Search(len(rest), func(last int) bool {
			trial := d.givens.clone()
			for _, o := range rest[:last+1] {
				trial.clear(o)
			}
			r, within := d.rate(ctx, trial)
			if within {
				rating = r // the last trial that passes is the one that is kept
			}
			return !within
		})
		for _, o := range rest[:safe] {
			d.givens.clear(o)
		}
		rest = rest[min(safe+1, len(rest)):]
	}
	return rating
}
