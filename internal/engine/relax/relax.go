// Package relax is the linear relaxation, as a propagator. It lets the integers take fractions,
// and finds the least cost that the rows of package linear then allow.
//
// The simplex method gives each row a multiplier. Those are rounded to whole numbers, and the
// multiples of the rows are added up exactly (exact.go). The sum is a linear rule that follows
// from the model, whatever the multipliers were, and only that rule narrows any bound (infer.go).
// It raises the cost, rules out values that cost more than is left, or fails. So rounding errors
// can lose an inference, but never make a wrong one.
//
// A row joins the program only once a solution breaks it (rows.go). Further rows cut fractions
// off (cliques.go, cuts.go), and the fractions that remain guide the decisions (branch.go).
package relax

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/encoder"
	"github.com/clausal-sat/clausal/internal/engine/lazy"
	"github.com/clausal-sat/clausal/internal/lp"
	"github.com/clausal-sat/clausal/model"
)

// A Relaxation is the propagator.
type Relaxation struct {
	store   *lazy.Store
	stated  *encoder.Relaxation
	program *lp.Solver
	columns []column
	numbers map[model.Var]int
	// cost is the objective, or its negation if that is to be maximised.
	cost lazy.Int
	// offset is the cost less the program's objective.
	offset float64
	// isSolved is set if the values of the columns are the optimum within their bounds.
	isSolved bool
	// rootValues are those of the latest optimum with no decision in force.
	rootValues []float64

	pool
	sum combination
	inferences
	cutter
	brancher
	diver

	// distort, in tests, makes nonsense of what the simplex method returns.
	distort func([]float64)
}

// A column is an integer of the store.
type column struct {
	x lazy.Int
	// low and high are the bounds that the program has.
	low, high int
}

// goal is the column of the objective.
const goal = 0

// Add joins the relaxation of a model to its store, before the search.
func Add(m *lazy.Model, stated *encoder.Relaxation) *Relaxation {
	r := &Relaxation{store: m.Store, stated: stated, numbers: map[model.Var]int{}}
	r.random = rand.New(rand.NewPCG(1, 1))
	var wakes []lazy.Int
	numberOf := func(v model.Var) int {
		if _, ok := r.numbers[v]; !ok {
			x := m.Int(v)
			r.numbers[v], wakes = len(r.columns), append(wakes, x, x.Neg())
			r.columns = append(r.columns, column{x, m.Min(x), m.Max(x)})
		}
		return r.numbers[v]
	}
	numberOf(stated.Goal)
	sign := 1
	if r.cost = r.columns[goal].x; stated.Maximize {
		r.cost, sign = r.cost.Neg(), -1
	}
	for _, s := range stated.Rows {
		row := &row{terms: make([]term, len(s.Terms)), low: s.Low, high: s.High}
		for i, t := range s.Terms {
			row.terms[i] = term{numberOf(t.Var), t.Coefficient}
		}
		r.waiting = append(r.waiting, row)
	}
	r.program = lp.New(r.takeCosts(sign))
	r.mergePairs()
	r.measure(r.waiting...)
	n := len(r.columns)
	r.values, r.sum.weights, r.gains = make([]float64, n), make([]int, n), make([][2]average, n)
	m.AddGuide(r, wakes)
	return r
}

// takeCosts returns the columns of the program. If the goal is in just one row, which holds the
// cost up, the other terms of that row become the costs. A bound on the cost that the search
// knows then does not flatten the optimum.
func (r *Relaxation) takeCosts(sign int) []lp.Column {
	columns := make([]lp.Column, len(r.columns))
	for j, c := range r.columns {
		columns[j] = lp.Column{Low: float64(c.low), High: float64(c.high)}
	}
	hasGoal := func(row *row) bool { return row.weightOf(goal) != 0 }
	i := slices.IndexFunc(r.waiting, hasGoal)
	if i < 0 || slices.ContainsFunc(r.waiting[i+1:], hasGoal) || !r.waiting[i].has(sign*r.waiting[i].weightOf(goal)) {
		columns[goal].Cost = float64(sign)
		return columns
	}
	r.costRow = r.waiting[i]
	r.waiting = slices.Delete(r.waiting, i, i+1)
	weight := sign * r.costRow.weightOf(goal)
	r.costMultiplier = 1 / float64(weight)
	r.offset = r.costMultiplier * float64(r.costRow.side(weight))
	for _, t := range r.costRow.terms {
		if t.column != goal {
			columns[t.column].Cost = -r.costMultiplier * float64(t.weight)
		}
	}
	return columns
}

// Propagate implements lazy.Propagator.
func (r *Relaxation) Propagate(s *lazy.Store) bool {
	if _, ok := r.onPath(); ok {
		return true
	}
	if r.takeBounds(); r.isSolved {
		return r.inferredBelow == s.Max(r.cost) || r.infer(false)
	}
	status := r.solve()
	r.learnGain(status)
	if status != lp.Optimal && status != lp.Stopped {
		r.endDive()
	}
	return r.infer(status == lp.Infeasible)
}

// tolerance is how far a value may be from a bound or a whole number, and count as that.
const tolerance = 1e-6

// takeBounds passes the bounds of the store on to the program.
func (r *Relaxation) takeBounds() {
	for j := range r.columns {
		c := &r.columns[j]
		if low, high := r.store.Min(c.x), r.store.Max(c.x); low != c.low || high != c.high {
			isWithin := float64(low)-tolerance <= r.values[j] && r.values[j] <= float64(high)+tolerance
			if (low < c.low || high > c.high || !isWithin) && (j != goal || r.costRow == nil) {
				r.isSolved = false
			}
			c.low, c.high = low, high
			r.program.SetBounds(j, float64(low), float64(high))
		}
	}
	r.spend(len(r.columns))
}

// solve adds the rows and cuts that the optimum breaks, until it breaks none.
func (r *Relaxation) solve() lp.Status {
	cutoff := float64(r.store.Max(r.cost)) - r.offset
	cutoff += lp.Precision + 1e-9*math.Abs(cutoff)
	for rounds := 0; !r.isSolved; {
		if status := r.program.Solve(cutoff, r.spend); status != lp.Optimal {
			return status
		}
		for j := range r.values {
			r.values[j] = r.program.Value(j)
		}
		if r.distort != nil {
			r.distort(r.values)
		}
		if r.addBrokenRows() {
			continue
		}
		if r.store.Level() == 0 {
			r.rootValues = append(r.rootValues[:0], r.values...)
		}
		r.dropIdleRows()
		r.isSolved = !r.wantsCuts(rounds) || !r.addCuts()
		rounds++
	}
	return lp.Optimal
}

// spend counts multiplications as the solver's ticks, and reports whether it may go on.
func (r *Relaxation) spend(multiplications int) bool {
	const perTick = 4
	r.work += multiplications
	return r.store.Spend(multiplications / perTick)
}

// Bound returns a cost that no solution is below. It is proved.
func (r *Relaxation) Bound() int { return r.store.RootMin(r.cost) }

// Support narrows the domains of the model to the values that the root's optimum is a mix of. It
// returns nil until there is such an optimum.
func (r *Relaxation) Support(domains []model.Domain) []model.Domain {
	if r.rootValues == nil {
		return nil
	}
	support := slices.Clone(domains)
	narrow := func(v model.Var, values model.Domain) {
		if values.Len() > 0 {
			support[v] = values
		}
	}
	for _, m := range r.stated.Meanings {
		switch value := r.rootValues[r.numbers[m.Boolean]]; {
		case tolerance < value && value < 1-tolerance:
		case value > 0.5 != m.IsNegated:
			narrow(m.Var, support[m.Var].Intersect(m.Values))
		default:
			narrow(m.Var, support[m.Var].Minus(m.Values))
		}
	}
	for v := range model.Var(len(domains)) {
		if j, ok := r.numbers[v]; ok && j != goal && math.Abs(r.rootValues[j]) < model.MaxValue {
			narrow(v, support[v].Intersect(model.Between(int(math.Floor(r.rootValues[j]+tolerance)), int(math.Ceil(r.rootValues[j]-tolerance)))))
		}
	}
	return support
}
