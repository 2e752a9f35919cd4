package grade

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strconv"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/language/ground"
	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/internal/read/modelfile"
	"github.com/clausal-sat/clausal/model"
)

// These keep the sets that are made of a model's clauses under a gigabyte.
const (
	maxClauses = 3_000_000
	maxValues  = 256
)

func modelOf(p *ground.Problem) *model.Model {
	m, _ := p.Model() // a Problem is well formed
	return m
}

// answerVars yields the variables that are no helpers. They come first.
func answerVars(m *model.Model) iter.Seq[model.Var] {
	return func(yield func(model.Var) bool) {
		for v := model.Var(0); int(v) < m.NumVars() && !m.IsHelper(v); v++ {
			if !yield(v) {
				return
			}
		}
	}
}

func isEnum(p *ground.Problem, v model.Var) bool {
	least := modelOf(p).Domains()[v].Min()
	return !modelOf(p).IsBool(v) && meta.ValueName(modelOf(p), v, least) != strconv.Itoa(least)
}

// describe spells a constraint or an expression in about a line.
func describe(m *model.Model, part interface{ Scope() []model.Var }) string {
	const most = 120
	if text := []rune(m.Describe(part)); len(text) > most {
		return string(text[:most]) + "..."
	}
	return m.Describe(part)
}

// checkWidths refuses a model with a var that has too many values for each to be an atom.
func checkWidths(m *model.Model, most int) error {
	for v := range answerVars(m) {
		if n := m.Domains()[v].Len(); n > most {
			return fmt.Errorf("%s has %d values, and grading takes up to %d unless both sides are models that declare it alike", m.Name(v), n, most)
		}
	}
	return nil
}

// ofModel returns the exercise of saying what a model says of its atoms, and of the
// values of its vars. Its helpers are its own, as a student's extra variables are theirs.
func ofModel(ctx context.Context, p *ground.Problem) (*Exercise, error) {
	m := modelOf(p)
	if m.NumVars() == 0 || m.IsHelper(0) {
		return nil, errNoAtoms
	}
	e := &Exercise{problem: p, tooWide: checkWidths(m, maxValues)}
	e.groups = groupRules(p)
	if e.tooWide != nil {
		return e, nil //nolint:nilerr // it is an error only for a file that needs the clauses
	}
	const bytesPerAtom = 200
	if err := limit.Reserve(ctx, countAtoms(m), bytesPerAtom); err != nil {
		return nil, err
	}
	names := modelfile.AtomNames(p)
	for i, a := range modelfile.Atoms(m) {
		e.atoms = append(e.atoms, atom{name: names[i], means: Value(a)})
	}
	e.cells = cellsOf(m)
	if e.placeAtoms(); p.HasOnlyAtoms() { // every file will need the clauses
		if err := e.encode(ctx); err != nil {
			return nil, err
		}
	}
	return e, nil
}

func countAtoms(m *model.Model) (count int) {
	for v := range answerVars(m) {
		if count++; !m.IsBool(v) {
			count += min(m.Domains()[v].Len(), modelfile.MaxValues) - 1
		}
	}
	return count
}

// encode gives the exercise its clauses, unless it has them.
func (e *Exercise) encode(ctx context.Context) error {
	e.encoding.Lock()
	defer e.encoding.Unlock()
	if e.rules != nil || e.tooWide != nil {
		return e.tooWide
	}
	t, err := modelfile.Theory(ctx, e.problem, modelOf(e.problem))
	if err != nil {
		return err
	}
	if t.Formula.NumClauses() > maxClauses {
		return fmt.Errorf("the exercise has %d clauses, and grading takes up to %d", t.Formula.NumClauses(), maxClauses)
	}
	e.setRules(t)
	return nil
}

// cellsOf returns the atoms of each var, such as x=1 and x=2.
func cellsOf(m *model.Model) (cells []cnf.Clause) {
	atoms := modelfile.Atoms(m)
	for i, a := range atoms {
		if m.IsBool(a.Var) {
			continue
		}
		if i == 0 || atoms[i-1].Var != a.Var {
			cells = append(cells, nil)
		}
		cells[len(cells)-1] = append(cells[len(cells)-1], cnf.Lit(i+1))
	}
	return cells
}

func shownFamilies(p *ground.Problem) []*ground.Family {
	return slices.DeleteFunc(slices.Clone(p.Families()), func(f *ground.Family) bool { return f.Helper || f.Size == 0 })
}

// placeAtoms gives the atoms places if they are one family, with up to three indices.
// The value of a var counts as one more index.
func (e *Exercise) placeAtoms() {
	families := shownFamilies(e.problem)
	extents := lists.Map(families[0].Axes, func(axis []string) int { return len(axis) })
	if !families[0].Atom && len(e.cells) > 0 {
		extents = append(extents, len(e.cells[0]))
	}
	if len(families) > 1 || len(extents) == 0 || len(extents) > 3 {
		return
	}
	for i := range e.atoms {
		place, rest := make([]int, len(extents)), i
		for axis, extent := range slices.Backward(extents) {
			place[axis], rest = rest%extent+1, rest/extent
		}
		e.atoms[i].place = place
	}
	if len(extents) > 1 && slices.Min(extents) == slices.Max(extents) {
		e.side = extents[0]
	}
}
