package flatzinc

import (
	"slices"

	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/model"
)

// These are the global constraints that our MiniZinc library passes through whole.
func init() {
	register("fzn_all_different_int all_different_int", func(t *translator, args []value) model.Constraint {
		return model.AllDifferent{Vars: lists.Map(args[0].items, t.variable)}
	}, intVars)
	register("clausal_circuit", circuit(false), intVars, intPar)
	register("clausal_subcircuit", circuit(true), intVars, intPar)
	register("clausal_inverse", func(t *translator, args []value) model.Constraint {
		return model.Inverse{A: lists.Map(args[0].items, t.variable), FirstA: args[1].n, B: lists.Map(args[2].items, t.variable), FirstB: args[3].n}
	}, intVars, intPar, intVars, intPar)
	register("clausal_table_int", table, intVars, intPars)
	register("clausal_table_bool", table, boolVars, boolPars)
	register("clausal_regular", regular, intVars, intPar, intPar, intPars, intPar, setPar)
	register("fzn_cumulative", cumulative, intVars, intVars, intVars, intVar)
	register("fzn_disjunctive", disjunctive(false), intVars, intVars)
	register("fzn_disjunctive_strict", disjunctive(true), intVars, intVars)
	register("fzn_diffn_nonstrict", rectangles(false), intVars, intVars, intVars, intVars)
	register("fzn_diffn", rectangles(true), intVars, intVars, intVars, intVars)
}

func circuit(partial bool) statement {
	return func(t *translator, args []value) model.Constraint {
		if !partial && len(args[0].items) == 1 {
			return fixed(false) // in MiniZinc's circuit, no node is its own successor
		}
		return model.Circuit{Next: lists.Map(args[0].items, t.variable), First: args[1].n, Partial: partial}
	}
}

func number(x term) int { return x.n }

// A tableKey names an array that is read as rows. A model may put one on many lists of variables.
type tableKey struct {
	first *term
	width int
}

func table(t *translator, args []value) model.Constraint {
	key, entries := tableKey{width: len(args[0].items)}, args[1].items
	if key.width == 0 || len(entries)%key.width != 0 {
		fail(t.current.at, "the %d entries of %s do not make rows of %d", len(entries), t.current.name, key.width)
	}
	if len(entries) > 0 {
		key.first = &entries[0]
	}
	if t.tables[key] == nil {
		t.tables[key] = slices.AppendSeq(make([][]int, 0, len(entries)/key.width), slices.Chunk(lists.Map(entries, number), key.width))
	}
	return model.Table{Vars: lists.Map(args[0].items, t.variable), Rows: t.tables[key]}
}

// regular has states and symbols from 1. The state 0 is the one that never accepts.
func regular(t *translator, args []value) model.Constraint {
	states, symbols, next, start, accepting := args[1].n, args[2].n, lists.Map(args[3].items, number), args[4].n, t.sets[args[5].n]
	if symbols < 1 || len(next)%symbols != 0 || len(next)/symbols != states || start < 1 || start > states ||
		slices.Min(next) < 0 || slices.Max(next) > states {
		fail(t.current.at, "the transitions of %s do not fit %d states and %d symbols", t.current.name, states, symbols)
	}
	vars := lists.Map(args[0].items, t.variable)
	all := model.And(lists.Map(vars, func(v model.Var) model.Constraint { return model.In{Var: v, Values: model.Between(1, symbols)} }))
	return append(all, model.Automaton{Vars: vars, Start: start, Accepts: accepting.Has,
		Step: func(state, _, symbol int) (int, bool) {
			if symbol < 1 || symbol > symbols {
				return 0, false
			}
			state = next[(state-1)*symbols+symbol-1]
			return state, state != 0
		},
	})
}

func (t *translator) intervals(starts, lengths value) []model.Interval {
	t.sameLength(starts, lengths)
	intervals := make([]model.Interval, len(starts.items))
	for i := range intervals {
		intervals[i] = model.Interval{Start: t.expr(starts.items[i]), Length: t.expr(lengths.items[i])}
	}
	return intervals
}

func cumulative(t *translator, args []value) model.Constraint {
	if t.sameLength(args[:3]...); len(args[0].items) == 0 {
		return fixed(true) // whatever the capacity, in MiniZinc
	}
	return model.Cumulative{Tasks: t.intervals(args[0], args[1]), Demands: lists.Map(args[2].items, t.expr), Capacity: t.expr(args[3].term)}
}

func disjunctive(strict bool) statement {
	return func(t *translator, args []value) model.Constraint {
		all := model.And(lists.Map(args[1].items, func(length term) model.Constraint { return t.variable(length).AtLeast(0) }))
		return append(all, model.NoOverlap{X: t.intervals(args[0], args[1]), Strict: strict})
	}
}

func rectangles(strict bool) statement {
	return func(t *translator, args []value) model.Constraint {
		t.sameLength(args[:4]...)
		return model.NoOverlap{X: t.intervals(args[0], args[2]), Y: t.intervals(args[1], args[3]), Strict: strict}
	}
}
