// Package emit is what every encoding writes its clauses with. A [Writer] works out the
// constants in a clause, adds the condition of the rule at hand, keeps to the limits on
// size, and remembers where each clause came from and what each variable means.
package emit

import (
	"context"
	"math"
	"slices"

	"github.com/clausal-sat/clausal/cnf"
)

// True and False may stand wherever a literal may. They never reach the Sink.
const (
	True  cnf.Lit = math.MaxInt32
	False         = -True
)

// Signed returns the literal as it is for an odd number, and negated for an even one.
func Signed(lit cnf.Lit, bit int) cnf.Lit { return lit * cnf.Lit(2*(bit&1)-1) }

// A Sink takes variables and clauses. A *cnf.Formula is one, and a running solver can be.
type Sink interface {
	// NewVars adds n variables, and returns the first.
	NewVars(n int) cnf.Var
	// Add adds a clause. It must not keep the slice.
	Add(clause ...cnf.Lit)
}

// A Size says how large a formula is.
type Size struct{ Variables, Clauses, Literals int }

// A Writer writes one formula. Its methods end the encoding with abort.On when the context
// ends or a limit is passed, so call them under abort.Catch.
type Writer struct {
	// Sink is nil for a Writer that only counts.
	Sink    Sink
	Context context.Context
	// Describe makes the Writer record what each variable means.
	Describe bool
	// OnLarge, if not nil, is called once, when the formula starts to take much memory.
	OnLarge func()
	// OnClause, if not nil, hears of each clause that is not written Quietly.
	OnClause func([]cnf.Lit)

	Size
	// Refuted is set once a clause has come out empty.
	Refuted bool

	// unless is the condition: a clause need not hold if one of these does.
	unless    []cnf.Lit
	origin    Origin
	sections  []Section
	meanings  []meaning // by variable
	gates     map[string]gate
	truth     cnf.Lit // a variable that is always true, once one is needed
	nextCheck int

	clause []cnf.Lit // the one that is being put together
	key    []byte    // of the gate that is being looked up
}

// NewVars adds n variables in a row, and returns the first. The caller gives them their
// meanings, with Name.
func (w *Writer) NewVars(n int) cnf.Var {
	first := cnf.Var(w.Variables + 1)
	if w.Sink != nil {
		first = w.Sink.NewVars(n)
	}
	w.Variables = int(first) + n - 1
	return first
}

// Shed forgets the gates and the sections so far.
func (w *Writer) Shed() { w.gates, w.sections = nil, nil }

// NewLit adds a variable. Its meaning is asked for at once, and only if Describe is set.
func (w *Writer) NewLit(meaning func() string) cnf.Lit {
	lit := w.NewVars(1).Lit()
	w.Name(lit, meaning)
	return lit
}

// Clause adds a clause of the rule at hand, which binds only under its condition.
func (w *Writer) Clause(lits ...cnf.Lit) {
	w.clause = append(w.clause[:0], w.unless...)
	w.finish(lits)
}

// Implies adds the clause "if condition, then one of options".
func (w *Writer) Implies(condition cnf.Lit, options ...cnf.Lit) {
	if condition != False {
		w.clause = append(w.clause[:0], w.unless...)
		if condition != True {
			w.clause = append(w.clause, -condition)
		}
		w.finish(options)
	}
}

// Same says that two literals are equal.
func (w *Writer) Same(a, b cnf.Lit) {
	if a != b {
		w.Clause(-a, b)
		w.Clause(a, -b)
	}
}

// Define adds a clause that binds under no condition. It may only say what a new
// variable stands for, and so all rules can share it.
func (w *Writer) Define(lits ...cnf.Lit) {
	w.clause = w.clause[:0]
	w.finish(lits)
}

// finish adds the clause that w.clause begins, with the constants in it worked out.
func (w *Writer) finish(lits []cnf.Lit) {
	for _, lit := range lits {
		if lit == True {
			return
		}
		if lit != False {
			w.clause = append(w.clause, lit)
		}
	}
	if len(w.clause) == 0 {
		// Not every reader of DIMACS takes the empty clause.
		w.clause = append(w.clause, w.NewLit(func() string { return "a contradiction" }))
		w.add()
		w.clause[0], w.Refuted = -w.clause[0], true
	}
	w.add()
}

func (w *Writer) add() {
	if w.Count(1, len(w.clause)); w.Sink != nil {
		w.Sink.Add(w.clause...)
	}
	if w.OnClause != nil {
		w.OnClause(w.clause)
	}
}

// Quietly runs encode for clauses that only spell out what a linear row says better.
func (w *Writer) Quietly(encode func()) {
	listener := w.OnClause
	w.OnClause = nil
	encode()
	w.OnClause = listener
}

// Condition returns the literals that excuse the clauses at hand. It is empty for a rule
// that always binds.
func (w *Writer) Condition() []cnf.Lit { return w.unless }

// Unless runs encode with another condition: its clauses need not hold if one of the
// literals does. With none, every clause is a definition.
func (w *Writer) Unless(lits []cnf.Lit, encode func()) {
	outer := w.unless
	w.unless = lits
	encode()
	w.unless = outer
}

// When runs encode for clauses that also need hold only if the literal does.
func (w *Writer) When(lit cnf.Lit, encode func()) {
	switch lit {
	case False:
	case True:
		encode()
	default:
		w.Unless(append(slices.Clip(w.unless), -lit), encode)
	}
}

// Real returns a literal of the formula, also for True and False.
func (w *Writer) Real(lit cnf.Lit) cnf.Lit {
	if lit != True && lit != False {
		return lit
	}
	if w.truth == 0 {
		w.truth = w.NewLit(func() string { return "true" })
		w.Define(w.truth)
	}
	return w.truth * (lit / True)
}
