package grade

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/decode"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/internal/teach/logic"
	"github.com/clausal-sat/clausal/model"
)

// A Counterexample is a setting of the atoms on which file and exercise disagree.
type Counterexample struct {
	// Shows is TooWeak or TooStrong.
	Shows Verdict `json:"shows"`
	// Grid is the board, if there is one. A cell is 0 if it is empty, its value (1
	// for a queen), or a list if it has several.
	Grid [][]any `json:"grid,omitempty"`
	// True names the atoms that are true, and Variables has the file's numbers
	// for them. All other atoms are false.
	True      []string  `json:"true"`
	Variables []cnf.Var `json:"variables,omitempty"`
	// Cells are the rows and columns that the rule or the clause is about.
	Cells [][2]int `json:"cells,omitempty"`

	// Rule is a rule that a wrongly allowed setting breaks.
	Rule string `json:"rule,omitempty"`

	// Lines are a minimal set of lines that forbid a valid setting. Line is the
	// first, Clause its text, and Meaning the same in the exercise's terms.
	Lines   []int  `json:"lines,omitempty"`
	Line    int    `json:"line,omitempty"`
	Clause  string `json:"clause,omitempty"`
	Meaning string `json:"meaning,omitempty"`

	// Holds has the true atoms, and Vars what the rule or the clause is about, in the
	// terms of the reference.
	Holds []Value     `json:"-"`
	Vars  []model.Var `json:"-"`

	// piece stands for a true atom on a board with no values, or is "".
	piece string
}

func (e *Exercise) counterexample(shows Verdict, s *submission, values cnf.Assignment) *Counterexample {
	c := &Counterexample{Shows: shows, True: []string{}}
	if len(e.atoms[0].place) == 2 {
		if c.piece = "Q"; e.problem != nil {
			c.piece = "#"
		}
	}
	for range e.side {
		c.Grid = append(c.Grid, slices.Repeat([]any{0}, e.side))
	}
	for i, a := range e.atoms {
		if !values.Holds(cnf.Lit(i + 1)) {
			continue
		}
		c.True, c.Holds = append(c.True, a.name), append(c.Holds, a.means)
		if s.source.Atoms == nil {
			c.Variables = append(c.Variables, s.variableOf[i+1])
		}
		if e.side > 0 {
			cell := &c.Grid[a.place[0]-1][a.place[1]-1]
			*cell = withValue(*cell, append(slices.Clip(a.place), 1)[2])
		}
	}
	return c
}

func withValue(cell any, value int) any {
	if several, ok := cell.([]int); ok {
		return append(several, value)
	}
	if cell != 0 {
		return []int{cell.(int), value}
	}
	return value
}

// brokenRule names a rule that the values break, and atoms that it is about. It prefers a
// clash, which a reader can see, to the gap that the clash leaves elsewhere.
func (e *Exercise) brokenRule(ctx context.Context, values cnf.Assignment) (string, cnf.Clause) {
	best := -1
	for i, clause := range e.rules.Clauses() {
		if e.falsifies(values, clause) && (best < 0 || len(clause) < len(e.rules.Clause(best))) {
			best = i
		}
	}
	if best >= 0 {
		return e.ruleOf(best), e.rules.Clause(best)
	}
	if e.model != nil && len(e.blocks) == e.model.NumVars() {
		decoded, _ := decode.Values(e.blocks, values) // no clause over atoms is false, so each has one value
		if broken, ok := errors.AsType[*model.Violation](e.model.Check(decoded)); ok {
			var lits cnf.Clause
			for _, v := range broken.Vars {
				lits = append(lits, e.blocks[v].First.Lit())
			}
			return broken.Rule, lits
		}
	}
	if guilty := e.guiltyClauses(ctx, e.rules, values); len(guilty) > 0 {
		return e.ruleOf(guilty[len(guilty)-1]), nil
	}
	return "", nil
}

// falsifies reports whether the atoms alone make the clause false.
func (e *Exercise) falsifies(values cnf.Assignment, clause cnf.Clause) bool {
	return !slices.ContainsFunc(clause, func(lit cnf.Lit) bool { return int(lit.Var()) > len(e.atoms) || values.Holds(lit) })
}

// guiltyClauses returns a minimal set of clauses that forbid the values. It is
// empty if the time runs out.
func (e *Exercise) guiltyClauses(ctx context.Context, f *cnf.Formula, values cnf.Assignment) (guilty []int) {
	open := &theory.Theory{Formula: f}
	for i, clause := range f.Clauses() {
		if e.falsifies(values, clause) {
			return []int{i}
		}
		if !slices.ContainsFunc(clause, func(lit cnf.Lit) bool { return int(lit.Var()) <= len(e.atoms) && values.Holds(lit) }) {
			open.Statements = append(open.Statements, theory.Statement{First: i, End: i + 1})
		}
	}
	var facts []cnf.Clause
	for _, lit := range e.literals(values) {
		facts = append(facts, cnf.Clause{lit})
	}
	core, _ := logic.Core(ctx, open, choose.Embedded(), facts...)
	for _, statement := range core {
		guilty = append(guilty, statement.First)
	}
	return guilty
}

// mark notes the cells and variables that a clause is about.
func (e *Exercise) mark(c *Counterexample, clause cnf.Clause) {
	for _, lit := range clause {
		if int(lit.Var()) > len(e.atoms) {
			continue
		}
		a := e.atoms[lit.Var()-1]
		if !slices.Contains(c.Vars, a.means.Var) {
			c.Vars = append(c.Vars, a.means.Var)
		}
		if e.side > 0 && !slices.Contains(c.Cells, [2]int(a.place)) {
			c.Cells = append(c.Cells, [2]int(a.place))
		}
	}
}

// spell writes a clause in the exercise's terms.
func (e *Exercise) spell(clause cnf.Clause) string {
	if len(clause) == 0 {
		return "false"
	}
	words := make([]string, len(clause))
	for i, lit := range clause {
		words[i] = "an extra variable"
		if int(lit.Var()) <= len(e.atoms) {
			words[i] = e.atoms[lit.Var()-1].name
		}
		if lit < 0 {
			words[i] = "not " + words[i]
		}
	}
	return strings.Join(words, " or ")
}
