package builtin

import (
	"slices"

	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/internal/read/flatzinc"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/internal/write"
)

func init() {
	kind.Register(kind.Kind[*flatzinc.Problem]{
		Name: flatzinc.Name, Parse: flatzinc.Parse,
		Abilities: func(*flatzinc.Problem) any { return flatModel{} },
	})
}

// A flatModel has the abilities of a FlatZinc file.
type flatModel struct{}

// Spell implements write.Speller. The default format is FlatZinc's own.
func (flatModel) Spell(out []byte, format string, r write.Result) ([]byte, error) {
	solution, solved := r.Solution.(flatzinc.Solution)
	switch {
	case r.Status == write.Unsatisfiable && format == write.Grid:
		return append(out, flatzinc.Unsatisfiable...), nil
	case !solved || r.Status != write.Solved:
	case format == write.Grid && r.Optimal:
		return append(out, solution.Block()+"\n"+flatzinc.Complete...), nil
	case format == write.Grid:
		return append(out, solution.Block()...), nil
	case format == write.Line:
		return append(out, source.OneLine(solution.String())...), nil
	case format == write.JSON:
		values := map[string]any{}
		for _, field := range solution {
			values[field.Name] = nested(field.Axes, field.Entries)
		}
		return write.AppendField(out, "values", values), nil
	}
	return write.Plain(out, format, r)
}

// nested arranges entries for JSON, in a list for each dimension. A set lists its members.
func nested(axes [][2]int, entries []any) any {
	if len(axes) == 0 {
		if set, ok := entries[0].(flatzinc.Set); ok {
			return slices.AppendSeq([]int{}, set.Values())
		}
		return entries[0]
	}
	list := []any{}
	if len(entries) > 0 {
		for part := range slices.Chunk(entries, len(entries)/(axes[0][1]-axes[0][0]+1)) {
			list = append(list, nested(axes[1:], part))
		}
	}
	return list
}
