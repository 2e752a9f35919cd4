package logic

import (
	"context"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/solver"
)

// A Proof says whether a goal follows from a theory.
type Proof struct {
	Follows bool `json:"follows"`
	// Premises are a minimal set of statements from which the goal follows.
	Premises []Line `json:"premises,omitzero"`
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
func Prove(ctx context.Context, s solver.Solver, theory, goal *Theory, negated bool) (Proof, error) {
	both, err := withDenial(theory, goal, negated)
	if err != nil {
		return Proof{}, err
	}
	proof := Proof{Unknown: unknownAtoms(theory, both)}
	model, err := both.Solve(ctx, s)
	if err != nil || model != nil {
		proof.Countermodel = both.Literals(model)
		return proof, err
	}
	proof.Follows = true
	if model, err = theory.Solve(ctx, s); err != nil {
		return proof, err
	}
	proof.Inconsistent = model == nil

	var denial []cnf.Clause
	last := len(both.Statements) - 1
	for i := both.Statements[last].First; i < both.Statements[last].End; i++ {
		denial = append(denial, both.Formula.Clause(i))
	}
	both.Statements = both.Statements[:last]
	core, err := both.Core(ctx, s, denial...)
	proof.Premises = both.lines(core)
	return proof, err
}

// withDenial returns the theory with one more statement: that the goal is false.
func withDenial(theory, goal *Theory, negated bool) (*Theory, error) {
	var statements []Statement
	for _, s := range theory.Statements {
		statements = append(statements, Statement{At: s.At, text: theory.Text(s), formula: theory.formulaOf(s)})
	}
	denial := apply(and)
	for _, s := range goal.Statements {
		denial.operands = append(denial.operands, goal.formulaOf(s))
	}
	if !negated {
		denial = apply(not, denial)
	}
	return compile(append(statements, Statement{formula: denial}), Tseitin)
}

func unknownAtoms(theory, both *Theory) []string {
	known := map[string]bool{}
	for _, s := range both.Statements[:len(theory.Statements)] {
		s.formula.eachAtom(func(name string) { known[name] = true })
	}
	return slices.Clone(both.Atoms[len(known):])
}
