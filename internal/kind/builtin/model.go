package builtin

import (
	"context"

	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/internal/language/ground"
)

func init() {
	kind.Register(kind.Kind[*ground.Problem]{
		Name: ground.Kind,
		Parse: func(ctx context.Context, text string) (*ground.Problem, error) {
			return ground.Load(ctx, "", text, ground.Options{Stored: true})
		},
		Abilities: func(p *ground.Problem) any { return stated{p} },
	})
}

// A stated is a model of the language, with its abilities.
type stated struct{ *ground.Problem }

// Declarations implements grade.Declared.
func (p stated) Declarations() *ground.Problem { return p.Problem }
