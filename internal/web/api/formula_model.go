package api

import (
	"iter"
	"slices"

	"github.com/clausal-sat/clausal"
	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/engine/sat"
	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/internal/read/modelfile"
	"github.com/clausal-sat/clausal/model"
)

// A modelFormula is the formula of a puzzle or a model.
type modelFormula struct {
	*clausal.Compiled
	// views has the literals that say "v is value" or "v is at least value", for
	// the variables that have no run of Booleans.
	views map[cnf.Lit]viewLiteral
}

type viewLiteral struct {
	v       model.Var
	value   int
	atLeast bool
}

func formulaOf(c *clausal.Compiled) modelFormula {
	f := modelFormula{c, map[cnf.Lit]viewLiteral{}}
	for v, block := range c.Map {
		if block.First != 0 || block.Code == nil || block.Code.View == encode.BinaryView || c.Model.IsHelper(model.Var(v)) {
			continue
		}
		values, isOrder := slices.Collect(block.Values.Values()), block.Code.View == encode.OrderView
		values = values[len(values)-len(block.Code.Lits):] // the order view has no literal for the least
		for i, lit := range block.Code.Lits {
			f.views[lit] = viewLiteral{model.Var(v), values[i], isOrder}
		}
	}
	return f
}

func (f modelFormula) cnf() *cnf.Formula { return f.Formula }

func (f modelFormula) explain(v cnf.Var) string { return f.Meaning(v) }

func (f modelFormula) meaning(lit cnf.Lit) (meaning, bool) {
	if v, value, ok := f.Map.Lookup(lit.Var()); ok && f.Model.IsBool(v) {
		return atomMeaning(lit, v, f.Model.Name(v)), true
	} else if ok {
		return viewLiteral{v: v, value: value}.meaning(f, lit > 0), true
	}
	for _, stated := range []cnf.Lit{lit, -lit} {
		if view, ok := f.views[stated]; ok {
			return view.meaning(f, stated == lit), true
		}
	}
	return meaning{}, false
}

// meaning returns what the literal says if it holds, or else what its negation says.
func (l viewLiteral) meaning(f modelFormula, holds bool) meaning {
	says, sign := meaning{Variable: &l.v}, ""
	switch {
	case l.atLeast && holds:
		says.AtLeast, sign = &l.value, "≥"
	case l.atLeast:
		l.value--
		says.AtMost, sign = &l.value, "≤"
	case holds:
		says.Is, sign = &l.value, "="
	default:
		says.IsNot, sign = &l.value, "≠"
	}
	says.Text = f.Model.Name(l.v) + sign + meta.ValueName(f.Model, l.v, l.value)
	return says
}

func (f modelFormula) origin(clause int) (string, []model.Var) {
	origin := f.OriginOf(clause)
	if origin.Rule >= 0 || len(origin.Vars) != 1 {
		return origin.Name, origin.Vars
	}
	// A variable's own clauses have one origin, but only one of them says that it has a value.
	block, literals := f.Map[origin.Vars[0]], f.Formula.Clause(clause)
	if block.Code == nil && (len(literals) != block.Values.Len() || slices.ContainsFunc(literals, func(lit cnf.Lit) bool { return lit < 0 })) {
		return f.Model.Name(origin.Vars[0]) + " has at most one value", origin.Vars
	}
	return origin.Name, origin.Vars
}

func (f modelFormula) runs() iter.Seq[run] {
	stated, isStated := kind.Can[modelfile.Ruled](f.Puzzle)
	return func(yield func(run) bool) {
		if isStated { // so that a rule is listed in its place, and even with no clause
			for _, rule := range stated.Rules() {
				if !yield(run{rule: rule.Name}) {
					return
				}
			}
		}
		for origin := range f.Origins() {
			name := origin.Name
			if origin.Rule < 0 {
				name = "the variables' own clauses"
			} else if clues := f.Model.Rules()[origin.Rule].Clues; isStated && len(clues) > 0 {
				name = stated.RuleAt(clues[0]).Name
			}
			if !yield(run{name, origin.First, origin.End}) {
				return
			}
		}
	}
}

func (f modelFormula) candidates() [][]int {
	return listDomains(lists.Map(f.Map, func(b encode.Block) model.Domain { return b.Values }))
}

func (f modelFormula) solution(assignment cnf.Assignment) (model.Assignment, error) {
	return sat.Decode(f.Model, f.Map, assignment)
}

func (f modelFormula) note() string {
	const advice = " The compact encoding states only what propagation leaves open. Choose another encoding to see every rule."
	switch {
	case f.Model.Objective().Expr != nil:
		return "The formula states the rules alone. Any solution satisfies it, and not only the best."
	case sat.Settled(f.Result, f.Options.Encoding) == "":
		return ""
	case f.Formula.NumClauses() == 0:
		return "The formula is empty, because propagation alone has solved the puzzle." + advice
	}
	return "The formula is only a contradiction, because propagation alone has shown that there is no solution." + advice
}
