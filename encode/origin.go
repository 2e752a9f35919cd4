package encode

import (
	"iter"
	"math"
	"slices"
	"sort"
	"strconv"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/model"
)

// An Origin is the reason for a run of clauses: a rule of the model, or the
// fact that a variable has one value.
type Origin struct {
	Name string
	// Rule is an index into the model's Rules, or -1 for the clauses of a variable or
	// of the objective.
	Rule int
	// Vars are the variables that the rule is about.
	Vars []model.Var
	// The clauses are those from First up to, and not including, End.
	First, End int
}

const (
	noRule                  = -1
	objectiveRule           = -2
	unknownRule             = -3
	noVar         model.Var = -1
)

// A section is an Origin in the few bytes that solving can afford.
type section struct {
	rule        int32
	variable    model.Var
	firstClause int32
	firstVar    cnf.Var
}

// Adopt returns the Result for a formula that was made elsewhere, given the Booleans of
// the model's variables. It knows what those mean, but not where a clause came from.
func Adopt(m *model.Model, formula *cnf.Formula, variables Map) *Result {
	return &Result{Formula: formula, Map: variables, model: m, sections: []section{{unknownRule, noVar, 0, math.MaxInt32}}}
}

// begin attributes the clauses and auxiliary variables that follow.
func (e *encoder) begin(rule int, v model.Var) {
	next := section{int32(rule), v, int32(e.Formula.NumClauses()), cnf.Var(e.Formula.NumVars() + 1)}
	e.current = next
	if e.dry {
		return
	}
	if last := len(e.sections) - 1; last >= 0 && e.sections[last].firstClause == next.firstClause && e.sections[last].firstVar == next.firstVar {
		e.sections = e.sections[:last] // it stayed empty
	}
	if last := len(e.sections) - 1; last < 0 || e.sections[last].rule != next.rule || e.sections[last].variable != v {
		e.sections = append(e.sections, next)
	}
}

// within runs encode for clauses of another origin, which have no condition.
func (e *encoder) within(rule int, v model.Var, encode func()) {
	outer := e.current
	e.begin(rule, v)
	e.under(nil, encode)
	e.begin(int(outer.rule), outer.variable)
}

func (r *Result) origin(i int) Origin {
	s := r.sections[i]
	origin := Origin{Name: r.nameOf(s), Rule: max(int(s.rule), noRule), First: int(s.firstClause), End: r.Formula.NumClauses()}
	if i+1 < len(r.sections) {
		origin.End = int(r.sections[i+1].firstClause)
	}
	switch s.rule {
	case objectiveRule:
		origin.Vars = r.model.Objective().Expr.Scope()
	case unknownRule:
	case noRule:
		origin.Vars = []model.Var{s.variable}
	default:
		origin.Vars = r.model.Rules()[s.rule].Constraint.Scope()
	}
	return origin
}

func (r *Result) nameOf(s section) string {
	switch s.rule {
	case objectiveRule:
		return "the objective"
	case unknownRule:
		return "a rule that the file does not name"
	case noRule:
		return r.model.Name(s.variable) + " has a value"
	}
	return r.model.Rules()[s.rule].Name
}

// Origins yields, in the formula's order, each origin that has clauses.
func (r *Result) Origins() iter.Seq[Origin] {
	return func(yield func(Origin) bool) {
		for i := range r.sections {
			if origin := r.origin(i); origin.First < origin.End && !yield(origin) {
				return
			}
		}
	}
}

// OriginOf returns the origin of a clause of the formula, counted from 0.
func (r *Result) OriginOf(clause int) Origin {
	return r.origin(sort.Search(len(r.sections), func(i int) bool { return int(r.sections[i].firstClause) > clause }) - 1)
}

// Meaning says what a variable of the formula stands for, as in "r9c9=8".
func (r *Result) Meaning(boolean cnf.Var) string {
	if v, value, ok := r.Map.Lookup(boolean); ok && r.model.IsBool(v) {
		return r.model.Name(v)
	} else if ok {
		return r.model.Name(v) + "=" + strconv.Itoa(value)
	}
	if meaning, ok := r.meanings[boolean]; ok {
		return meaning
	}
	if clue := slices.Index(r.Selectors, boolean.Lit()); clue >= 0 {
		return "the clue " + r.model.Clues()[clue] + " counts"
	}
	i := sort.Search(len(r.sections), func(i int) bool { return r.sections[i].firstVar > boolean }) - 1
	if i < 0 {
		return "auxiliary " + strconv.Itoa(int(boolean))
	}
	return "auxiliary " + strconv.Itoa(int(boolean-r.sections[i].firstVar)+1) + " of " + r.nameOf(r.sections[i])
}
