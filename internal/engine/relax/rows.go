package relax

import (
	"cmp"
	"math"
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/linear"
	"github.com/clausal-sat/clausal/internal/lp"
)

// This file keeps the program small. Most rows, and nearly all clauses, hold at the optimum
// without being asked to.

const (
	// rowsAtOnce is how many broken rows join an empty program. A larger one takes more.
	rowsAtOnce = 500
	// A row leaves when it has not mattered for so many solves.
	maxIdleAtRoot   = 2
	maxIdleInSearch = 100
)

// A row says that a sum of columns lies between bounds, which may be linear.Unbounded.
type row struct {
	terms     []term
	low, high int
	// size is at least that of any number in the row, with the root's bounds put in.
	size uint64
	// idle is for how many solves in a row it has not mattered.
	idle int
}

type term struct{ column, weight int }

func (row *row) weightOf(column int) int {
	if i := slices.IndexFunc(row.terms, func(t term) bool { return t.column == column }); i >= 0 {
		return row.terms[i].weight
	}
	return 0
}

// side returns the bound that a multiplier takes: the lower if it is positive.
func (row *row) side(multiplier int) int {
	if multiplier > 0 {
		return row.low
	}
	return row.high
}

// has reports whether the row has the bound that a multiplier takes.
func (row *row) has(multiplier int) bool {
	side := row.side(multiplier)
	return multiplier != 0 && side != linear.Unbounded && side != -linear.Unbounded
}

func (row *row) sumAt(values []float64) (sum float64) {
	for _, t := range row.terms {
		sum += float64(t.weight) * values[t.column]
	}
	return sum
}

// length returns that of the vector of its weights.
func (row *row) length() float64 {
	squares := 0.0
	for _, t := range row.terms {
		squares += float64(t.weight) * float64(t.weight)
	}
	return math.Sqrt(squares)
}

func asFloat(bound int) float64 {
	if bound == linear.Unbounded || bound == -linear.Unbounded {
		return math.Inf(bound)
	}
	return float64(bound)
}

// A pool has the rows that are in the program, in its order, and those that are not.
type pool struct {
	active, waiting []*row
	// values has those of the columns, at the latest optimum.
	values []float64
	// costRow, if not nil, is the row that the costs are from. Times costMultiplier, it says that
	// the cost is at least their sum.
	costRow        *row
	costMultiplier float64
}

// distance returns how far the values of the columns are from satisfying the row.
func (p *pool) distance(row *row) float64 {
	sum := row.sumAt(p.values)
	if excess := max(sum-float64(row.high), float64(row.low)-sum); excess > 0 {
		return excess / row.length()
	}
	return 0
}

// addBrokenRows adds the rows that are furthest from holding, and reports whether there were any.
func (r *Relaxation) addBrokenRows() bool {
	type brokenRow struct {
		place    int
		distance float64
	}
	var broken []brokenRow
	ticks := 0
	for i, row := range r.waiting {
		if distance := r.distance(row); distance > tolerance {
			broken = append(broken, brokenRow{i, distance})
		}
		ticks += 4 + len(row.terms)
	}
	if r.spend(ticks); len(broken) == 0 {
		return false
	}
	slices.SortStableFunc(broken, func(a, b brokenRow) int { return cmp.Compare(b.distance, a.distance) })
	for _, b := range broken[:min(len(broken), rowsAtOnce+len(r.active)/2)] {
		r.activate(r.waiting[b.place])
		r.waiting[b.place] = nil
	}
	r.waiting = slices.DeleteFunc(r.waiting, func(row *row) bool { return row == nil })
	return true
}

func (r *Relaxation) activate(row *row) {
	terms := make([]lp.Term, len(row.terms))
	for i, t := range row.terms {
		terms[i] = lp.Term{Column: t.column, Coefficient: float64(t.weight)}
	}
	r.program.AddRow(terms, asFloat(row.low), asFloat(row.high))
	r.measure(row)
	row.idle, r.active = 0, append(r.active, row)
}

// dropIdleRows sends rows back to wait, once many have not mattered for long.
func (r *Relaxation) dropIdleRows() {
	longIdle := 0
	maxIdle := maxIdleInSearch
	if r.store.Level() == 0 || r.isDiving {
		maxIdle = maxIdleAtRoot
	}
	for i, row := range r.active {
		if row.idle++; !r.program.IsSlack(i) {
			row.idle = 0
		} else if row.idle > maxIdle {
			longIdle++
		}
	}
	if longIdle <= len(r.active)/10 {
		return
	}
	r.program.DropRows(func(i int) bool {
		row := r.active[i]
		if row.idle > maxIdle {
			r.waiting, r.active[i] = append(r.waiting, row), nil
		}
		return row.idle > maxIdle
	})
	r.active = slices.DeleteFunc(r.active, func(row *row) bool { return row == nil })
}
