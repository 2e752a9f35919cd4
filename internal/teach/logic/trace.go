package logic

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/sat/cdcl"
	"github.com/clausal-sat/clausal/internal/write/jsonl"
)

// An event is a step of the solver in the user's terms.
type event struct {
	File    string    `json:"file,omitzero"`
	Kind    cdcl.Kind `json:"event"`
	Level   int       `json:"level"`
	Literal string    `json:"literal,omitzero"`
	Clause  []string  `json:"clause,omitzero"`
	// A clause comes from a line, or has a number among those learnt.
	Line   int `json:"line,omitzero"`
	Learnt int `json:"learnt,omitzero"`
}

// Trace is an observer for cdcl that writes each event, as a comment or as JSON. It
// stops the search if it cannot write.
func (r *Report) Trace(e cdcl.Event) bool {
	told := event{File: r.file, Kind: e.Kind, Level: e.Level}
	if e.Lit != 0 {
		told.Literal = r.theory.Explained(e.Lit)
	}
	if given := r.theory.Formula.NumClauses(); e.ID >= given {
		told.Learnt, told.Clause = e.ID-given+1, lists.Map(byVariable(e.Clause), r.theory.Explained)
	} else if e.ID != cdcl.NoClause {
		told.Line, told.Clause = r.theory.StatementOf(e.ID).At.Line, lists.Map(r.theory.Formula.Clause(e.ID), r.theory.Explained)
	}
	if r.asJSON {
		return jsonl.Write(r.out, told) == nil
	}
	_, err := fmt.Fprintf(r.out, "c level %d: %v\n", e.Level, told)
	return err == nil
}

func (e event) String() string {
	origin := fmt.Sprint("line ", e.Line)
	if e.Learnt > 0 {
		origin = fmt.Sprint("learnt ", e.Learnt)
	}
	switch clause := disjunction(e.Clause); {
	case e.Kind == cdcl.Backjump || e.Kind == cdcl.Restart:
		return string(e.Kind)
	case e.Kind == cdcl.Backtrack:
		return "backtrack, and try " + e.Literal
	case e.Kind == cdcl.Learn:
		return fmt.Sprintf("learn %s (%s)", clause, origin)
	case e.Clause == nil:
		return fmt.Sprint(e.Kind, " ", e.Literal)
	case e.Kind == cdcl.Conflict:
		return fmt.Sprintf("conflict in %s (%s)", clause, origin)
	default:
		return fmt.Sprintf("%s %s by %s (%s)", e.Kind, e.Literal, clause, origin)
	}
}

// byVariable returns the clause in the order of its variables, with no literal twice.
func byVariable(clause cnf.Clause) cnf.Clause {
	return slices.Compact(slices.SortedFunc(slices.Values(clause), func(a, b cnf.Lit) int {
		return cmp.Or(cmp.Compare(a.Var(), b.Var()), cmp.Compare(a, b))
	}))
}

func disjunction(literals []string) string {
	return cmp.Or(strings.Join(literals, " | "), "the empty clause")
}
