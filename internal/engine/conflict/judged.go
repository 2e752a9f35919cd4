package conflict

import (
	"context"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/solver"
)

// A Judge reports whether a model has no solution without some of its clues, as far as
// it can tell.
type Judge func(ctx context.Context, without []model.Clue) (clashes bool, err error)

// Judged returns a switchboard that needs no formula. For each question it tells the
// judge which clues are off.
func Judged(m *model.Model, judge Judge) *Switchboard {
	b := &Switchboard{selectors: make([]cnf.Lit, len(m.Clues())), unused: cnf.Lit(len(m.Clues()) + 1)}
	for clue := range b.selectors {
		b.selectors[clue] = cnf.Lit(clue + 1)
	}
	b.load = func() solver.Session { return &judgedSession{model: m, judge: judge, implies: map[cnf.Lit][]cnf.Lit{}} }
	return b
}

// A judgedSession takes two kinds of clause: a selector alone, and one that says that the
// selector of a group turns on that of a clue.
type judgedSession struct {
	model   *model.Model
	judge   Judge
	units   []cnf.Lit
	implies map[cnf.Lit][]cnf.Lit
}

func (s *judgedSession) Add(clause ...cnf.Lit) {
	if len(clause) == 1 {
		s.units = append(s.units, clause[0])
	} else {
		s.implies[-clause[0]] = append(s.implies[-clause[0]], clause[1])
	}
}

func (s *judgedSession) Solve(ctx context.Context, assumptions ...cnf.Lit) (solver.Result, error) {
	on := map[cnf.Lit]bool{}
	for _, selector := range slices.Concat(s.units, assumptions) {
		on[selector] = true
		for _, member := range s.implies[selector] {
			on[member] = true
		}
	}
	off := slices.DeleteFunc(All(s.model), func(clue model.Clue) bool { return on[cnf.Lit(clue+1)] })
	if clashes, err := s.judge(ctx, off); err != nil {
		return solver.Result{}, err
	} else if clashes {
		return solver.Result{Answer: cnf.Answer{Verdict: cnf.Unsatisfiable}, Core: assumptions}, nil
	}
	return solver.Result{Answer: cnf.Answer{Verdict: cnf.Satisfiable}}, nil
}
