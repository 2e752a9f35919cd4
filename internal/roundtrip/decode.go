package roundtrip

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/decode"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/internal/engine/sat"
	"github.com/clausal-sat/clausal/internal/header"
	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
)

// The errors of Decode that are about the answer.
var (
	ErrUndecided   = errors.New("the solver gave up")
	ErrWrongAnswer = errors.New("the answer is wrong")
)

// open returns the file's header, and the puzzle in it.
func open(ctx context.Context, file *cnf.File) (*header.Header, puzzles.Puzzle, error) {
	h, err := header.Read(file)
	if err == nil {
		err = header.CheckWhole(file)
	}
	if err != nil {
		return nil, nil, err
	}
	if !kind.Known(h.Kind) && len(h.Variables) > 0 {
		return h, newForeign(h), nil
	}
	p, err := kind.Parse(ctx, h.Kind, h.Text)
	if err != nil && (ctx.Err() != nil || errors.Is(err, limit.ErrMemory)) {
		return nil, nil, err
	} else if err != nil {
		return nil, nil, position(file, 0).Errorf("the puzzle in the header is damaged: %v", err)
	}
	return h, p, nil
}

// Decode returns the file's puzzle, and its solution unless the answer is "unsatisfiable".
func Decode(ctx context.Context, file *cnf.File, answer cnf.Answer) (puzzles.Puzzle, puzzles.Solution, error) {
	p, values, err := Values(ctx, file, answer)
	if err != nil || answer.Verdict == cnf.Unsatisfiable {
		return p, nil, err
	}
	solution, err := p.Solution(values)
	return p, solution, err
}

// Values is Decode with the values of the puzzle's model in place of a solution. It goes by
// the header alone and encodes nothing, so it suits the files of every version.
func Values(ctx context.Context, file *cnf.File, answer cnf.Answer) (puzzles.Puzzle, model.Assignment, error) {
	h, p, err := open(ctx, file)
	if err != nil {
		return nil, nil, err
	}
	switch answer.Verdict {
	case cnf.Unsatisfiable:
		return p, nil, nil
	case cnf.Satisfiable:
		values, err := decodeAssignment(ctx, file, h, p, answer.Assignment)
		return p, values, err
	default:
		return p, nil, ErrUndecided
	}
}

func decodeAssignment(ctx context.Context, file *cnf.File, h *header.Header, p puzzles.Puzzle, assignment cnf.Assignment) (model.Assignment, error) {
	m, err := p.Model()
	if err != nil {
		return nil, err
	}
	variables, err := variableMap(h, m)
	if err != nil {
		return nil, position(file, 0).Errorf("%v", err)
	}
	values, err := decode.Values(variables, assignment)
	if bad, ok := errors.AsType[*decode.Error](err); ok {
		return nil, fmt.Errorf("%w or cut short: it gives %s %d values", ErrWrongAnswer, m.Name(bad.Var), bad.Values)
	}
	if broken := brokenRule(m, values); broken != "" {
		return nil, fmt.Errorf("%w: it breaks the rule %s", ErrWrongAnswer, broken)
	}
	if i := file.Formula.Falsified(assignment); i >= 0 {
		return nil, fmt.Errorf("%w: it makes the clause at %v false", ErrWrongAnswer, position(file, int(file.Lines[i])))
	}
	if isOf(h, m) { // in a general model, finding the helpers can be the hard part
		if whole, err := sat.Decode(m, h.Map(), assignment); err == nil {
			return whole, nil
		}
	}
	whole, err := engine.Solve(ctx, choose.InProcess(choose.Effort{}), engine.Query{Model: m.Assuming(puzzleValues(m, values)...)})
	if err != nil {
		return nil, err
	} else if whole == nil {
		return nil, fmt.Errorf("%w: its values break the puzzle's rules", ErrWrongAnswer)
	}
	return whole, nil
}

// variableMap lays the header's blocks on the model. Helpers get a stand-in and
// are worked out afresh, since another version may have had other helpers.
func variableMap(h *header.Header, m *model.Model) (encode.Map, error) {
	blocks := map[string][]encode.Block{} // variables of one name come in order
	for _, line := range h.Variables {
		if !line.IsHelper {
			blocks[line.Name] = append(blocks[line.Name], line.Block)
		}
	}
	variables := make(encode.Map, m.NumVars())
	for v := range model.Var(len(variables)) {
		switch own := blocks[m.Name(v)]; {
		case m.IsHelper(v):
			variables[v] = encode.Block{Values: model.Of(0)}
		case len(own) == 0:
			return nil, fmt.Errorf("the header has no map for %s", m.Name(v))
		default:
			variables[v], blocks[m.Name(v)] = own[0], own[1:]
		}
	}
	return variables, nil
}

// isOf reports whether the header has just the model's variables, helpers included, in order.
func isOf(h *header.Header, m *model.Model) bool {
	for i, line := range h.Variables[:min(len(h.Variables), m.NumVars())] {
		if v := model.Var(i); line.IsHelper != m.IsHelper(v) || !line.IsHelper && line.Name != m.Name(v) {
			return false
		}
	}
	return len(h.Variables) == m.NumVars()
}

// brokenRule names a rule over puzzle variables alone that the values break.
func brokenRule(m *model.Model, values model.Assignment) string {
	for v, domain := range m.Domains() {
		if !m.IsHelper(model.Var(v)) && !domain.Has(values[v]) {
			return fmt.Sprintf("%s in %v", m.Name(model.Var(v)), domain)
		}
	}
	for _, rule := range m.Rules() {
		if !rule.Implied && !slices.ContainsFunc(rule.Constraint.Scope(), m.IsHelper) && !rule.Constraint.Holds(values) {
			return rule.Name
		}
	}
	return ""
}

func puzzleValues(m *model.Model, values model.Assignment) []model.In {
	var fixed []model.In
	for i, value := range values {
		if v := model.Var(i); !m.IsHelper(v) {
			fixed = append(fixed, model.In{Var: v, Values: model.Of(value)})
		}
	}
	return fixed
}

func position(file *cnf.File, line int) source.Position {
	return source.Position{File: file.Name, Line: line}
}
