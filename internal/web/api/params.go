package api

import (
	"context"
	"fmt"

	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/language/ground"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/read/modelfile"
)

// A param is a parameter of a model, with its value as text.
type param struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// paramsOf lists a model's parameters. If it could not be ground, perhaps for want
// of one, they come from its syntax, with no values.
func paramsOf(ctx context.Context, p problem, text string) (params []param) {
	if stated, ok := kind.Can[modelfile.Parametric](p.Puzzle); ok {
		return lists.Map(stated.Params(), func(p ground.Param) param { return param{p.Name, fmt.Sprintf("%.200s", p.Value)} })
	}
	source, err := language.NewSource("", text)
	if p.Err == nil || err != nil {
		return nil
	}
	statements, _ := language.ParseModel(ctx, source) // a text with a fault in its syntax has none to offer
	for _, s := range statements {
		if s.Keyword == language.Param {
			params = append(params, param{Name: s.Name.Text})
		}
	}
	return params
}
