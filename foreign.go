package clausal

import (
	"fmt"
	"strings"

	"github.com/clausal-sat/clausal/encode"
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
	variables  encode.Map
}

func newForeign(h *header) *foreign {
	p := &foreign{kind: h.kind, text: h.puzzle.String(), m: new(model.Model)}
	for _, line := range h.variables {
		switch {
		case line.isHelper:
			p.m.NewHelper(line.name, line.block.Values)
		case line.block.First != 0 && line.block.Code != nil:
			p.m.NewBool(line.name)
		default:
			p.m.NewVar(line.name, line.block.Values)
		}
		p.variables = append(p.variables, line.block)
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
	lines := make([]string, len(s))
	for i, v := range s {
		lines[i] = fmt.Sprintf("%s = %v", source.OneLine(v.name), v.value)
	}
	return strings.Join(lines, "\n")
}
