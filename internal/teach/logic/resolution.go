package logic

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/certify"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/internal/sat/proof"
)

// A Resolution derives the empty clause from the premises and the negated goal.
type Resolution []Step

// A Step is a clause, and where it comes from: a line of the theory, the negated goal,
// the definition of a model's var or extra variable, or two earlier steps that are
// resolved on an atom.
type Step struct {
	Number      int      `json:"step"`
	Clause      []string `json:"clause"`
	Line        int      `json:"line,omitzero"`
	NegatedGoal bool     `json:"negated_goal,omitzero"`
	Definition  bool     `json:"definition,omitzero"`
	From        [2]int   `json:"from,omitzero"`
	On          string   `json:"on,omitzero"`
}

func (r Resolution) String() string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprint(table, "refutation:")
	for _, s := range r {
		fmt.Fprintf(table, "\n  %d.\t%s\t%s", s.Number, disjunction(s.Clause), s.origin())
	}
	_ = table.Flush() // a Builder cannot fail
	return text.String()
}

func (s Step) origin() string {
	switch {
	case s.NegatedGoal:
		return "the negated goal"
	case s.Definition:
		return "by definition"
	case s.On == "":
		return fmt.Sprint("line ", s.Line)
	}
	return fmt.Sprintf("resolve %d and %d on %s", s.From[0], s.From[1], s.On)
}

// maxResolvents is far more than anyone will read, and bounds the memory.
const maxResolvents = 200_000

// AddSteps finds a refutation for a goal that follows. The prover must write DRAT with
// no RAT step. Formulas are multiplied out, so that every atom is the user's own; only
// those that are too large for that get variables for their parts.
func (p *Proof) AddSteps(ctx context.Context, prover certify.Prover, stats *engine.Stats) error {
	var needed theory.Formulas
	for _, s := range p.needed {
		needed.Statements = append(needed.Statements, needed.Copy(p.both, s))
	}
	t, err := needed.Encode(ctx, theory.Distribute)
	if err != nil {
		if t, err = needed.Encode(ctx, theory.Tseitin); err != nil {
			return err
		}
	}
	_, refutation, err := prover.Refutation(ctx, t.Formula, stats)
	if err != nil {
		return err
	} else if refutation == nil {
		return errors.New("the solvers disagree: the premises and the negated goal have a model")
	}
	d := derivation{known: map[string]int{}}
	for _, clause := range t.Formula.Clauses() {
		d.byID = append(d.byID, len(d.nodes))
		d.nodes = append(d.nodes, node{clause: byVariable(clause)})
	}
	for _, lemma := range refutation.Lemmas {
		if d.byID = append(d.byID, d.derive(lemma)); len(d.nodes)-refutation.Premises > maxResolvents {
			return fmt.Errorf("the refutation has more than %d steps; --certify checks one without printing it", maxResolvents)
		}
	}
	p.Steps = d.steps(t, p.speller(t))
	return nil
}

// speller names the literals of t, which was encoded from the needed statements.
func (p *Proof) speller(t *theory.Theory) func(cnf.Lit) string {
	if p.instances == nil {
		return t.Explained
	}
	original := map[string]cnf.Lit{}
	for v := range cnf.Lit(p.instances.Formula.NumVars()) {
		original[p.instances.Name(v+1)], original[p.instances.Name(-v-1)] = v+1, -v-1
	}
	return func(lit cnf.Lit) string {
		if own, ok := original[t.Name(lit)]; ok {
			return p.instances.Explained(own)
		}
		return t.Explained(lit)
	}
}

// A derivation turns lemmas into single resolution steps.
type derivation struct {
	// nodes start with the clauses of the formula.
	nodes []node
	// byID has the node for each ID less 1. It may have fewer literals than the lemma.
	byID  []int
	known map[string]int // the node of each resolvent
}

type node struct {
	clause  cnf.Clause
	parents [2]int
	pivot   cnf.Lit // 0 for a clause of the formula
}

// derive takes the lemma as false, and propagates along the hints to a conflict. Going
// back, it resolves the conflict with each clause that has forced one of its literals.
func (d *derivation) derive(lemma proof.Lemma) (conflict int) {
	type forcing struct {
		lit    cnf.Lit
		reason int
	}
	var trail []forcing
	isFalse := map[cnf.Lit]bool{}
	for _, lit := range lemma.Clause {
		isFalse[lit] = true
	}
	for _, id := range lemma.Hints {
		conflict = d.byID[id-1]
		clause := d.nodes[conflict].clause
		open := slices.IndexFunc(clause, func(lit cnf.Lit) bool { return !isFalse[lit] })
		if open < 0 {
			break
		}
		isFalse[-clause[open]], trail = true, append(trail, forcing{clause[open], conflict})
	}
	for _, f := range slices.Backward(trail) {
		if slices.Contains(d.nodes[conflict].clause, -f.lit) {
			conflict = d.resolve(f.reason, conflict, f.lit)
		}
	}
	return conflict
}

func (d *derivation) resolve(a, b int, pivot cnf.Lit) int {
	both := slices.Concat(d.nodes[a].clause, d.nodes[b].clause)
	resolvent := byVariable(slices.DeleteFunc(both, func(lit cnf.Lit) bool { return lit.Var() == pivot.Var() }))
	key := resolvent.String()
	if _, ok := d.known[key]; !ok {
		d.known[key], d.nodes = len(d.nodes), append(d.nodes, node{resolvent, [2]int{min(a, b), max(a, b)}, pivot})
	}
	return d.known[key]
}

// steps lists the nodes that the last lemma, the empty clause, rests on.
func (d *derivation) steps(t *theory.Theory, spell func(cnf.Lit) string) (steps Resolution) {
	used := make([]bool, len(d.nodes))
	used[d.byID[len(d.byID)-1]] = true
	for i, n := range slices.Backward(d.nodes) {
		if used[i] && n.pivot != 0 {
			used[n.parents[0]], used[n.parents[1]] = true, true
		}
	}
	numbers, denial := make([]int, len(d.nodes)), t.Statement(t.NumStatements()-1)
	for i, n := range d.nodes {
		if !used[i] {
			continue
		}
		numbers[i] = len(steps) + 1
		s := Step{Number: numbers[i], Clause: lists.Map(n.clause, spell)}
		if n.pivot != 0 {
			s.From, s.On = [2]int{numbers[n.parents[0]], numbers[n.parents[1]]}, spell(n.pivot.Var().Lit())
		} else if s.NegatedGoal = i >= denial.First; !s.NegatedGoal {
			s.Line = t.StatementOf(i).At.Line
			s.Definition = s.Line == 0
		}
		steps = append(steps, s)
	}
	return steps
}
