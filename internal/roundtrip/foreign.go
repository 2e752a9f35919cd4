package roundtrip

import (
	"fmt"
	"strings"

	"github.com/clausal-sat/clausal/internal/header"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/internal/write"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
)

// A foreign puzzle stands in for one of a kind that only the program which wrote its file
// knows. It has the variables of the file's header, and no rules.
type foreign struct {
	kind, text string
	m          *model.Model
}

func newForeign(h *header.Header) *foreign {
	p := &foreign{kind: h.Kind, text: h.Text, m: new(model.Model)}
	for _, v := range h.Variables {
		switch {
		case v.IsHelper:
			p.m.NewHelper(v.Name, v.Values)
		case v.IsBool:
			p.m.NewBool(v.Name)
		default:
			p.m.NewVar(v.Name, v.Values)
		}
	}
	return p
}

func (p *foreign) Kind() string                 { return p.kind }
func (p *foreign) String() string               { return p.text }
func (p *foreign) Model() (*model.Model, error) { return p.m, nil }

func (p *foreign) Solution(values model.Assignment) (puzzles.Solution, error) {
	var solution namedValues
	for i, value := range values {
		if v := model.Var(i); p.m.IsBool(v) {
			solution = append(solution, namedValue{p.m.Name(v), value != 0})
		} else if !p.m.IsHelper(v) {
			solution = append(solution, namedValue{p.m.Name(v), value})
		}
	}
	return solution, nil
}

// Spell implements write.Speller.
func (p *foreign) Spell(out []byte, format string, r write.Result) ([]byte, error) {
	solution, solved := r.Solution.(namedValues)
	if !solved || format != write.JSON {
		return write.Plain(out, format, r)
	}
	out = append(out, `,"values":{`...)
	for i, v := range solution {
		if i > 0 {
			out = append(out, ',')
		}
		out = write.AppendValue(append(write.AppendValue(out, v.name), ':'), v.value)
	}
	return append(out, '}'), nil
}

type namedValue struct {
	name  string
	value any
}

type namedValues []namedValue

func (s namedValues) String() string {
	lines := lists.Map(s, func(v namedValue) string { return fmt.Sprintf("%s = %v", source.OneLine(v.name), v.value) })
	return strings.Join(lines, "\n")
}
