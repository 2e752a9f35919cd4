package conflict

import (
	"context"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/compile/encoder"
	"github.com/clausal-sat/clausal/internal/engine/sat"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/solver"
)

// Clues returns clues of m that cannot all hold, though any fewer of them can. There are
// none if the rules clash with no clue at all.
func Clues(ctx context.Context, s solver.Solver, m *model.Model) ([]model.Clue, error) {
	board, err := Encoded(ctx, s, m)
	if err != nil {
		return nil, err
	}
	return board.Clues(ctx, nil, All(m))
}

// All returns the clues of a model.
func All(m *model.Model) []model.Clue {
	clues := make([]model.Clue, len(m.Clues()))
	for i := range clues {
		clues[i] = model.Clue(i)
	}
	return clues
}

// A Switchboard is a model whose clues can be turned on and off.
type Switchboard struct {
	selectors []cnf.Lit // by clue
	unused    cnf.Lit   // the first variable that no session has
	load      func() solver.Session
}

// Encoded returns a switchboard that asks a SAT solver. As a rule it is one formula, in
// which nothing can be propagated, since any clue may be off. But clues may be what cuts a
// wide variable down to a few values, and arithmetic on all its bits is far harder than on
// those. So with wide variables and few clues, each question is propagated and encoded anew.
func Encoded(ctx context.Context, s solver.Solver, m *model.Model) (*Switchboard, error) {
	if len(m.Clues()) <= few && slices.ContainsFunc(m.Domains(), model.Domain.IsWide) {
		return Judged(m, afresh(s, m)), nil
	}
	encoded, err := encoder.Run(ctx, m, encode.Options{}, encoder.Extras{Selectors: true, OnDemand: sat.IsLazy(s, encode.Options{})})
	if err != nil {
		return nil, err
	}
	load := func() solver.Session {
		session, _ := sat.Load(s, encoded)
		return session
	}
	return &Switchboard{encoded.Selectors, cnf.Lit(encoded.Formula.NumVars() + 1), load}, nil
}

// Clues returns the needed clues and a minimal part of the optional ones that clashes
// with them, in rising order. All of them together must clash.
func (b *Switchboard) Clues(ctx context.Context, needed, optional []model.Clue) ([]model.Clue, error) {
	conflict := append([]model.Clue{}, needed...)
	if len(optional) > 0 || len(needed) == 0 {
		session, selectors := b.session(needed, optional), make([]cnf.Lit, len(optional))
		for i, clue := range optional {
			selectors[i] = b.selectors[clue]
		}
		kept, err := Minimise(ctx, session, selectors)
		if err != nil {
			return nil, err
		}
		for i := 0; len(kept) > 0; i++ { // they are in the same order
			if selectors[i] == kept[0] {
				conflict, kept = append(conflict, optional[i]), kept[1:]
			}
		}
	}
	slices.Sort(conflict)
	return conflict, nil
}

// session turns the needed clues on, and all but those and the optional ones off.
func (b *Switchboard) session(needed, optional []model.Clue) solver.Session {
	session, off := b.load(), slices.Repeat([]bool{true}, len(b.selectors))
	for _, clue := range needed {
		session.Add(b.selectors[clue])
	}
	for _, clue := range slices.Concat(needed, optional) {
		off[clue] = false
	}
	for clue, selector := range b.selectors {
		if off[clue] {
			session.Add(-selector)
		}
	}
	return session
}

// Groups finds a minimal set of groups that clash, and returns a minimal set of their
// clues that do. Each group of the set has some among them.
func (b *Switchboard) Groups(ctx context.Context, groups [][]model.Clue) ([]model.Clue, error) {
	session, selectors := b.load(), make([]cnf.Lit, len(groups))
	for i, group := range groups {
		selectors[i] = b.unused + cnf.Lit(i)
		for _, clue := range group {
			session.Add(-selectors[i], b.selectors[clue])
		}
	}
	kept, err := Minimise(ctx, session, selectors)
	if err != nil {
		return nil, err
	}
	var clues []model.Clue
	for _, selector := range kept {
		clues = append(clues, groups[selector-b.unused]...)
	}
	return b.Clues(ctx, nil, clues)
}
