package logic

import (
	"context"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/read/modelfile"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/solver"
)

// withRemovableStatements returns a theory whose statements can each be left out, and the facts that
// always stay. Only that of a model has any.
func withRemovableStatements(ctx context.Context, t *theory.Theory) (*theory.Theory, []cnf.Clause, error) {
	if t.Problem == nil {
		return t, nil, nil
	}
	m, _ := t.Problem.Model() // a Problem is well formed
	return modelfile.Premises(ctx, t.Problem, m)
}

// Denial returns the model of a theory in the model language, with one more rule: that
// the goal is false. The goal is a text in that language, over the theory's names, or
// else lines as sat reads them. If negated is set, it is the goal's negation already.
func Denial(ctx context.Context, premises *theory.Theory, name, text string, negated bool) (*model.Model, error) {
	m, claim, err := premises.Problem.Goal(ctx, name, text)
	if err != nil {
		var retried error
		if m, claim, retried = premises.Problem.Goal(ctx, name, asRules(text)); retried != nil {
			return nil, err
		}
	}
	if !negated {
		claim = model.Not{Of: claim}
	}
	const denial = "the negated goal"
	m.AddRule(model.Rule{Name: denial, Constraint: claim, Clues: []model.Clue{m.NewClue(denial)}})
	return m, nil
}

// asRules respells formulas and clauses such as "a -b" for a model. It returns "" if a
// line is neither.
func asRules(text string) string {
	var rules strings.Builder
	for line := range strings.Lines(text) {
		if theory.IsRemark(line) {
			continue
		}
		parsed, err := language.ParseLine(strings.TrimSpace(source.Visible(line)), source.Position{})
		if err != nil {
			return ""
		}
		rules.WriteString(parsed.String() + "\n")
	}
	return rules.String()
}

// ProveDenial is Prove for what Denial returns. The premises are instances of rules.
func ProveDenial(ctx context.Context, s solver.Solver, premises *theory.Theory, denial *model.Model) (Proof, error) {
	instances, facts, err := modelfile.Premises(ctx, premises.Problem, denial)
	if err != nil {
		return Proof{}, err
	}
	// The last statement is the negated goal, and the facts define the extra variables. A
	// core may drop neither, so Prove is given both as a goal that is negated already.
	goal, last := *instances, len(instances.Statements)-1
	goal.Formula = formulaOf(instances, instances.Statements[last:], facts)
	goal.Statements = []theory.Statement{{End: len(facts)}, {First: len(facts), End: goal.Formula.NumClauses()}}
	instances.Statements = instances.Statements[:last]
	proof, err := Prove(ctx, s, instances, &goal, true)
	if proof.Unknown = nil; err != nil {
		return proof, err
	}
	if !proof.Follows {
		proof.Countermodel = atomsAndValues(instances.Atoms, proof.Countermodel)
		return proof, nil
	}
	// The steps of a refutation must tell a definition from the negated goal.
	last = len(proof.needed) - 1
	parts := proof.needed[last].Formula.(model.And)
	proof.needed = append(proof.needed[:last], theory.Statement{Formula: parts[0]}, theory.Statement{Formula: parts[1]})
	proof.instances = instances
	solution, err := Solve(ctx, premises, s)
	proof.Inconsistent = solution == nil
	return proof, err
}

// atomsAndValues keeps a literal for each atom, and of a var only the value that it has.
func atomsAndValues(atoms, literals []string) (own []string) {
	slices.Sort(literals)
	for _, atom := range atoms {
		if _, holds := slices.BinarySearch(literals, atom); holds {
			own = append(own, atom)
		} else if !strings.Contains(atom, "=") {
			own = append(own, "-"+atom)
		}
	}
	return own
}
