package api

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/model"
)

const (
	// maxPage is the most clauses in one answer, and the most rules.
	maxPage = 1000
	// maxScope is the most variables that are listed with a clause. One rule
	// may have thousands, and thousands of clauses that would each repeat them.
	maxScope = 256
)

type clausesRequest struct {
	compileRequest
	// Variable, if set, keeps only the clauses that mention it.
	Variable *model.Var `json:"variable"`
	// Rule, if set, keeps only the clauses of that one of the answer's Rules.
	Rule   *int `json:"rule"`
	Offset int  `json:"offset"`
	Limit  int  `json:"limit"`
}

type clausesAnswer struct {
	Sizes struct {
		Variables int `json:"variables"`
		Clauses   int `json:"clauses"`
		Literals  int `json:"literals"`
	} `json:"sizes"`
	Note     string   `json:"note,omitempty"`
	Rules    []rule   `json:"rules"`
	Matches  int      `json:"matches"`
	Clauses  []clause `json:"clauses"`
	Meanings meanings `json:"meanings"`
}

type rule struct {
	Name    string `json:"name"`
	Clauses int    `json:"clauses"`
	runs    []run
}

type clause struct {
	Number   int       `json:"number"`
	Literals []cnf.Lit `json:"literals"`
	Rule     string    `json:"rule"`
	// Variables are those of the rule.
	Variables []model.Var `json:"variables"`
	// From has the numbers of the clauses that a learnt one was resolved from.
	From []int `json:"from,omitempty"`
}

func serveClauses(ctx context.Context, r clausesRequest) (clausesAnswer, error) {
	f, _, err := r.compile(ctx, perListedClause)
	if err != nil {
		return clausesAnswer{}, err
	}
	answer := clausesAnswer{Note: f.note(), Rules: rulesOf(f), Clauses: []clause{}, Meanings: meanings{}}
	answer.Sizes.Variables, answer.Sizes.Clauses = f.cnf().NumVars(), f.cnf().NumClauses()
	for _, literals := range f.cnf().Clauses() {
		answer.Sizes.Literals += len(literals)
	}

	runs := []run{{end: f.cnf().NumClauses()}}
	if r.Rule != nil {
		if *r.Rule < 0 || *r.Rule >= len(answer.Rules) {
			return answer, fmt.Errorf("there is no rule %d", *r.Rule)
		}
		runs = answer.Rules[*r.Rule].runs
	}
	wanted, limit := r.filter(f), min(cmp.Or(r.Limit, maxPage), maxPage)
	for _, run := range runs {
		for i := run.first; i < run.end; i++ {
			if !wanted(i) {
				continue
			}
			if answer.Matches++; answer.Matches > r.Offset && len(answer.Clauses) < limit {
				answer.Clauses = append(answer.Clauses, answer.Meanings.addClause(f, i))
			}
		}
	}
	return answer, nil
}

// filter returns the test of whether a clause is about the request's variable, if it has one.
func (r clausesRequest) filter(f formula) func(clause int) bool {
	if r.Variable == nil {
		return func(int) bool { return true }
	}
	about := make([]bool, f.cnf().NumVars()+1)
	for boolean := 1; boolean < len(about); boolean++ {
		says, ok := f.meaning(cnf.Lit(boolean))
		about[boolean] = ok && *says.Variable == *r.Variable
	}
	if !slices.Contains(about, true) { // as for an integer in bits, so its rules stand in
		return func(clause int) bool {
			_, scope := f.origin(clause)
			return slices.Contains(scope, *r.Variable)
		}
	}
	return func(clause int) bool {
		return slices.ContainsFunc(f.cnf().Clause(clause), func(lit cnf.Lit) bool { return about[lit.Var()] })
	}
}

// rulesOf gathers the runs of each rule. The last rule takes all for which there is no room.
func rulesOf(f formula) []rule {
	rules, indices := []rule{}, map[string]int{}
	for run := range f.runs() {
		if _, known := indices[run.rule]; !known && len(rules) >= maxPage-1 {
			run.rule = "all further rules"
		}
		i, known := indices[run.rule]
		if !known {
			i, indices[run.rule] = len(rules), len(rules)
			rules = append(rules, rule{Name: run.rule})
		}
		rules[i].Clauses += run.end - run.first
		rules[i].runs = append(rules[i].runs, run)
	}
	return rules
}

// meanings says what the literals of an answer say in the problem's terms.
type meanings map[cnf.Lit]meaning

// addClause describes clause i, and adds the meanings of its literals.
func (ms meanings) addClause(f formula, i int) clause {
	literals := f.cnf().Clause(i)
	ms.add(f, literals...)
	name, scope := f.origin(i)
	return clause{Number: i + 1, Literals: orEmpty(literals), Rule: name, Variables: orEmpty(slices.Clone(scope[:min(len(scope), maxScope)]))}
}

func (ms meanings) add(f formula, literals ...cnf.Lit) {
	for _, lit := range literals {
		if _, known := ms[lit]; known {
			continue
		}
		says, ok := f.meaning(lit)
		if !ok {
			says = extraMeaning(lit, f.explain(lit.Var()))
		}
		ms[lit] = says
	}
}
