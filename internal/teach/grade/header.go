package grade

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/decode"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/header"
	"github.com/clausal-sat/clausal/internal/language/ground"
	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/internal/read/modelfile"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/internal/roundtrip"
	"github.com/clausal-sat/clausal/model"
)

// This file reads DIMACS that encode wrote, whose header says what its variables mean.

// leastLimit is the size of a model that is cheap to ground, whatever file it came from.
const leastLimit = 100_000

// loadHeaderModel limits the model by the file's size, so that a small file cannot claim much memory.
func loadHeaderModel(ctx context.Context, file *cnf.File, h *header.Header, skipRules bool) (*ground.Problem, error) {
	size := len(h.Text) + len(file.Comments) + file.Formula.NumClauses()
	return ground.Load(ctx, "", h.Text, ground.Options{Stored: true, SkipRules: skipRules, Limit: max(size, leastLimit)})
}

// isCoded reports whether the file has other variables than one for each value.
func isCoded(h *header.Header) bool {
	return h.Options.Encoding == encode.Compact || slices.ContainsFunc(h.Variables, func(v header.Variable) bool { return v.Values.IsWide() })
}

// compareHeaderModel judges the model in the header in place of the file, if it has integers
// and the file has just the clauses that it encodes to. Integers are far easier to compare
// than their clauses. It reports false if the clauses are to be judged after all.
func (e *Exercise) compareHeaderModel(ctx context.Context, t *theory.Theory, o Options) (_ Report, isJudged bool) {
	if e.problem == nil || !header.Has(t.File) {
		return Report{}, false
	}
	h, err := header.Read(t.File)
	if err != nil || h.Kind != ground.Kind || o.Numbering != nil && !isCoded(h) {
		return Report{}, false
	}
	stated := encodedModel(ctx, t.File, h)
	if stated == nil {
		return Report{}, false
	}
	report, err := e.compare(ctx, stated, o, false)
	report.Numbering, report.Extra = headerNumbering, t.Formula.NumVars()-countShown(t)
	if report.Verdict == TooStrong || report.Verdict == Both {
		report.note("the file has just the clauses of the model in its header, so the lines are that model's")
	}
	// Plain clauses can show a counterexample by the file's own lines and variables.
	return report, err == nil && (isCoded(h) || report.Counterexample == nil)
}

// encodedModel returns nil unless the header's model has integers, and encodes to just this file.
func encodedModel(ctx context.Context, file *cnf.File, h *header.Header) *theory.Theory {
	p, err := loadHeaderModel(ctx, file, h, false)
	if err != nil || p.HasOnlyAtoms() {
		return nil
	}
	if again, err := roundtrip.Compile(ctx, p, h.Options); err != nil || !again.Matches(file) {
		return nil
	}
	t, _ := modelfile.Theory(ctx, p, modelOf(p)) // beside an error it is nil
	return t
}

// headerReading reads a file by the names in its header, since a model or a sum may have
// them in any order. It returns nil for a board in a usual numbering, and if the names are
// not the exercise's.
func (e *Exercise) headerReading(ctx context.Context, t *theory.Theory, o Options) (*reading, error) {
	if !header.Has(t.File) {
		return nil, nil
	}
	h, err := header.Read(t.File)
	if err != nil || !isCoded(h) && (h.Kind != ground.Kind && e.side > 0 || o.Numbering != nil) {
		return nil, err
	}
	atoms, integers, err := headerAtoms(ctx, t.File, h)
	if err != nil {
		return nil, err
	}
	n := e.exactReading(lists.Map(atoms, func(a headerAtom) string { return a.name }), o.IgnoreCase).names
	if len(n.matches) == 0 && isCoded(h) && (e.model != nil || e.problem != nil) {
		return nil, e.noAtomsError(t, n)
	} else if len(n.matches) == 0 {
		return nil, nil
	}
	r := &reading{name: headerNumbering, atomOf: map[cnf.Var]cnf.Var{}, names: n, impossible: n.valuesLacking(integers)}
	for i, a := range atoms {
		switch atom := cnf.Var(n.matches[i] + 1); {
		case !n.isMatched(i):
		case !a.block.Values.Has(a.value):
			r.impossible = append(r.impossible, atom)
		case a.block.First != 0:
			r.atomOf[a.block.Lit(a.value).Var()] = atom
		default:
			r.coded = append(r.coded, codedAtom{atom, a.unless()})
		}
	}
	return r, nil
}

// A headerAtom says that a variable of the header has a value.
type headerAtom struct {
	name  string
	block encode.Block
	value int
}

// unless returns literals of which one holds unless the atom does.
func (a headerAtom) unless() cnf.Clause {
	alone := new(model.Model)
	alone.NewVar(a.name, a.block.Values)
	return decode.Exclude(alone, encode.Map{a.block}, model.Assignment{a.value})
}

// headerAtoms also returns the names of the variables that are integers.
func headerAtoms(ctx context.Context, file *cnf.File, h *header.Header) (atoms []headerAtom, integers []string, err error) {
	var p *ground.Problem // which has the members of enums
	if h.Kind == ground.Kind {
		if p, err = loadHeaderModel(ctx, file, h, true); err != nil {
			return nil, nil, fmt.Errorf("the model in the header is damaged: %w", err)
		}
	}
	for i, variable := range h.Variables {
		v := model.Var(i)
		isDeclared := p != nil && i < modelOf(p).NumVars() && modelOf(p).Name(v) == variable.Name
		switch {
		case variable.IsHelper:
			continue
		case variable.IsBool || isDeclared && modelOf(p).IsBool(v):
			atoms = append(atoms, headerAtom{variable.Name, variable.Block, 1})
			continue
		case variable.Values.Len() > modelfile.MaxValues:
			return nil, nil, fmt.Errorf("%s has %d values, and grading takes up to %d in clauses: grade the model itself", variable.Name, variable.Values.Len(), modelfile.MaxValues)
		}
		if err := limit.Check(ctx); err != nil {
			return nil, nil, err
		}
		integers = append(integers, variable.Name)
		for value := range variable.Values.Values() {
			spelled := strconv.Itoa(value)
			if isDeclared && modelOf(p).Domains()[v].Has(value) {
				spelled = meta.ValueName(modelOf(p), v, value)
			}
			atoms = append(atoms, headerAtom{variable.Name + "=" + spelled, variable.Block, value})
		}
	}
	return atoms, integers, nil
}
