package relax

import (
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

// Decide implements lazy.Guide.
func (r *Relaxation) Decide() (x lazy.Int, bound int, ok bool) {
	if !r.isSolved {
		return 0, 0, false
	}
	r.spend(len(r.columns))
	best, bestScore, open := goal, 0.0, goal
	for j, c := range r.columns {
		if j == goal || c.low == c.high {
			continue
		}
		if open == goal {
			open = j
		}
		if fraction := r.values[j] - math.Floor(r.values[j]); tolerance < fraction && fraction < 1-tolerance {
			if score := max(tolerance, r.gain(j, down)*fraction) * max(tolerance, r.gain(j, up)*(1-fraction)); score > bestScore {
				best, bestScore = j, score
			}
		}
	}
	if best != goal {
		nearest := math.Round(r.values[best])
		r.last = split{best, down, r.store.Level() + 1, math.Abs(nearest - r.values[best]), r.program.Objective()}
		if nearest > r.values[best] {
			r.last.way = up
		}
		return r.toward(best, int(nearest), r.last.way)
	}
	if open == goal {
		return 0, 0, false
	}
	if value := int(math.Round(r.values[open])); value > r.columns[open].low {
		return r.toward(open, value, up)
	}
	return r.toward(open, r.columns[open].low, down)
}

// toward returns the decision that a column is at least, or at most, a value. It is kept to what
// is open, in case the value is nonsense.
func (r *Relaxation) toward(j, value, way int) (x lazy.Int, bound int, ok bool) {
	if x, bound = r.columns[j].x, value; way == down {
		x, bound = x.Neg(), -value
	}
	return x, min(max(bound, r.store.Min(x)+1), r.store.Max(x)), !r.store.IsFixed(x)
}
