package builtin

import (
	"bytes"
	"context"
	"fmt"
	"strings"

	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/language/ground"
	"github.com/clausal-sat/clausal/internal/write"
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

// Spell implements write.Speller.
func (p stated) Spell(out []byte, format string, r write.Result) ([]byte, error) {
	s, solved := r.Solution.(*ground.Solution)
	switch solved = solved && r.Status == write.Solved; {
	case solved && format == write.JSON:
		out = append(out, `,"values":{`...)
		for name, value := range s.Values() {
			out = append(write.AppendValue(append(write.AppendValue(out, name), ':'), value), ',')
		}
		return append(bytes.TrimSuffix(out, []byte(",")), '}'), nil
	case solved && format == write.Line:
		return append(out, s.Line()...), nil
	case solved && format == write.CSV:
		out = append(out, "name,value"...)
		for name, value := range s.Values() {
			out = fmt.Appendf(out, "\n\"%s\",%v", name, value) // a name starts with a letter, and has no quotation mark
		}
		return out, nil
	case r.Status == write.Unsolved && (format == write.Grid || format == write.File):
		if first, _, _ := strings.Cut(strings.TrimSpace(p.HeaderText()), "\n"); !language.IsModelMark(first) {
			out = fmt.Appendln(out, language.ModelMark, language.ModelVersion)
		}
	}
	return write.Plain(out, format, r)
}
