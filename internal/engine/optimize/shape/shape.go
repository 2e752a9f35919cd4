// Package shape tells the variables that a search decides from those that follow from them.
// A flattened model has ten of the second kind for each of the first, and a search that
// changes a solution must not hold them fixed.
package shape

import (
	"cmp"
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/bounds"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/model"
)

// A Shape is a model with an objective, as a search that changes solutions sees it.
type Shape struct {
	Model *model.Model
	// Domains are those that presolve has left.
	Domains []model.Domain
	// Goal equals the objective.
	Goal model.Var
	// Definitions has an entry for each variable.
	Definitions []Definition
	// Order has the defined variables, each after those that its Value reads.
	Order []model.Var
	// Families are the arrays of the model that are mostly decisions, the largest first.
	Families []Family
}

// A Definition says that a rule makes a variable equal to a Value. That is nil if none does.
type Definition struct {
	Rule  int
	Value model.Expr
}

// A Family is an array of variables, with the last index running fastest. The goal stands
// in for an entry that is a constant.
type Family struct {
	Vars []model.Var
	// Lengths has one for each axis.
	Lengths []int
}

// Of returns the shape of a model whose objective equals the goal.
func Of(m *model.Model, domains []model.Domain, goal model.Var) *Shape {
	s := &Shape{Model: m, Domains: domains, Goal: goal, Definitions: make([]Definition, m.NumVars())}
	// An equation of sums could define any of its terms, so it takes what the others leave.
	for _, find := range []func(model.Constraint) (model.Var, model.Expr){s.byFunction, s.bySum} {
		for i, rule := range m.Rules() {
			if v, value := find(rule.Constraint); value != nil && !rule.Implied {
				s.Definitions[v] = Definition{i, value}
			}
		}
	}
	s.sort()
	s.findFamilies()
	return s
}

// IsDecision reports whether v is neither fixed nor defined.
func (s *Shape) IsDecision(v model.Var) bool {
	return s.Definitions[v].Value == nil && s.Domains[v].Len() > 1
}

// Decisions returns all of them, as one family.
func (s *Shape) Decisions() (f Family) {
	for v := range model.Var(len(s.Domains)) {
		if s.IsDecision(v) {
			f.Vars = append(f.Vars, v)
		}
	}
	f.Lengths = []int{len(f.Vars)}
	return f
}

func (s *Shape) byFunction(constraint model.Constraint) (model.Var, model.Expr) {
	switch c := constraint.(type) {
	case model.Iff:
		for _, sides := range [][2]model.Constraint{{c.A, c.B}, {c.B, c.A}} {
			if v, ok := sides[0].(model.Var); ok && s.IsDecision(v) && s.Domains[v] == model.Range(0, 1) {
				return v, model.Truth{Of: sides[1]}
			}
		}
	case model.Compare:
		for _, sides := range [][2]model.Expr{{c.B, c.A}, {c.A, c.B}} {
			if v, ok := sides[0].(model.Var); ok && c.Op == model.Equal && s.IsDecision(v) {
				return v, sides[1]
			}
		}
	}
	return 0, nil
}

// bySum takes an equation to define the goal, or else the latest of its widest terms. Its
// coefficient must be 1 or -1.
func (s *Shape) bySum(constraint model.Constraint) (model.Var, model.Expr) {
	c, ok := constraint.(model.Linear)
	if !ok || c.Op != model.Equal {
		return 0, nil
	}
	var total model.Term
	widest := min(len(c.Terms)-1, 2) // a Boolean can only be another's name
	for _, t := range c.Terms {
		span := bounds.Of(bounds.Domains(s.Domains), t)
		width := span.High - span.Low
		if t.Var == s.Goal {
			width = 2 * model.MaxValue
		}
		if s.IsDecision(t.Var) && (width > widest || width == widest && t.Var >= total.Var) {
			total, widest = t, width
		}
	}
	if total.Coefficient != 1 && total.Coefficient != -1 {
		return 0, nil
	}
	return total.Var, SolvedFor(c, total.Var)
}

// SolvedFor returns what v equals by an equation in which its coefficient is 1 or -1.
func SolvedFor(c model.Linear, v model.Var) model.Sum {
	sign := c.Terms[slices.IndexFunc(c.Terms, func(t model.Term) bool { return t.Var == v })].Coefficient
	sum := model.Sum{model.Const(sign * c.Total)}
	for _, other := range c.Terms {
		if other.Var != v {
			sum = append(sum, other.Var.Times(-sign*other.Coefficient))
		}
	}
	return sum
}

// sort fills Order. A variable whose definition leads back to it becomes a decision.
func (s *Shape) sort() {
	const open, done = 1, 2
	state := make([]uint8, len(s.Definitions))
	var visit func(model.Var)
	visit = func(v model.Var) {
		switch value := s.Definitions[v].Value; {
		case value == nil || state[v] == done:
		case state[v] == open:
			s.Definitions[v] = Definition{}
		default:
			state[v] = open
			for _, input := range value.Scope() {
				visit(input)
			}
			if state[v] = done; s.Definitions[v].Value != nil {
				s.Order = append(s.Order, v)
			}
		}
	}
	for v := range model.Var(len(state)) {
		visit(v)
	}
}

func (s *Shape) findFamilies() {
	const fewest, most = 4, 3 // decisions in a family, and families
	arrays, taken := meta.Of(s.Model).Arrays, make([]bool, len(s.Domains))
	if search := meta.Of(s.Model).Search; search != nil {
		for _, step := range search.Steps {
			arrays = append(slices.Clip(arrays), meta.Array{Lengths: []int{len(step.Vars)}, Vars: step.Vars})
		}
	}
	for _, array := range arrays {
		f, decisions, defined := Family{Lengths: array.Lengths}, 0, 0
		for _, entry := range array.Vars {
			v := model.Var(entry)
			if v < 0 {
				f.Vars = append(f.Vars, s.Goal)
			} else if f.Vars = append(f.Vars, v); s.IsDecision(v) && !taken[v] {
				decisions++
			} else if s.Domains[v].Len() > 1 {
				defined++
			}
		}
		if decisions >= max(fewest, defined) {
			s.Families = append(s.Families, f)
			for _, v := range f.Vars {
				taken[v] = true
			}
		}
	}
	slices.SortStableFunc(s.Families, func(a, b Family) int { return cmp.Compare(len(b.Vars), len(a.Vars)) })
	s.Families = s.Families[:min(len(s.Families), most)]
}

// WithOperands returns a function, such as a product, of other operands.
func WithOperands(function model.Expr, other func(model.Expr) model.Expr) model.Expr {
	switch e := function.(type) {
	case model.Product:
		return model.Product{A: other(e.A), B: other(e.B)}
	case model.Quotient:
		return model.Quotient{A: other(e.A), B: other(e.B), Truncate: e.Truncate}
	case model.Remainder:
		return model.Remainder{A: other(e.A), B: other(e.B), Truncate: e.Truncate}
	case model.Min:
		return model.Min(lists.Map(e, other))
	case model.Max:
		return model.Max(lists.Map(e, other))
	case model.Abs:
		return model.Abs{Of: other(e.Of)}
	case model.Element:
		return model.Element{Of: lists.Map(e.Of, other), Index: other(e.Index), First: e.First}
	}
	panic("shape: a function of an unknown kind")
}
