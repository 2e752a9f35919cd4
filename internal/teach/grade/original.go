package grade

import (
	"context"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/internal/read/modelfile"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/internal/teach/implication"
	"github.com/clausal-sat/clausal/model"
)

// This file is for a side whose extra variables cannot be removed, as with the sums and
// comparisons of a job shop. If that side is a model they need not be, since package
// implication can negate its rules.

// An original is the model that a side's clauses were made from.
type original struct {
	model *model.Model
	// atomOf has the exercise's atom for each of the model's, counted from 1.
	atomOf map[cnf.Var]cnf.Var
	// cells has the exercise's atoms for each var that the two share.
	cells []cnf.Clause
}

// newOriginal returns nil if only some values of a var are atoms of the exercise.
func newOriginal(m *model.Model, r *reading) *original {
	o := &original{model: m, atomOf: r.atomOf}
	for _, cell := range cellsOf(m) {
		for i, lit := range cell {
			cell[i] = r.atomOf[lit.Var()].Lit()
		}
		if !slices.Contains(cell, 0) {
			o.cells = append(o.cells, cell)
		} else if slices.Max(cell) > 0 {
			return nil
		}
	}
	return o
}

// breakRule looks for a solution that breaks a rule of the original.
func (q *search) breakRule(ctx context.Context, o *original) (cnf.Assignment, cnf.Clause, error) {
	// The question gives each var one value, so that must be known first.
	if values, broken, err := q.refute(ctx, q.oneValueEach(o.cells)); values != nil || err != nil {
		return values, broken, err
	}
	clauses, err := modelOfClauses(ctx, q.allowed.formula)
	if err != nil {
		return nil, nil, err
	}
	question := byAtoms(clauses, o.model, q.Options, func(own cnf.Var) model.Constraint {
		if atom, ok := o.atomOf[own]; ok {
			return model.Var(atom - 1)
		}
		return nil
	})
	found, err := question.RefuteRules(ctx)
	if found == nil {
		return nil, nil, err
	}
	values := make(cnf.Assignment, len(q.atoms)+1)
	for i := range q.atoms {
		values[i+1] = found.Values[i] != 0
	}
	return values, nil, nil
}

// modelOfClauses returns the formula as a model, in which variable v is the Boolean v-1.
func modelOfClauses(ctx context.Context, f *cnf.Formula) (*model.Model, error) {
	const bytesPerClause = 300
	if err := limit.Reserve(ctx, f.NumClauses(), bytesPerClause); err != nil {
		return nil, err
	}
	m := new(model.Model)
	for range f.NumVars() {
		m.NewBool("")
	}
	for _, clause := range f.Clauses() {
		m.Require("", theory.Disjunction(clause))
	}
	return m, nil
}

// byAtoms returns the question for two models that share no variable. It adds those of the
// conclusion to the premises. The meaning of each of its atoms, counted from 1, is a
// constraint of the premises, or nil for an atom that is the conclusion's own.
func byAtoms(premises, conclusion *model.Model, o Options, meaning func(atom cnf.Var) model.Constraint) implication.Question {
	q := implication.Question{Premises: premises, Conclusion: conclusion, Shared: map[model.Var]model.Var{}, Solver: o.Solver}
	for i, a := range modelfile.Atoms(conclusion) {
		c := meaning(cnf.Var(i + 1))
		if c == nil {
			continue
		}
		if same, isVar := c.(model.Var); isVar && conclusion.IsBool(a.Var) {
			q.Shared[a.Var] = same
			continue
		}
		if _, known := q.Shared[a.Var]; !known {
			q.Shared[a.Var] = premises.NewVar("", conclusion.Domains()[a.Var])
		}
		premises.Require("", model.Iff{A: q.Shared[a.Var].Is(a.Value), B: c})
	}
	return q
}
