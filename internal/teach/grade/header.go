package grade

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/language/ground"
	"github.com/clausal-sat/clausal/internal/read/modelfile"
	"github.com/clausal-sat/clausal/internal/read/theory"
)

// headerReading reads a compact file of our own by its header (see docs/dimacs.md), as
// no formula gives its numbering. It returns nil for any other file.
func (e *Exercise) headerReading(t *theory.Theory) *reading {
	if !hasComment(t, "encoding compact") {
		return nil
	}
	const fixed = 0
	variableOf := map[string]cnf.Var{}
	for _, comment := range t.File.Comments {
		block, isVariable := strings.CutPrefix(comment.Text, "var ")
		name, pairs, _ := strings.Cut(block, " =")
		for pair := range strings.FieldsSeq(pairs) {
			value, variable, _ := strings.Cut(pair, ":")
			if number, err := strconv.ParseUint("0"+variable, 10, 30); isVariable && err != nil {
				return nil
			} else if isVariable {
				variableOf[name+"="+value] = cnf.Var(number)
			}
		}
	}
	r := &reading{name: headerNumbering, atomOf: map[cnf.Var]cnf.Var{}}
	matched := 0
	for i, a := range e.atoms {
		switch v, isLeft := variableOf[a.name]; {
		case !isLeft:
			r.settled = append(r.settled, cnf.Lit(-i-1))
		case v == fixed:
			r.settled, matched = append(r.settled, cnf.Lit(i+1)), matched+1
		default:
			r.atomOf[v], matched = cnf.Var(i+1), matched+1
		}
	}
	if matched == 0 || matched < len(variableOf) {
		return nil
	}
	return r
}

// modelReading reads a file that encode wrote from a model by that model's names, since
// it may declare them in another order than the reference does. It returns nil for any
// other file, and if no name is the exercise's.
func (e *Exercise) modelReading(ctx context.Context, t *theory.Theory, ignoreCase bool) (*reading, error) {
	if !hasComment(t, "kind "+ground.Kind) {
		return nil, nil
	}
	// A true header has a comment for each variable, so a small file cannot claim much memory.
	const leastLimit = 100_000
	text := StatedProblem(t.File)
	p, err := ground.Load(ctx, "", text, ground.Options{SkipRules: true, Limit: max(len(text)+len(t.File.Comments), leastLimit)})
	if err != nil {
		return nil, fmt.Errorf("the model in the header is damaged: %w", err)
	}
	r := e.exactReading(modelfile.AtomNames(p), ignoreCase)
	if r.name = headerNumbering; len(r.atomOf) == 0 {
		return nil, nil
	}
	return r, nil
}

// StatedProblem returns the text of the problem in the header of a file that encode
// wrote, or "".
func StatedProblem(file *cnf.File) string {
	var text strings.Builder
	isOurs := false
	for _, comment := range file.Comments {
		key, line, _ := strings.Cut(comment.Text, " ")
		if isOurs = isOurs || key == "clausal-dimacs"; isOurs && key == "puzzle" {
			text.WriteString(line + "\n")
		}
	}
	return text.String()
}

func hasComment(t *theory.Theory, text string) bool {
	return t.File != nil && slices.ContainsFunc(t.File.Comments, func(c cnf.Comment) bool { return c.Text == text })
}

var errCoded = errors.New("encode has given this file other variables than the model's atoms, as it does for a wide var and in the compact encoding; grade the model itself")

// isCodedModel reports whether encode wrote the file from a model, and not with a
// variable for each atom in the declared order.
func isCodedModel(t *theory.Theory) bool {
	isCode := func(c cnf.Comment) bool { return strings.HasPrefix(c.Text, "var ") && strings.Contains(c.Text, " : ") }
	return hasComment(t, "kind "+ground.Kind) && (hasComment(t, "encoding compact") || slices.ContainsFunc(t.File.Comments, isCode))
}
