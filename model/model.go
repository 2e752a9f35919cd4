// Package model states a problem as data: Booleans, integer variables with finite
// domains, named rules over them, and perhaps an objective.
//
// A rule is a [Constraint]. Constraints nest, through [Not], [And], [Or], [If] and
// [Iff], and a [Compare] makes one from arithmetic, which is an [Expr].
//
// A Model is data: it says what holds, and nothing of how to solve it. Each constraint's
// Holds is its definition, and [Model.Check] judges an assignment by those alone. To solve a
// model, give it to Solutions, Count or Optimize of package clausal.
package model

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/clausal-sat/clausal/internal/meta"
)

// A Var is a variable of one model. Variables are numbered from 0 in the order
// in which they were added.
type Var int32

// A Clue is a removable part of one puzzle, such as a given or a cage. Clues
// are numbered from 0 in the order in which they were added.
type Clue int32

// A Rule is a constraint under the name that a person would give it.
type Rule struct {
	Name       string
	Constraint Constraint
	// Clues are the clues that the rule rests on. It goes when any of them goes.
	Clues []Clue
	// Implied marks a rule that follows from the others. It speeds up solving,
	// and any stage may leave it out.
	Implied bool
	ruleMetadata
}

// The embedded types are those that our own puzzles explain and draw themselves with.
type (
	ruleMetadata  = meta.Rule
	modelMetadata = meta.Holder
)

// A Model is a set of variables and the rules that they must meet. The zero
// Model is empty and ready to use. Once built, it is safe for concurrent use.
// The slices that its methods return must not be changed.
type Model struct {
	modelMetadata
	variables []variable
	domains   []Domain
	rules     []Rule
	clues     []string
	split     []Var
	objective Objective

	// snapshot is the base of the models derived from this one, if it has none itself.
	snapshot atomic.Pointer[Model]
}

type variable struct {
	name   string
	helper bool
	isBool bool
}

// NewVar adds a puzzle variable: one that is part of the answer.
func (m *Model) NewVar(name string, domain Domain) Var {
	return m.add(variable{name: name}, domain)
}

// NewHelper adds a variable that is not part of the answer, such as a carry.
// Solutions that differ in helpers alone count as one.
func (m *Model) NewHelper(name string, domain Domain) Var {
	return m.add(variable{name: name, helper: true}, domain)
}

// NewBool adds a Boolean: a variable that is 1 for true and 0 for false. It can stand
// wherever a Constraint or an Expr can, and costs one variable of a formula.
func (m *Model) NewBool(name string) Var {
	return m.add(variable{name: name, isBool: true}, Range(0, 1))
}

// NewHelperBool is NewHelper for a Boolean.
func (m *Model) NewHelperBool(name string) Var {
	return m.add(variable{name: name, helper: true, isBool: true}, Range(0, 1))
}

func (m *Model) add(v variable, domain Domain) Var {
	m.variables, m.domains = push(m.variables, v), push(m.domains, domain)
	return Var(len(m.variables) - 1)
}

// usualClues spares a batch of puzzles most of the regrowing of their lists.
const usualClues = 32

// NewClue adds a clue for rules to rest on.
func (m *Model) NewClue(name string) Clue {
	if m.clues == nil {
		m.clues = make([]string, 0, usualClues)
	}
	m.clues = append(m.clues, name)
	return Clue(len(m.clues) - 1)
}

// Require adds a rule that rests on the given clues. With none, it belongs to
// the puzzle's shape and always holds. Require panics if the constraint names
// a variable that the model does not have, or has a nil part or function, and with
// ErrOverflow if its arithmetic could pass MaxValue. The constraint's lists are
// copied; the clues and a Table's Rows are not, so that many rules can share them.
func (m *Model) Require(name string, c Constraint, clues ...Clue) {
	m.AddRule(Rule{Name: name, Constraint: c, Clues: clues})
}

// AddRule is Require for a whole Rule, such as one of another model over the same variables.
func (m *Model) AddRule(r Rule) {
	r.Constraint = m.normal(r.Constraint)
	if expected := meta.Of(m).ExpectedRules; expected > cap(m.rules) {
		m.rules, m.clues = slices.Grow(m.rules, expected-len(m.rules)), slices.Grow(m.clues, max(expected-len(m.clues), 0))
	}
	m.rules = push(m.rules, r)
}

// push is append, but doubles a list that is full. Append would copy a long one too often.
// A huge one is left to append, since each model derived from it may have a copy.
func push[T any](list []T, item T) []T {
	const huge = 1 << 18
	if len(list) == cap(list) && len(list) < huge {
		list = slices.Grow(list, len(list))
	}
	return append(list, item)
}

// Imply adds a rule that follows from the shape and the given clues.
func (m *Model) Imply(name string, c Constraint, clues ...Clue) {
	m.AddRule(Rule{Name: name, Constraint: c, Clues: clues, Implied: true})
}

// SplitOn advises engines to try the values of these variables first, in this
// order, because little can be deduced until they are fixed.
func (m *Model) SplitOn(vars ...Var) { m.split = vars }

// SplitOrder returns the advice given to SplitOn.
func (m *Model) SplitOrder() []Var { return m.split }

// NumVars returns the number of variables, helpers included.
func (m *Model) NumVars() int { return len(m.variables) }

// Name returns the name of v.
func (m *Model) Name(v Var) string { return m.variables[v].name }

// IsHelper reports whether v was added by NewHelper.
func (m *Model) IsHelper(v Var) bool { return m.variables[v].helper }

// IsBool reports whether v was added by NewBool or NewHelperBool.
func (m *Model) IsBool(v Var) bool { return m.variables[v].isBool }

// Domains returns the values that each variable may take, indexed by Var.
func (m *Model) Domains() []Domain { return m.domains }

// Rules returns the rules in the order in which they were added.
func (m *Model) Rules() []Rule { return m.rules }

// Clues returns the names of the clues, indexed by Clue.
func (m *Model) Clues() []string { return m.clues }

// String lists the variables and the rules, one a line.
func (m *Model) String() string {
	var text strings.Builder
	for v, domain := range m.domains {
		fmt.Fprintf(&text, "%s in %v\n", m.variables[v].name, domain)
	}
	for _, rule := range m.rules {
		fmt.Fprintf(&text, "%s: %s\n", rule.Name, rule.Constraint.describe(m))
	}
	if o := m.objective; o.Maximize {
		fmt.Fprintf(&text, "maximize %s\n", o.Expr.describe(m))
	} else if o.Expr != nil {
		fmt.Fprintf(&text, "minimize %s\n", o.Expr.describe(m))
	}
	return text.String()
}

// Describe spells a Constraint or an Expr over the variables of m, for people to read.
func (m *Model) Describe(part interface{ Scope() []Var }) string {
	if d, ok := part.(describer); ok {
		return d.describe(m)
	}
	return fmt.Sprint(part)
}

// Extend returns a model that starts as m and can be added to. This is how
// many puzzles share one shape. What is added to either stays out of the other.
func (m *Model) Extend() *Model {
	if base := meta.Of(m).Base; base != nil {
		return m.clone(base)
	}
	return m.clone(m.frozen())
}

// frozen returns a copy of m that never changes: the same one until m is added to.
func (m *Model) frozen() *Model {
	for {
		s := m.snapshot.Load()
		if s != nil && len(s.variables) == len(m.variables) && len(s.rules) == len(m.rules) {
			return s
		}
		m.snapshot.CompareAndSwap(s, m.clone(nil))
	}
}

// clone shares m's lists, clipped so that appending to either leaves the other alone.
func (m *Model) clone(base meta.Model) *Model {
	return &Model{
		modelMetadata: meta.Derive(m, base),
		variables:     slices.Clip(m.variables),
		domains:       slices.Clip(m.domains),
		rules:         slices.Clip(m.rules),
		clues:         slices.Clip(m.clues),
		split:         m.split,
		objective:     m.objective,
	}
}

// Narrow returns m with other domains, each a subset of the one it replaces.
func (m *Model) Narrow(domains []Domain) *Model {
	narrowed := m.Extend()
	narrowed.domains = slices.Clip(domains[:len(m.domains)])
	return narrowed
}

// Assuming returns m with the assumptions applied to its domains.
func (m *Model) Assuming(assumptions ...In) *Model {
	domains := slices.Clone(m.domains)
	for _, a := range assumptions {
		domains[a.Var] = domains[a.Var].Intersect(a.Values)
	}
	return m.Narrow(domains)
}

// Without returns m less every rule that rests on one of the clues. Variables
// and clues keep their numbers.
func (m *Model) Without(clues ...Clue) *Model {
	removed := make([]bool, len(m.clues))
	for _, clue := range clues {
		removed[clue] = true
	}
	goes := func(rule Rule) bool {
		return slices.ContainsFunc(rule.Clues, func(clue Clue) bool { return removed[clue] })
	}
	rest := m.Extend()
	rest.rules = slices.DeleteFunc(slices.Clone(m.rules), goes)
	if slices.ContainsFunc(meta.Base(rest).rules, goes) {
		meta.Of(rest).Base = nil // its rules are no longer a prefix
	}
	return rest
}
