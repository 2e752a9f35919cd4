package model

// An Objective ranks the solutions of a model. A solution in which Expr has no
// value is not ranked, and so is never the best.
type Objective struct {
	// Expr is nil if the model has no objective.
	Expr     Expr
	Maximize bool
}

// Minimize asks for the solution in which e is least. A model has one objective,
// and a later one replaces it. Minimize panics where Require would.
func (m *Model) Minimize(e Expr) {
	e, _ = m.sized(e)
	m.objective = Objective{Expr: e}
}

// Maximize is Minimize for the solution in which e is greatest.
func (m *Model) Maximize(e Expr) {
	m.Minimize(e)
	m.objective.Maximize = true
}

// Objective returns what Minimize or Maximize was given.
func (m *Model) Objective() Objective { return m.objective }

// Beats returns the constraint that the objective is better than the value.
func (o Objective) Beats(value int) Compare {
	if o.Maximize {
		return Gt(o.Expr, Const(value))
	}
	return Lt(o.Expr, Const(value))
}
