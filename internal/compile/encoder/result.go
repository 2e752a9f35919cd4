package encoder

import (
	"iter"
	"sort"
	"sync"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/abort"
	"github.com/clausal-sat/clausal/internal/compile/emit"
	"github.com/clausal-sat/clausal/internal/compile/integer"
	"github.com/clausal-sat/clausal/model"
)

// A Result is a formula with its provenance. Package encode describes it.
type Result struct {
	Formula *cnf.Formula
	Map     integer.Map
	Soft    []Soft
	Offset  int

	model *model.Model
	// encoder is nil for a formula that was made elsewhere.
	encoder *Encoder
}

// Adopt returns the Result for a formula that was made elsewhere, given the Booleans of
// the model's variables. It knows what those mean, but not where a clause came from.
func Adopt(m *model.Model, formula *cnf.Formula, variables integer.Map) *Result {
	return &Result{Formula: formula, Map: variables, model: m}
}

// An Origin is the reason for a run of clauses. Package encode describes it.
type Origin struct {
	Name       string
	Rule       int
	Vars       []model.Var
	First, End int
}

func (r *Result) sections() []emit.Section {
	if r.encoder == nil {
		return []emit.Section{{}}
	}
	return r.encoder.w.Sections()
}

func (r *Result) origin(sections []emit.Section, i int) Origin {
	s := sections[i]
	origin := Origin{Rule: -1, First: int(s.FirstClause), End: r.Formula.NumClauses()}
	if i+1 < len(sections) {
		origin.End = int(sections[i+1].FirstClause)
	}
	switch s.Kind {
	case emit.ForRule:
		rule := r.model.Rules()[s.Number]
		origin.Name, origin.Rule, origin.Vars = rule.Name, int(s.Number), rule.Constraint.Scope()
	case emit.ForVariable:
		v := model.Var(s.Number)
		origin.Name, origin.Vars = integer.Name(r.model, v)+" has a value", []model.Var{v}
	case emit.ForObjective:
		origin.Name, origin.Vars = "the objective", r.model.Objective().Expr.Scope()
	case emit.ForNothing:
		origin.Name = "a rule that the file does not name"
	}
	return origin
}

// Origins yields, in the formula's order, each origin that has clauses.
func (r *Result) Origins() iter.Seq[Origin] {
	return func(yield func(Origin) bool) {
		sections := r.sections()
		for i := range sections {
			if origin := r.origin(sections, i); origin.First < origin.End && !yield(origin) {
				return
			}
		}
	}
}

// OriginOf returns the origin of a clause of the formula, counted from 0.
func (r *Result) OriginOf(clause int) Origin {
	sections := r.sections()
	return r.origin(sections, sort.Search(len(sections), func(i int) bool { return int(sections[i].FirstClause) > clause })-1)
}

// Meaning says what a variable of the formula stands for, as in "r9c9=8" or "D+E>=7".
func (r *Result) Meaning(boolean cnf.Var) string {
	if v, value, ok := r.Map.Lookup(boolean); ok {
		return integer.Says(r.model, v, "=", value)
	}
	if r.encoder == nil {
		return "a variable that the file does not name"
	}
	if boolean < 1 || int(boolean) > r.encoder.w.Variables {
		return "a variable that was added to the formula"
	}
	return r.encoder.meaning(boolean)
}

// A description is the same formula once more, with the meanings that were not recorded
// the first time.
type description struct {
	sync.Mutex
	again *Encoder
	err   error
}

func (e *Encoder) meaning(boolean cnf.Var) string {
	if e.options.Describe {
		return e.w.Meaning(boolean.Lit())
	}
	d := &e.described
	d.Lock()
	defer d.Unlock()
	if d.again == nil {
		t := e.task
		t.options.Describe = true
		d.again = t.newEncoder(e.w.Context, nil)
		d.again.views.Budget.Final = true
		d.err = abort.Catch(d.again.encodeModel)
	}
	for d.err == nil && len(d.again.asked) < len(e.asked) {
		_, d.err = d.again.Literal(e.asked[len(d.again.asked)])
	}
	if d.err != nil {
		return "its meaning is not known: " + d.err.Error()
	}
	return d.again.w.Meaning(boolean.Lit())
}
