package grade

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/meta"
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

// counterexample returns the one in which just these values hold. It has a board if each of
// them is an atom with a place.
func (e *Exercise) counterexample(shows Verdict, holds []Value, names []string) *Counterexample {
	c := &Counterexample{Shows: shows, True: append([]string{}, names...), Holds: holds}
	if e.side == 0 {
		return c
	}
	if len(e.atoms[0].place) == 2 {
		if c.piece = "Q"; e.problem != nil {
			c.piece = "#"
		}
	}
	for range e.side {
		c.Grid = append(c.Grid, slices.Repeat([]any{0}, e.side))
	}
	for _, a := range e.atoms { // they are in the same order
		if len(holds) > 0 && a.means == holds[0] {
			cell := &c.Grid[a.place[0]-1][a.place[1]-1]
			*cell, holds = withValue(*cell, append(slices.Clip(a.place), 1)[2]), holds[1:]
		}
	}
	if len(holds) > 0 {
		c.Grid = nil
	}
	return c
}

// counterexampleAt returns the one for values of the atoms.
func (g *grading) counterexampleAt(shows Verdict, values cnf.Assignment) *Counterexample {
	var holds []Value
	var names []string
	var variables []cnf.Var
	for i, a := range g.atoms {
		if values.Holds(cnf.Lit(i + 1)) {
			holds, names, variables = append(holds, a.means), append(names, a.name), append(variables, g.file.variableOf[i+1])
		}
	}
	c := g.counterexample(shows, holds, names)
	if g.file.source.Atoms == nil {
		c.Variables = variables
	}
	return c
}

// counterexampleOf returns the one for values of the reference's variables.
func (p *pair) counterexampleOf(shows Verdict, valueOf func(model.Var) int) *Counterexample {
	var holds []Value
	var names []string
	m := modelOf(p.problem)
	for v := range answerVars(m) {
		switch value := valueOf(v); {
		case !m.IsBool(v):
			holds, names = append(holds, Value{v, value}), append(names, m.Name(v)+"="+meta.ValueName(m, v, value))
		case value == 1:
			holds, names = append(holds, Value{v, 1}), append(names, m.Name(v))
		case value != 0: // the file has declared it as a var
			holds, names = append(holds, Value{v, value}), append(names, fmt.Sprintf("%s=%d", m.Name(v), value))
		}
	}
	return p.counterexample(shows, holds, names)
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

// brokenRule names a rule that the values break, and atoms that it is about.
func (g *grading) brokenRule(ctx context.Context, values cnf.Assignment) (string, cnf.Clause) {
	m := g.model
	if g.problem != nil {
		m = modelOf(g.problem)
		for _, cell := range g.cells { // its rules mean nothing until each var has one value
			name := m.Name(g.atoms[cell[0]-1].means.Var)
			if held := slices.DeleteFunc(slices.Clone(cell), func(lit cnf.Lit) bool { return !values.Holds(lit) }); len(held) > 1 {
				return name + " has only one value", held
			} else if len(held) == 0 {
				return name + " has a value", cell
			}
		}
	}
	// One clause cannot tell which of the rules that share a helper are to blame.
	if i := g.shortestFalseClause(values); i >= 0 && (g.problem == nil || !hasHelpers(m)) {
		return g.ruleOf(i), g.rules.Clause(i)
	}
	if m == nil {
		if guilty := g.guiltyClauses(ctx, g.rules, values); len(guilty) > 0 {
			return g.ruleOf(guilty[len(guilty)-1]), nil
		}
		return "", nil
	}
	found, _ := byAtoms(new(model.Model), m, g.Options, func(atom cnf.Var) model.Constraint {
		if values.Holds(atom.Lit()) {
			return model.And{}
		}
		return model.Or{}
	}).RefuteRules(ctx) // if time runs out, no rule is named
	if found == nil {
		return "", nil
	}
	return namesOf(found.Rules), g.atomsOfVars(varsOf(found))
}

// shortestFalseClause returns -1 if there is none. The shortest is a clash, which a reader
// can see, and not the gap that the clash leaves elsewhere.
func (e *Exercise) shortestFalseClause(values cnf.Assignment) int {
	best := -1
	for i, clause := range e.rules.Clauses() {
		if e.falsifies(values, clause) && (best < 0 || len(clause) < len(e.rules.Clause(best))) {
			best = i
		}
	}
	return best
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
	facts := lists.Map(e.literals(values), func(lit cnf.Lit) cnf.Clause { return cnf.Clause{lit} })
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

// markVars is mark for variables of the reference. A var that is too wide has no atoms.
func (p *pair) markVars(c *Counterexample, vars []model.Var) {
	c.Vars = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(vars))), modelOf(p.problem).IsHelper)
	p.mark(c, p.atomsOfVars(vars))
}

func (e *Exercise) atomsOfVars(vars []model.Var) (atoms cnf.Clause) {
	vars = slices.Sorted(slices.Values(vars))
	for i, a := range e.atoms {
		if _, found := slices.BinarySearch(vars, a.means.Var); found {
			atoms = append(atoms, cnf.Lit(i+1))
		}
	}
	return atoms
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
