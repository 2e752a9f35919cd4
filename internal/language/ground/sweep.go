package ground

import (
	"context"
	"errors"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/abort"
	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/model"
)

// maxSweep bounds the models of one sweep.
const maxSweep = 100_000

// Sweep is Load where Params may give a range or a list to a param that is one number.
// It yields a model for each value, or for each combination if there are several such.
func Sweep(ctx context.Context, name, text string, o Options) iter.Seq2[*Problem, error] {
	return func(yield func(*Problem, error) bool) {
		s, err := o.parse(ctx, name, text)
		points := []point{{params: o.Params}}
		if err == nil {
			err = abort.Catch(func() { points = s.sweep(ctx, o.Params) })
		}
		if err != nil {
			yield(nil, err)
			return
		}
		for _, at := range points {
			o.Params = at.params
			p, err := s.load(ctx, o)
			if err == nil {
				p.point = at.swept
			} else if fault, ok := errors.AsType[*source.Error](err); ok && at.swept != nil {
				fault.Cause = "with " + strings.Join(at.swept, ", ") + ", " + fault.Cause
			}
			if !yield(p, err) || err != nil {
				return
			}
		}
	}
}

type point struct {
	params Params
	swept  []string
}

func (s parsed) sweep(ctx context.Context, params Params) []point {
	points := []point{{params: params}}
	for _, statement := range s.statements {
		name := statement.Name.Text
		text, ok := params[name]
		if !ok || statement.Keyword != language.Param || s.isList(statement) {
			continue
		}
		e := given("-D", name, text)
		if e.Op != language.OpRange && e.Op != language.OpList {
			continue
		}
		g := newGrounder(ctx, new(model.Model))
		n := g.resolve(e)
		values := g.measured(n)
		if count := values.length(); count == 0 || count > maxSweep/len(points) {
			g.fail(n, "a sweep has 1 to %d models", maxSweep)
		}
		if !g.item(values, 0).isConstant() {
			continue
		}
		var more []point
		for _, at := range points {
			for i := range values.length() {
				text := g.spell(g.item(values, i))
				next := point{maps.Clone(at.params), append(slices.Clip(at.swept), name+"="+text)}
				next.params[name] = text
				more = append(more, next)
			}
		}
		points = more
	}
	return points
}

// isList reports whether a param is a list or a range, by its usual value, or else by
// how the model uses it.
func (s parsed) isList(param language.Statement) bool {
	if usual := param.Body; usual != nil && (usual.Op == language.OpNumber || usual.Op == language.OpList || usual.Op == language.OpRange) {
		return usual.Op != language.OpNumber
	}
	isIt := func(e *language.Expr) bool { return e != nil && e.Op == language.OpName && e.Name == param.Name.Text }
	var wantsList func(e *language.Expr) bool
	wantsList = func(e *language.Expr) bool {
		if e == nil {
			return false
		}
		if e.Op == language.OpIn && isIt(e.Args[1]) || e.Op == language.OpApply && (isIt(e.Args[0]) || takesList(e, isIt)) {
			return true
		}
		return slices.ContainsFunc(e.Args, wantsList) || slices.ContainsFunc(e.Loops, func(l *language.Loop) bool {
			return isIt(l.Over) || wantsList(l.Over) || wantsList(l.Where)
		})
	}
	return slices.ContainsFunc(s.statements, func(other language.Statement) bool {
		return slices.ContainsFunc(other.Indices, isIt) || other.Keyword == language.Var && isIt(other.Body) ||
			wantsList(other.Body) || slices.ContainsFunc(other.Indices, wantsList)
	})
}

// takesList reports whether a call has the param where only a list makes sense.
func takesList(call *language.Expr, isIt func(*language.Expr) bool) bool {
	args := call.Args[1:]
	switch call.Args[0].Name {
	case "len", "sum", "min", "max", "distinct":
		return len(args) == 1 && isIt(args[0])
	case "table", "regular", "runs", "connected":
		return slices.ContainsFunc(args, isIt)
	}
	return false
}
