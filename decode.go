package clausal

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/decode"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles"
)

// The errors of Decode that are about the answer.
var (
	// ErrUndecided reports an answer in which the solver gave up.
	ErrUndecided = errors.New("the solver gave up")
	// ErrWrongAnswer reports an assignment that breaks a clause or a rule.
	ErrWrongAnswer = errors.New("the answer is wrong")
)

// Decode reads a solver's answer to a file that WriteDIMACS wrote. It checks an
// assignment against the file's clauses and the puzzle's rules. It trusts
// "unsatisfiable", and returns ErrNoSolution for it. The puzzle is returned
// whenever the file holds one, even beside an error. For a kind of puzzle that is
// not in this module, the solution has the values by name, and only the clauses are checked.
func Decode(ctx context.Context, file *cnf.File, answer cnf.Answer) (puzzles.Puzzle, puzzles.Solution, error) {
	h, err := readHeader(file)
	if err != nil {
		return nil, nil, err
	}
	p, err := h.parsePuzzle(file)
	if err != nil {
		return nil, nil, err
	}
	switch answer.Verdict {
	case cnf.Unsatisfiable:
		return p, nil, ErrNoSolution
	case cnf.Satisfiable:
		solution, err := decodeAssignment(ctx, file, h, p, answer.Assignment)
		return p, solution, err
	default:
		return p, nil, ErrUndecided
	}
}

func decodeAssignment(ctx context.Context, file *cnf.File, h *fileHeader, p puzzles.Puzzle, assignment cnf.Assignment) (puzzles.Solution, error) {
	m, err := p.Model()
	if err != nil {
		return nil, err
	}
	variables, err := h.variableMap(m)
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
	if whole := h.withHelpers(m, assignment); whole != nil {
		return p.Solution(whole)
	}
	solution, err := solveModel(ctx, choose.InProcess(choose.Effort{}), p, m.Assuming(puzzleValues(m, values)...))
	if errors.Is(err, ErrNoSolution) {
		return nil, fmt.Errorf("%w: its values break the puzzle's rules", ErrWrongAnswer)
	}
	return solution, err
}

// variableMap lays the header's blocks on the model. Helpers get a stand-in and
// are worked out afresh, since another version may have had other helpers.
func (h *fileHeader) variableMap(m *model.Model) (encode.Map, error) {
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

// withHelpers returns the values of all variables, if the header has just those of the model
// and they are a solution. In a general model, finding the helpers can be the hard part.
func (h *fileHeader) withHelpers(m *model.Model, assignment cnf.Assignment) model.Assignment {
	if len(h.Variables) != m.NumVars() {
		return nil
	}
	variables := make(encode.Map, m.NumVars())
	for v, line := range h.Variables {
		if variables[v] = line.Block; line.IsHelper != m.IsHelper(model.Var(v)) || !line.IsHelper && line.Name != m.Name(model.Var(v)) {
			return nil
		}
	}
	if values, err := decode.Values(variables, assignment); err == nil && m.Check(values) == nil {
		return values
	}
	return nil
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
