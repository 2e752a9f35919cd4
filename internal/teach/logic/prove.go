package logic

import (
	"context"
	"strings"

	"github.com/clausal-sat/clausal/internal/engine/certify"
	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/model"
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
	// both is the theory with that denial, whose atoms the needed statements have.
	both *theory.Theory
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
	both, unknown, err := withDenial(ctx, premises, goal, negated)
	if err != nil {
		return Proof{}, err
	}
	proof := Proof{Unknown: unknown, both: both}
	finder := s
	if certifier, ok := s.(certify.Solver); ok { // the proof of the core will do for the whole
		finder, proof.Certified = certifier.Finder, true
	}
	values, err := Solve(ctx, both, finder)
	if err != nil || values != nil {
		proof.Countermodel = both.Literals(values)
		return proof, err
	}
	proof.Follows = true
	if values, err = Solve(ctx, premises, s); err != nil {
		return proof, err
	}
	proof.Inconsistent = values == nil

	denial := both.Statements[len(both.Statements)-1]
	both.Statements = both.Statements[:len(both.Statements)-1]
	core, err := Core(ctx, both, s, both.ClausesOf(denial)...)
	proof.Premises, proof.needed = both.Lines(core), core
	proof.needed = append(proof.needed, denial)
	return proof, err
}

// withDenial returns the theory with one more statement: that the goal is false. The
// unknown atoms are those that only the goal has.
func withDenial(ctx context.Context, premises, goal *theory.Theory, negated bool) (both *theory.Theory, unknown []string, err error) {
	var f theory.Formulas
	if err := limit.Reserve(ctx, premises.Formula.NumClauses()+goal.Formula.NumClauses(), clauseBytes); err != nil {
		return nil, nil, err
	}
	for _, s := range premises.AllStatements() {
		f.Statements = append(f.Statements, f.Copy(premises, s))
	}
	known, claims := len(f.Atoms), model.And{}
	for _, s := range goal.AllStatements() {
		claims = append(claims, f.Copy(goal, s).Formula)
	}
	denial := theory.Statement{Formula: claims}
	if !negated {
		denial.Formula = model.Not{Of: claims}
	}
	f.Statements = append(f.Statements, denial)
	both, err = f.Encode(ctx, theory.Tseitin)
	return both, f.Atoms[known:], err
}

// clauseBytes is about what a short clause takes as a statement with its text and formula.
const clauseBytes = 400
