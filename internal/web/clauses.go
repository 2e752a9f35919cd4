package web

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal"
	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/model"
)

// maxPage is the most clauses in one answer.
const maxPage = 1000

type clausesRequest struct {
	compileRequest
	// Variable, if set, keeps only the clauses that mention it.
	Variable *model.Var `json:"variable"`
	Offset   int        `json:"offset"`
	Limit    int        `json:"limit"`
}

type clausesAnswer struct {
	Sizes struct {
		Variables int `json:"variables"`
		Clauses   int `json:"clauses"`
		Literals  int `json:"literals"`
	} `json:"sizes"`
	Matches  int      `json:"matches"`
	Clauses  []clause `json:"clauses"`
	Meanings meanings `json:"meanings"`
}

type clause struct {
	Number   int       `json:"number"`
	Literals []cnf.Lit `json:"literals"`
	Rule     string    `json:"rule"`
	// Variables are those of the rule.
	Variables []model.Var `json:"variables"`
}

// meanings says what the literals of an answer say in the puzzle's terms.
type meanings map[cnf.Lit]meaning

// A meaning has only its Text if the literal is an auxiliary one.
type meaning struct {
	Text     string     `json:"text"`
	Variable *model.Var `json:"variable,omitempty"`
	Is       *int       `json:"is,omitempty"`
	IsNot    *int       `json:"isNot,omitempty"`
}

func serveClauses(ctx context.Context, r clausesRequest) (clausesAnswer, error) {
	answer := clausesAnswer{Clauses: []clause{}, Meanings: meanings{}}
	c, err := r.compile(ctx)
	if err != nil {
		return answer, err
	}
	wanted := func(lit cnf.Lit) bool {
		v, _, ok := c.Map.Lookup(lit.Var())
		return ok && v == *r.Variable
	}
	limit := min(cmp.Or(r.Limit, maxPage), maxPage)
	answer.Sizes.Variables, answer.Sizes.Clauses = c.Formula.NumVars(), c.Formula.NumClauses()
	for i, literals := range c.Formula.Clauses() {
		answer.Sizes.Literals += len(literals)
		if r.Variable != nil && !slices.ContainsFunc(literals, wanted) {
			continue
		}
		if answer.Matches++; answer.Matches > r.Offset && len(answer.Clauses) < limit {
			answer.Clauses = append(answer.Clauses, answer.Meanings.addClause(c, i))
		}
	}
	return answer, nil
}

// addClause describes clause i, and adds the meanings of its literals.
func (ms meanings) addClause(c *clausal.Compiled, i int) clause {
	literals, origin := c.Formula.Clause(i), c.OriginOf(i)
	for _, lit := range literals {
		ms.add(c, lit)
	}
	return clause{i + 1, orEmpty(literals), origin.Name, orEmpty(origin.Vars)}
}

func (ms meanings) add(c *clausal.Compiled, lit cnf.Lit) {
	text := c.Meaning(lit.Var())
	switch v, value, ok := c.Map.Lookup(lit.Var()); {
	case ok && lit > 0:
		ms[lit] = meaning{Text: text, Variable: &v, Is: &value}
	case ok:
		ms[lit] = meaning{Text: strings.Replace(text, "=", "≠", 1), Variable: &v, IsNot: &value}
	case lit > 0:
		ms[lit] = meaning{Text: "(" + text + ")"}
	default:
		ms[lit] = meaning{Text: "¬(" + text + ")"}
	}
}
