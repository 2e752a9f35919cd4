// Package linear restates an encoded model as linear rows, which every solution satisfies. The
// encoder tells a [Collector] of each sum, at-most-one and clause of a rule, but not of the
// clauses that only spell one of those out. Any row may be left out, so one is whose numbers
// would overflow.
package linear

import (
	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/compile/emit"
	"github.com/clausal-sat/clausal/internal/compile/integer"
	"github.com/clausal-sat/clausal/internal/compile/sum"
	"github.com/clausal-sat/clausal/model"
)

// A Row says that a sum of different variables lies between bounds. The search holds those
// variables, and some stand for literals.
type Row struct {
	Terms     []model.Term
	Low, High int
}

// Unbounded is the High of a row that has no upper bound, and its negation the Low of one with no lower.
const Unbounded = 1<<63 - 1

// maxTerms is the most terms of all rows together. The simplex method would not finish with more.
const maxTerms = 1 << 20

// A Collector gathers the rows of one formula.
type Collector struct {
	w     *emit.Writer
	views *integer.Views
	// Each statement says that a form is at most 0, or is 0.
	statements []statement
	terms      int
	// definitions have, for a column that is a sum of others, that sum.
	definitions map[column]form
	used        map[column]bool
	// held has the variable of each Boolean that is in a row.
	held map[column]model.Var
	// goal is the objective, which keeps its column.
	goal column
}

type statement struct {
	form
	equal bool
}

// New returns a Collector with no rows.
func New(w *emit.Writer, views *integer.Views) *Collector {
	return &Collector{w: w, views: views, definitions: map[column]form{}, used: map[column]bool{}, held: map[column]model.Var{}}
}

func (c *Collector) state(f form, equal bool) {
	if c.terms += len(f.terms); c.terms > maxTerms {
		return
	}
	c.statements = append(c.statements, statement{f, equal})
	c.use(f)
}

func (c *Collector) use(f form) {
	for _, t := range f.terms {
		c.used[t.column] = true
	}
}

// Clause notes that one of the literals holds.
func (c *Collector) Clause(lits []cnf.Lit) {
	if len(lits) > 1 { // the search knows a single literal as a bound
		c.state(count(lits, -1, 1), false)
	}
}

// AtMostOne notes that no two of the literals hold, under the condition at hand.
func (c *Collector) AtMostOne(lits []cnf.Lit) { c.stateUnlessExcused(count(lits, 1, -1), false) }

// Sum notes that a form is at most 0 or is 0, under the condition at hand.
func (c *Collector) Sum(f sum.Form, equal bool) { c.stateUnlessExcused(formOf(f), equal) }

// stateUnlessExcused lets each literal that excuses the rule raise its limit to the most that
// the form can come to. That number is known as the big M.
func (c *Collector) stateUnlessExcused(f form, equal bool) {
	excuses := c.w.Condition()
	if len(excuses) == 0 {
		c.state(f, equal)
		return
	}
	if equal {
		c.stateUnlessExcused(form{}.plus(-1, f), false)
	}
	if most, ok := f.most(); ok && most > 0 {
		c.state(f.plus(-most, count(excuses, 1, 0)), false)
	}
}

// A Case is a literal, and the bounds that a number has if it holds.
type Case struct {
	Lit       cnf.Lit
	Low, High int
}

// Cases notes that exactly one of the cases holds, whatever the condition at hand, and bounds the number.
func (c *Collector) Cases(number sum.Form, cases []Case) {
	// The cases with the commonest value need no term.
	base, counts := 0, map[int]int{}
	for _, k := range cases {
		if counts[k.Low]++; counts[k.Low] > counts[base] {
			base = k.Low
		}
	}
	low, high := form{constant: base}, form{constant: base}
	for _, k := range cases {
		low.addLit(k.Low-base, k.Lit)
		high.addLit(k.High-base, k.Lit)
	}
	c.between(formOf(number), low, high)
}

// Product notes that z is x times y. The distances of the factors from their bounds are not
// negative, and so their products are not (McCormick, 1976).
func (c *Collector) Product(x, y, z *integer.Integer) {
	for i, a := range [...]int{x.Values.Min(), x.Values.Max()} {
		for j, b := range [...]int{y.Values.Min(), y.Values.Max()} {
			f := formOf(sum.Of(z)).plus(-b, formOf(sum.Of(x))).plus(-a, formOf(sum.Of(y))).plus(a, form{constant: b})
			if i == j {
				f = f.negated()
			}
			c.state(f, false)
		}
	}
}

// between notes that a number lies between two forms.
func (c *Collector) between(number, low, high form) {
	if gap := (form{}).plus(1, high).plus(-1, low).normal(); !gap.overflowed && len(gap.terms) == 0 && gap.constant == 0 {
		c.define(number, low)
		return
	}
	c.state(low.plus(-1, number).normal(), false)
	c.state(high.plus(-1, number).negated().normal(), false)
}

// Goal notes which integer is the objective. It may have no column yet, if it is an alias.
func (c *Collector) Goal(x *integer.Integer) {
	c.goal = column{x: x}
	c.state(form{terms: []term{{1, c.goal}}}.plus(-1, formOf(sum.Of(x))), true)
}
