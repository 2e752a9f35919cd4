package relax

import (
	"iter"
	"math"

	"github.com/clausal-sat/clausal/internal/engine/lazy"
	"github.com/clausal-sat/clausal/internal/lp"
)

// This file picks decisions. It splits the column whose fraction is likely to raise the cost most
// on both sides, judging by what earlier splits did: its pseudo-costs (Bénichou and others,
// 1971). Where no fraction is left, it gives the columns their values.

// The ways to round a fraction.
const down, up = 0, 1

type brancher struct {
	// gains has, for each column and way, by how much the cost rose for each unit that it moved.
	gains   [][2]average
	overall [2]average
	last    split
}

// A split is a decision that moves a column some distance, while the objective is at before.
type split struct {
	column, way, level int
	distance, before   float64
}

type average struct{ total, count float64 }

func (a *average) add(x float64) { a.total, a.count = a.total+x, a.count+1 }

// gain is that of the average column, for one that has not been tried.
func (b *brancher) gain(j, way int) float64 {
	a := b.gains[j][way]
	if a.count == 0 {
		a = b.overall[way]
		a.add(1)
	}
	return a.total / a.count
}

func (r *Relaxation) learnGain(status lp.Status) {
	if last := r.last; last.distance > 0 && last.level == r.store.Level() && status != lp.Stopped {
		gain := max(0, r.program.Objective()-last.before) / last.distance
		r.gains[last.column][last.way].add(gain)
		r.overall[last.way].add(gain)
	}
	r.last.distance = 0
}

// fractions yields the columns whose values are not whole, each with what it is above a whole number.
func (r *Relaxation) fractions() iter.Seq2[int, float64] {
	return func(yield func(int, float64) bool) {
		r.spend(len(r.columns))
		for j, value := range r.values {
			if c := &r.columns[j]; j != goal && float64(c.low) < value && value < float64(c.high) {
				if fraction := value - math.Floor(value); tolerance < fraction && fraction < 1-tolerance && !yield(j, fraction) {
					return
				}
			}
		}
	}
}

// Decide implements lazy.Guide.
func (r *Relaxation) Decide() (x lazy.Int, bound int, ok bool) {
	d, ok := r.onPath()
	if !ok && r.isSolved {
		r.dive()
		if d, ok = r.onPath(); !ok {
			d, ok = r.choose()
		}
	}
	return d.x, d.bound, ok && r.isOpen(d)
}

// choose splits the best fraction or, if there is none, fixes the first open column.
func (r *Relaxation) choose() (_ decision, ok bool) {
	best, bestScore := goal, 0.0
	for j, fraction := range r.fractions() {
		if score := max(tolerance, r.gain(j, down)*fraction) * max(tolerance, r.gain(j, up)*(1-fraction)); score > bestScore {
			best, bestScore = j, score
		}
	}
	if best != goal {
		nearest := math.Round(r.values[best])
		r.last = split{best, down, r.store.Level() + 1, math.Abs(nearest - r.values[best]), r.program.Objective()}
		if nearest > r.values[best] {
			r.last.way = up
			return decision{r.columns[best].x, int(nearest)}, true
		}
		return decision{r.columns[best].x.Neg(), -int(nearest)}, true
	}
	for j, c := range r.columns {
		if value := int(math.Round(r.values[j])); j != goal && c.low < c.high {
			if value > c.low {
				return decision{c.x, value}, true
			}
			return decision{c.x.Neg(), -c.low}, true
		}
	}
	return decision{}, false
}

// isOpen reports whether a decision may still hold or not. Rounding can make one that is not.
func (r *Relaxation) isOpen(d decision) bool {
	return r.store.Min(d.x) < d.bound && d.bound <= r.store.Max(d.x)
}
