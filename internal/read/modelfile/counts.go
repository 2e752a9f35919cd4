package modelfile

import (
	"fmt"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/internal/text/english"
	"github.com/clausal-sat/clausal/puzzles"
)

// ClauseCounts says how many clauses each rule became. A comment's place is before the
// rule's first clause, or that of the next rule if it has none, so they are in order. There
// are none unless the problem is Ruled.
func ClauseCounts(problem puzzles.Puzzle, r *encode.Result) []cnf.Comment {
	p, ok := kind.Can[Ruled](problem)
	if !ok {
		return nil
	}
	rules := p.Rules()
	counts, firsts := make([]int, len(rules)), make([]int, len(rules))
	others, current := r.Formula.NumClauses(), -1
	for origin := range r.Origins() {
		i := p.IndexOf(origin.Rule)
		if i < 0 {
			continue
		}
		for ; current < i; current++ {
			firsts[current+1] = origin.First
		}
		counts[i], others = counts[i]+origin.End-origin.First, others-(origin.End-origin.First)
	}
	var comments []cnf.Comment
	if others > 0 {
		comments = append(comments, cnf.Comment{Text: "the values of the variables: " + english.Count(others, "clause")})
	}
	for i, rule := range rules {
		if i > current {
			firsts[i] = r.Formula.NumClauses()
		}
		text := fmt.Sprintf("%s: %s from %s", rule.Name, english.Count(counts[i], "clause"), english.Count(rule.EndRule-rule.FirstRule, "instance"))
		comments = append(comments, cnf.Comment{Before: firsts[i], Text: text})
	}
	return comments
}
