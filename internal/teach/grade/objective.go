package grade

import (
	"context"
	"slices"
	"strconv"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/language/ground"
	"github.com/clausal-sat/clausal/internal/read/modelfile"
	"github.com/clausal-sat/clausal/internal/teach/implication"
	"github.com/clausal-sat/clausal/model"
)

// compareObjectives is for two models with the same solutions, of which the reference has an objective.
func (p *pair) compareObjectives(ctx context.Context, r *Report) {
	var same bool
	var err error
	if p.file.Problem.HasObjective() {
		same, err = implication.SameObjective(ctx, p.weak, p.strong)
	}
	if err != nil {
		r.Verdict = Undecided
		r.noteOpen("the objectives are the same", err)
	} else if !same {
		r.Verdict = WrongObjective
		r.warn("the rules are equivalent, but the objectives differ: the exercise has %s, and the file has %s", objectiveOf(p.problem), objectiveOf(p.file.Problem))
	}
}

func objectiveOf(p *ground.Problem) string {
	switch m := modelOf(p); {
	case !p.HasObjective():
		return "none"
	case m.Objective().Maximize:
		return strconv.Quote("maximize " + describe(m, m.Objective().Expr))
	default:
		return strconv.Quote("minimize " + describe(m, m.Objective().Expr))
	}
}

// pairByAtoms is pairWith for models that match only as atoms. Its questions hold only
// once the two are known to have the same solutions.
func (g *grading) pairByAtoms() *pair {
	reference, file := modelOf(g.problem), modelOf(g.file.source.Problem)
	fileAtoms, premises := modelfile.Atoms(file), file.Extend()
	weak := byAtoms(premises, reference, g.Options, func(atom cnf.Var) model.Constraint {
		if own := g.file.variableOf[atom]; own != 0 {
			return fileAtoms[own-1].Var.Is(fileAtoms[own-1].Value)
		} else if slices.Contains(g.file.reading.impossible, atom) {
			return model.Or{}
		}
		return premises.NewBool("")
	})
	strong := byAtoms(reference.Extend(), file, g.Options, func(own cnf.Var) model.Constraint {
		if atom, ok := g.file.reading.atomOf[own]; ok {
			return g.atoms[atom-1].means.Var.Is(g.atoms[atom-1].means.Value)
		}
		return nil
	})
	return &pair{Exercise: g.Exercise, file: g.file.source, weak: weak, strong: strong}
}
