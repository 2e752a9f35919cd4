package logic

import (
	"context"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/solver"
)

// A Proof says whether a goal follows from a theory.
type Proof struct {
	Follows bool `json:"follows"`
	// Premises are a minimal set of statements from which the goal follows.
	Premises []theory.Line `json:"premises,omitzero"`
	// Countermodel lists the literals of a model in which the goal is false.
	Countermodel []string `json:"countermodel,omitzero"`
	// Inconsistent is set if the theory has no model, so that anything follows.
	Inconsistent bool `json:"inconsistent"`
	// Unknown lists the goal's atoms that the theory never mentions.
	Unknown []string `json:"unknown_atoms,omitempty"`
}

func (p Proof) String() string {
	if !p.Follows {
		return "does not follow\ncountermodel: " + strings.Join(p.Countermodel, " ")
	}
	if len(p.Premises) == 0 {
		return "follows\nno premise is needed: the goal is always true"
	}
	text := []string{"follows", "premises needed:"}
	for _, premise := range p.Premises {
		text = append(text, "  "+premise.String())
	}
	return strings.Join(text, "\n")
}

// Prove refutes the theory together with the negated goal. The goal is that all
// of its statements hold; if negated is set, they are its negation already.
func Prove(ctx context.Context, s solver.Solver, premises, goal *theory.Theory, negated bool) (Proof, error) {
	both, err := withDenial(premises, goal, negated)
	if err != nil {
		return Proof{}, err
	}
	proof := Proof{Unknown: unknownAtoms(premises, both)}
	model, err := Solve(ctx, both, s)
	if err != nil || model != nil {
		proof.Countermodel = both.Literals(model)
		return proof, err
	}
	proof.Follows = true
	if model, err = Solve(ctx, premises, s); err != nil {
		return proof, err
	}
	proof.Inconsistent = model == nil

	var denial []cnf.Clause
	last := len(both.Statements) - 1
	for i := both.Statements[last].First; i < both.Statements[last].End; i++ {
		denial = append(denial, both.Formula.Clause(i))
	}
	both.Statements = both.Statements[:last]
	core, err := Core(ctx, both, s, denial...)
	proof.Premises = both.Lines(core)
	return proof, err
}

// withDenial returns the theory with one more statement: that the goal is false.
func withDenial(premises, goal *theory.Theory, negated bool) (*theory.Theory, error) {
	var statements []theory.Statement
	for _, s := range premises.Statements {
		statements = append(statements, theory.Statement{At: s.At, Text: premises.Text(s), Formula: premises.FormulaOf(s)})
	}
	denial := language.Apply(language.And)
	for _, s := range goal.Statements {
		denial.Operands = append(denial.Operands, goal.FormulaOf(s))
	}
	if !negated {
		denial = language.Apply(language.Not, denial)
	}
	return theory.Compile(append(statements, theory.Statement{Formula: denial}), theory.Tseitin)
}

func unknownAtoms(premises, both *theory.Theory) []string {
	known := map[string]bool{}
	for _, s := range both.Statements[:len(premises.Statements)] {
		s.Formula.EachAtom(func(name string) { known[name] = true })
	}
	return slices.Clone(both.Atoms[len(known):])
}
