package iss

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/abort"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// A rule is something that must hold. It can always be said as a formula, and often as a clue.
type rule struct {
	formula string
	// clue has no Key if the puzzle file has none for the rule.
	clue sudoku.Clue
	// name is that of the require, if it takes one.
	name string
	at   source.Position
}

// A translator turns one string into a puzzle.
type translator struct {
	puzzle *sudoku.Puzzle
	grid   *group
	groups map[string]*group
	// pieces are the regions of a Jigsaw, and boxes says that the usual boxes count.
	pieces [][]cell
	boxes  bool
	ties   string
	// params has the name of each table that has been defined, by its text.
	params map[string]string

	// current is the constraint at hand, shift how far a Replicate moves it, and inOr
	// whether it is one of several options.
	current constraint
	shift   sudoku.Cell
	inOr    bool
	// optional has the names of the constraints that have stood in an Or.
	optional map[string]bool
	// size is the length of all formulas so far.
	size int
}

// fail ends the translation. There are dozens of kinds of constraint, and they stay a line
// or two each because no argument has an error to pass up.
func (t *translator) fail(format string, args ...any) {
	abort.On(t.current.errorf(format, args...))
}

func translate(constraints []constraint) (*translator, error) {
	t := &translator{groups: map[string]*group{}, params: map[string]string{}, optional: map[string]bool{}}
	return t, abort.Catch(func() { t.translate(constraints) })
}

func (t *translator) translate(constraints []constraint) {
	t.setBoard(constraints)
	rules := t.all(constraints)
	for _, t.current = range constraints {
		if read := boardRules[t.current.name]; read != nil {
			if t.current.name != "Diagonal" { // the only one that takes an argument
				t.noMore(t.current.args)
			}
			rules = append(rules, read(t, t.current.args)...)
		}
	}
	givenAt := map[sudoku.Cell]int{}
	for _, r := range rules {
		t.add(r, givenAt)
	}
	t.puzzle.Definitions = slices.Concat(definitionsFor(t.puzzle.Clues), t.puzzle.Definitions)
}

// maxFormulas bounds what a string may expand to, well within what a puzzle file holds.
const maxFormulas = 3 << 20

func (t *translator) spend(size int) {
	if t.size += size; t.size > maxFormulas {
		t.fail("the puzzle would be longer than the limit of %d MiB", maxFormulas>>20)
	}
}

// all returns the rules of constraints that hold together, other than those of the board.
func (t *translator) all(constraints []constraint) (rules []rule) {
	for _, c := range withoutReplaced(constraints) {
		if _, isLayout := layouts[c.name]; !isLayout && boardRules[c.name] == nil {
			rules = append(rules, t.rulesOf(c)...)
		}
	}
	return rules
}

func (t *translator) rulesOf(c constraint) (rules []rule) {
	t.current = c
	t.spend(len(" and true") + len(c.name)) // even one that says nothing takes time
	for _, child := range c.children {
		if _, isLayout := layouts[child.name]; isLayout || boardRules[child.name] != nil {
			t.fail("it cannot hold %s, which is about the whole board", child.name)
		}
	}
	switch c.name {
	case "And":
		return t.all(c.children)
	case "Or":
		return []rule{t.anyOf(c)}
	case "Replicate":
		return t.replicate(c)
	}
	read := localRules[c.name]
	if read == nil {
		t.fail("unsupported constraint")
	}
	rules = read(t, c.args)
	for i := range rules {
		t.spend(len(rules[i].formula))
		rules[i].at, t.optional[c.name] = c.at, t.optional[c.name] || t.inOr
	}
	return rules
}

func (t *translator) anyOf(c constraint) rule {
	defer func(was bool) { t.inOr = was }(t.inOr)
	t.inOr = true
	options := lists.Map(c.children, func(child constraint) string { return conjunction(t.rulesOf(child)).formula })
	return rule{formula: joined(options, " or ", "false")}
}

func conjunction(rules []rule) rule {
	parts := lists.Map(rules, func(r rule) string { return r.formula })
	return rule{formula: joined(parts, " and ", "true")}
}

func joined(formulas []string, connective, empty string) string {
	if len(formulas) > 1 {
		return "(" + strings.Join(formulas, connective) + ")"
	}
	return cmp.Or(strings.Join(formulas, ""), empty)
}

// replicate copies constraints from an origin to each target. The targets are a set of
// bits, which count on from the origin in reading order.
func (t *translator) replicate(c constraint) (rules []rule) {
	outer := t.shift
	defer func() { t.shift = outer }()
	t.shift = sudoku.Cell{}
	args := append(slices.Clone(c.args), "", "")
	origin := t.cell(cmp.Or(args[1], "R1C1"))
	for _, offset := range t.setBits(args[0]) {
		target := cell{origin.group, origin.index + offset}
		if t.current = c; target.index >= target.count {
			t.fail("a target lies off the board")
		}
		from, to := origin.place(), target.place()
		t.shift = sudoku.Cell{Row: outer.Row + to.Row - from.Row, Column: outer.Column + to.Column - from.Column}
		rules = append(rules, t.all(c.children)...)
	}
	return rules
}

// add states a rule in the plainest way that the puzzle file has: as a given, as a clue, or
// as a require. GivenAt has the line on which each given stands.
func (t *translator) add(r rule, givenAt map[sudoku.Cell]int) {
	p := t.puzzle
	if r.clue.Key == "candidates" && len(r.clue.Values) == 1 {
		at, value := r.clue.Cells[0], r.clue.Values[0]
		switch given := &p.Givens[at.Row-1][at.Column-1]; {
		case *given == sudoku.Blank || *given == value:
			*given, givenAt[at] = value, r.at.Line
			return
		case givenAt[at] != r.at.Line:
			abort.On(r.at.Errorf("%v has another value on line %d; if the lines are different puzzles, put --- between them", at, givenAt[at]))
		}
	}
	// The puzzle file refuses some clues that ISS takes, such as a line of one cell.
	alone := *p
	alone.Clues, alone.Definitions = []sudoku.Clue{r.clue}, nil
	switch {
	case r.clue.Key != "" && alone.Validate() == nil:
		p.Clues = append(p.Clues, r.clue)
	case r.name != "":
		name := strings.NewReplacer(`"`, "'", `\`, "/").Replace(source.OneLine(r.name))
		p.Clues = append(p.Clues, sudoku.Clue{Key: "require", Text: `"` + name + `": ` + r.formula})
	default:
		p.Clues = append(p.Clues, sudoku.Clue{Key: "require", Text: r.formula})
	}
}

// call returns the rule that one of the library's definitions holds of the arguments.
func call(name string, args ...any) rule {
	inner := list(args)
	return rule{formula: name + "(" + inner[1:len(inner)-1] + ")"}
}

// orClue adds the clue that says the same, unless one of the cells is an extra cell.
func (r rule) orClue(clue sudoku.Clue, cells []cell) rule {
	for _, c := range cells {
		if c.name != "" {
			return r
		}
		clue.Cells = append(clue.Cells, c.place())
	}
	r.clue = clue
	return r
}

// param defines a constant, once for each text, and returns its name.
func (t *translator) param(stem, text string) string {
	if t.params[text] == "" {
		t.spend(len(text))
		t.params[text] = fmt.Sprint(stem, len(t.params)+1)
		t.puzzle.Definitions = append(t.puzzle.Definitions, "param "+t.params[text]+" = "+text)
	}
	return t.params[text]
}
