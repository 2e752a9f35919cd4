package modelfile

import (
	"context"
	"fmt"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/encode"
	"github.com/clausal-sat/clausal/internal/compile/encoder"
	"github.com/clausal-sat/clausal/internal/language/ground"
	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/internal/meta"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/model"
)

// MaxValues is the most values of a var that each get an atom, such as x=3. A wider
// var is shown by the Booleans that encode it.
const MaxValues = 4096

// An Atom says that a variable has a value. That of a Boolean is 1.
type Atom struct {
	Var   model.Var
	Value int
}

// Atoms lists what the atoms of a model's theory mean, unless a var is wider than MaxValues.
func Atoms(m *model.Model) (atoms []Atom) {
	for v := model.Var(0); int(v) < m.NumVars() && !m.IsHelper(v); v++ {
		atoms = append(atoms, atomsOf(m, v)...)
	}
	return atoms
}

func atomsOf(m *model.Model, v model.Var) (atoms []Atom) {
	if m.IsBool(v) {
		return []Atom{{v, 1}}
	}
	for value := range m.Domains()[v].Values() {
		atoms = append(atoms, Atom{v, value})
	}
	return atoms
}

// AtomNames names the Atoms of the problem's model.
func AtomNames(p *ground.Problem) (names []string) {
	m, _ := p.Model() // a Problem is well formed
	for _, atom := range Atoms(m) {
		names = append(names, atom.name(m))
	}
	return names
}

func (a Atom) name(m *model.Model) string {
	if m.IsBool(a.Var) {
		return m.Name(a.Var)
	}
	return m.Name(a.Var) + "=" + meta.ValueName(m, a.Var, a.Value)
}

// An encoding is a model's formula, with the literal that each atom has in it.
type encoding struct {
	*encoder.Encoder
	problem *ground.Problem
	model   *model.Model
	names   []string
	lits    []cnf.Lit
}

func newEncoding(ctx context.Context, p *ground.Problem, m *model.Model, selectors bool) (e encoding, err error) {
	e = encoding{problem: p, model: m, names: []string{}}
	e.Encoder, err = encoder.Run(ctx, m, encode.Options{Encoding: encode.Extended}, encoder.Extras{Selectors: selectors})
	for v := model.Var(0); err == nil && int(v) < m.NumVars() && !m.IsHelper(v); v++ {
		err = e.addAtoms(ctx, v)
	}
	return e, err
}

func (e *encoding) addAtoms(ctx context.Context, v model.Var) (err error) {
	const atomsPerCheck = 4096
	block, name := e.Map[v], e.model.Name(v)
	if e.model.Domains()[v].Len() > MaxValues {
		for i := 0; block.Code != nil && i < len(block.Code.Lits); i++ {
			e.names, e.lits = append(e.names, fmt.Sprintf("%s_%s(%d)", name, block.Code.View, i)), append(e.lits, block.Code.Lits[i])
		}
		return nil
	}
	for _, atom := range atomsOf(e.model, v) {
		if len(e.names)%atomsPerCheck == atomsPerCheck-1 {
			if err := limit.Check(ctx); err != nil {
				return err
			}
		}
		var lit cnf.Lit
		if block.First != 0 && block.Values.Has(atom.Value) {
			lit = block.Lit(atom.Value)
		} else if lit, err = e.Literal(v.Is(atom.Value)); err != nil {
			return err
		}
		e.names, e.lits = append(e.names, atom.name(e.model)), append(e.lits, lit)
	}
	return nil
}

// formula returns the clauses with the atoms as the first variables. They are that
// already unless a var is wide. Then all variables move up, and clauses at the end tie
// each atom to its literal.
func (e *encoding) formula() (f *cnf.Formula, shift cnf.Lit) {
	for i, lit := range e.lits {
		if lit != cnf.Lit(i+1) {
			shift = cnf.Lit(len(e.lits))
		}
	}
	if shift == 0 {
		return e.Formula, 0
	}
	moved := func(lit cnf.Lit) cnf.Lit { return lit + max(min(lit, 1), -1)*shift }
	f = new(cnf.Formula)
	f.NewVars(int(shift) + e.Formula.NumVars())
	for _, clause := range e.Formula.Clauses() {
		clause = slices.Clone(clause)
		for i, lit := range clause {
			clause[i] = moved(lit)
		}
		f.Add(clause...)
	}
	for i, lit := range e.lits {
		f.Add(cnf.Lit(i+1), -moved(lit))
		f.Add(cnf.Lit(-i-1), moved(lit))
	}
	return f, shift
}

func (e *encoding) newTheory(f *cnf.Formula, shift cnf.Lit) *theory.Theory {
	t := theory.OfProblem(e.problem, f, e.names, func(v cnf.Var) string { return e.Meaning(v - cnf.Var(shift)) })
	if f.NumVars() > len(e.names) {
		t.Shown = make([]cnf.Var, len(e.names))
		for i := range t.Shown {
			t.Shown[i] = cnf.Var(i + 1)
		}
	}
	return t
}

// Theory returns the clauses of m, which is the problem's model or one derived from it.
// They are those of the extended encoding, and each instance of a rule is a statement.
func Theory(ctx context.Context, p *ground.Problem, m *model.Model) (*theory.Theory, error) {
	e, err := newEncoding(ctx, p, m, false)
	if err != nil {
		return nil, err
	}
	f, shift := e.formula()
	t := e.newTheory(f, shift)
	for origin := range e.Origins() {
		s := theory.Statement{At: source.Position{File: p.File()}, First: origin.First, End: origin.End, Text: origin.Name}
		if origin.Rule >= 0 && len(m.Rules()[origin.Rule].Clues) > 0 {
			s.At.Line = p.RuleAt(m.Rules()[origin.Rule].Clues[0]).Line
		} else if origin.Rule < 0 && len(origin.Vars) > 0 {
			s.At.Line = p.LineOf(origin.Vars[0])
		}
		t.Statements = append(t.Statements, s)
	}
	if last := len(t.Statements) - 1; last >= 0 {
		t.Statements[last].End = f.NumClauses()
	}
	return t, nil
}

// Premises is Theory for leaving statements out, as a minimal core does. Instances may
// share the clauses that define a subformula or a var, so those are kept apart as facts.
// So are the rules of m that rest on no clue.
func Premises(ctx context.Context, p *ground.Problem, m *model.Model) (t *theory.Theory, facts []cnf.Clause, err error) {
	e, err := newEncoding(ctx, p, m, true)
	if err != nil {
		return nil, nil, err
	}
	f, shift := e.formula()
	clueOf := map[cnf.Lit]int{}
	for clue, selector := range e.Selectors {
		clueOf[-selector-shift] = clue + 1
	}
	isSwitch := func(lit cnf.Lit) bool { return clueOf[lit] > 0 }
	own := make([][]cnf.Clause, len(e.Selectors))
	for _, clause := range f.Clauses() {
		if i := slices.IndexFunc(clause, isSwitch); i >= 0 {
			clue := clueOf[clause[i]] - 1
			own[clue] = append(own[clue], slices.DeleteFunc(slices.Clone(clause), isSwitch))
		} else {
			facts = append(facts, clause)
		}
	}
	rules := new(cnf.Formula)
	rules.NewVars(f.NumVars())
	t = e.newTheory(rules, shift)
	written, _ := p.Model() // a Problem is well formed
	for clue, clauses := range own {
		at := source.Position{File: p.File()}
		if clue < len(written.Clues()) {
			at.Line = p.RuleAt(model.Clue(clue)).Line
		}
		t.Statements = append(t.Statements, theory.Statement{At: at, First: rules.NumClauses(), End: rules.NumClauses() + len(clauses), Text: m.Clues()[clue]})
		for _, clause := range clauses {
			rules.Add(clause...)
		}
	}
	return t, facts, nil
}
