package generate

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/internal/engine/kernel"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// This file asks the engines. No answer depends on the order in which an engine
// finds solutions.

// patience returns how many conflicts a test may take, or 0 for any number. A
// test that runs out keeps the given, so the puzzle stays unique. On large
// boards the last few givens would take minutes, for the solver too.
func (d *draft) patience() int {
	switch cells := len(d.cells); {
	case d.Minimal:
		return 0
	case cells <= 81:
		return 1024
	case cells <= 256:
		return 64
	default:
		return 16
	}
}

// solutions returns up to limit solutions of a model, and whether the search
// ended in time. It begins with little patience, which tells how much work the
// question took.
func (d *draft) solutions(ctx context.Context, m *model.Model, limit int) (found []grid, ended bool) {
	for conflicts := 16; d.err == nil; conflicts *= 4 {
		d.work += conflicts
		e := cmp.Or(d.Engine, choose.InProcess(choose.Effort{MaxConflicts: conflicts}))
		all, err := collect(ctx, e, engine.Query{Model: m, Limit: limit})
		d.work += len(all)
		if !errors.Is(err, choose.ErrGaveUp) {
			d.fail(err)
			for _, values := range all {
				found = append(found, d.gridOf(values))
			}
			return found, err == nil
		}
		if patience := d.patience(); patience > 0 && conflicts >= patience {
			break
		}
	}
	return nil, false
}

func collect(ctx context.Context, e engine.Engine, q engine.Query) (found []model.Assignment, err error) {
	if found, err = engine.Collect(ctx, e, q); err != nil {
		return found, &EngineError{err}
	}
	return found, nil
}

// domains returns the model's domains, narrowed to the givens.
func (d *draft) domains(givens grid) []model.Domain {
	domains := slices.Clone(d.model.Domains())
	for cell, value := range givens {
		if value != sudoku.Blank {
			domains[cell] = model.Of(int(value))
		}
	}
	return domains
}

// forced reports whether the givens leave the cells no values but those of the
// solution. A puzzle that was unique with those cells given is then unique still.
func (d *draft) forced(ctx context.Context, givens grid, cells []int) bool {
	if d.kernel != nil {
		d.work++
		count, err := d.kernel.Count(ctx, (*kernel.Grid)(givens), 2)
		d.fail(err)
		return count == 1 && d.err == nil
	}
	domains := d.domains(givens)
	for _, cell := range cells {
		own := model.Of(int(d.solution[cell]))
		if domains[cell] = domains[cell].Minus(own); domains[cell].Len() > 0 {
			if others, ended := d.solutions(ctx, d.model.Narrow(domains), 1); !ended || len(others) > 0 {
				return false
			}
		}
		domains[cell] = own
	}
	return true
}

// allSolutions returns every solution, or nil if there are too many or they are
// too hard to find.
func (d *draft) allSolutions(ctx context.Context, givens grid, most int) []grid {
	var all []grid
	if d.kernel == nil {
		all, _ = d.solutions(ctx, d.model.Narrow(d.domains(givens)), most+1)
	} else {
		for solution, err := range d.kernel.Solutions(ctx, (*kernel.Grid)(givens)) {
			d.fail(err)
			if all = append(all, solution[:]); len(all) > most {
				break
			}
		}
		d.work += 1 + len(all)/8
	}
	if len(all) > most || d.err != nil {
		return nil
	}
	return all
}
