package logic

import (
	"context"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/engine/certify"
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
	// Steps are set by AddSteps.
	Steps Resolution `json:"steps,omitzero"`
	// Certified is set if the answer is backed by a checked proof or a checked model.
	Certified bool `json:"certified,omitzero"`

	// needed are the statements of Premises, and then the denial of the goal.
	needed []theory.Statement
	// instances is set if the premises are those of a model, and explains their extra variables.
	instances *theory.Theory
}

func (p Proof) String() string {
	if !p.Follows {
		return "does not follow\ncountermodel: " + strings.Join(p.Countermodel, " ")
	}
	text := []string{"follows", "premises needed:"}
	if len(p.Premises) == 0 {
		text[1] = "no premise is needed: the goal is always true"
	}
	for _, premise := range p.Premises {
		text = append(text, "  "+premise.String())
	}
	if p.Steps != nil {
		text = append(text, p.Steps.String())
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
	finder := s
	if certifier, ok := s.(certify.Solver); ok { // the proof of the core will do for the whole
		finder, proof.Certified = certifier.Finder, true
	}
	model, err := Solve(ctx, both, finder)
	if err != nil || model != nil {
		proof.Countermodel = both.Literals(model)
		return proof, err
	}
	proof.Follows = true
	if model, err = Solve(ctx, premises, s); err != nil {
		return proof, err
	}
	proof.Inconsistent = model == nil

	denial := both.Statements[len(both.Statements)-1]
	both.Statements = both.Statements[:len(both.Statements)-1]
	core, err := Core(ctx, both, s, clausesOf(both, denial)...)
	proof.Premises, proof.needed = both.Lines(core), core
	proof.needed = append(proof.needed, denial)
	return proof, err
}

// withDenial returns the theory with one more statement: that the goal is false.
func withDenial(premises, goal *theory.Theory, negated bool) (*theory.Theory, error) {
	var statements []theory.Statement
	for _, s := range premises.AllStatements() {
		statements = append(statements, theory.Statement{At: s.At, Text: premises.Text(s), Formula: premises.FormulaOf(s)})
	}
	denial := language.Apply(language.And)
	for _, s := range goal.AllStatements() {
		denial.Operands = append(denial.Operands, goal.FormulaOf(s))
	}
	if !negated {
		denial = language.Apply(language.Not, denial)
	}
	return theory.Compile(append(statements, theory.Statement{Formula: denial}), theory.Tseitin)
}

func unknownAtoms(premises, both *theory.Theory) []string {
	known := map[string]bool{}
	for _, s := range both.Statements[:premises.NumStatements()] {
		s.Formula.EachAtom(func(name string) { known[name] = true })
	}
	return slices.Clone(both.Atoms[len(known):])
}
