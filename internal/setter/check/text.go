package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/engine/answer"
	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/model"
)

// A page is the text of a report while it is written.
type page struct {
	*Report
	Summary
	strings.Builder
	colour bool
}

// Text returns the report for a reader. Its first word is the verdict. Marked
// cells stand in brackets, and with colour also in red.
func (r *Report) Text(colour bool) (string, error) {
	summary, err := r.Summary()
	if err != nil {
		return "", err
	}
	p := &page{Report: r, Summary: summary, colour: colour}
	p.WriteString(r.headline() + "\n")
	switch r.Verdict {
	case None:
		if p.isGrouped() {
			p.ruleConflict()
			break
		}
		p.conflict()
		p.doubt()
		p.suspects()
	case Several:
		p.twoSolutions()
		p.remedy()
	case Unique:
		p.redundant()
	}
	return p.String(), nil
}

// headline says the verdict in one line.
func (r *Report) headline() string {
	if rules := answer.Unapplied(r.Model); len(rules) > 0 {
		left := map[Verdict]string{None: "no solution", Unique: "exactly one solution", Several: "more than one solution"}[r.Verdict]
		return fmt.Sprintf("%s: the applied rules leave %s; unapplied: %s", r.Verdict, left, answer.Quote(rules))
	}
	return map[Verdict]string{
		None:    "none: the puzzle has no solution",
		Unique:  "unique: the puzzle has exactly one solution",
		Several: "several: the puzzle has more than one solution",
	}[r.Verdict]
}

func (p *page) heading(format string, args ...any) { fmt.Fprintf(p, "\n"+format+"\n", args...) }

// list writes givens several to a line, and longer clues one to a line.
func (p *page) list(clues []NamedClue) {
	const perLine = 9
	names := lists.Map(clues, func(clue NamedClue) string { return clue.Clue })
	long := func(name string) bool { return strings.Contains(name, " ") }
	for line := range slices.Chunk(slices.DeleteFunc(slices.Clone(names), long), perLine) {
		fmt.Fprintf(p, "  %s\n", strings.Join(line, " "))
	}
	for _, name := range names {
		if long(name) {
			fmt.Fprintf(p, "  %s\n", name)
		}
	}
}

// values writes what the first solution has for the variables, in a form that can be added to the puzzle.
func (p *page) values(vars []model.Var) {
	rules, grouped := kind.Can[Grouped](p.Puzzle)
	if !grouped {
		p.list(lists.Map(vars, p.namedValue))
		return
	}
	for _, v := range vars { // in a model, an indented line would go on with the one above
		fmt.Fprintln(p, rules.Given(v, p.Report.Solutions[0][v]))
	}
}

// grid draws a puzzle that has a board, with these values, or with its givens if
// they are nil.
func (p *page) grid(values model.Assignment, clues []NamedClue) {
	marked := map[[2]int]bool{}
	for _, clue := range clues {
		for _, cell := range clue.Cells {
			marked[cell] = true
		}
	}
	if board, ok := kind.Can[Board](p.Puzzle); ok {
		p.WriteString("\n" + board.Marked(values, marked, p.colour))
	}
}

func (p *page) doubt() {
	if board, ok := kind.Can[Board](p.Puzzle); ok && board.Doubt() != "" {
		p.heading("%s", board.Doubt())
	}
}

func (p *page) isGrouped() bool {
	_, grouped := kind.Can[Grouped](p.Puzzle)
	return grouped
}

// rules writes one to a line, each above its instances.
func (p *page) rules(rules []NamedClue) {
	const mostShown = 20
	for _, rule := range rules {
		fmt.Fprintf(p, "  %s\n", rule.Clue)
		for _, instance := range rule.Instances[:min(mostShown, len(rule.Instances))] {
			fmt.Fprintf(p, "    %s\n", strings.TrimSpace(strings.TrimPrefix(instance, rule.Clue)))
		}
		if more := len(rule.Instances) - mostShown; more > 0 {
			fmt.Fprintf(p, "    and %d more, which --format json lists\n", more)
		}
	}
}

func (p *page) ruleConflict() {
	switch n := len(p.Summary.Conflict); {
	case p.Summary.Conflict == nil:
	case n == 0:
		p.heading("The declarations cannot be met, whatever the rules.")
	case n == 1:
		p.heading("This rule cannot be met:")
	default:
		p.heading("These %d rules clash; remove any one, and the rest of them can be met:", n)
	}
	p.rules(p.Summary.Conflict)
}

func (p *page) conflict() {
	switch clues := p.Summary.Conflict; {
	case clues == nil:
		return
	case len(clues) == 0:
		p.heading("The rules cannot be met, whatever the clues.")
		return
	case len(clues) == 1:
		p.heading("This clue cannot be met:")
	default:
		p.heading("These %d clues clash; remove any one, and the rest of them can be met:", len(clues))
	}
	p.list(p.Summary.Conflict)
	p.grid(nil, p.Summary.Conflict)
}

func (p *page) suspects() {
	if len(p.Summary.Conflict) == 0 {
		return
	}
	if len(p.Summary.Suspects) == 0 {
		p.heading("No change to a single clue gives a solution, so more than one is wrong.")
		return
	}
	p.heading("Likely typos, the likeliest first:")
	for _, s := range p.Summary.Suspects {
		fmt.Fprintf(p, "  %s: %s\n", s.Clue, s.Remedy())
	}
}

// Remedy says the best that removing or correcting the suspect does.
func (s NamedSuspect) Remedy() string {
	var best []string
	for _, c := range s.Corrections {
		if c.Verdict == s.Corrections[0].Verdict {
			best = append(best, c.Clue)
		}
	}
	const mostShown = 3
	if len(best) > mostShown {
		best = append(best[:mostShown], "others")
	}
	var ways []string
	if len(best) > 0 {
		ways = append(ways, "as "+strings.Join(best, " or "))
	}
	if s.Removed == Unique || !s.Unique {
		ways = append(ways, "without it")
	}
	if s.Unique {
		return "one solution " + strings.Join(ways, ", or ")
	}
	return "several solutions " + strings.Join(ways, ", or ")
}

func (p *page) twoSolutions() {
	if p.Grids == nil {
		p.heading("Two of them, which differ in %s:", p.differingNames())
		gap := "\n"
		if strings.Contains(p.Summary.Solutions[0], "\n") { // boards, and not equations
			gap = "\n\n"
		}
		fmt.Fprintf(p, "  %s\n", strings.ReplaceAll(strings.Join(p.Summary.Solutions, gap), "\n", "\n  "))
		return
	}
	p.heading("Two of them, with the %d cells that differ marked:", len(p.Differences))
	for _, values := range p.Report.Solutions {
		p.grid(values, p.Differences)
	}
}

func (p *page) differingNames() string {
	return strings.Join(lists.Map(p.differences(), p.Model.Name), ", ")
}

func (p *page) remedy() {
	switch {
	case p.Report.Common == nil:
	case len(p.Report.Common) == 0:
		p.heading("Nothing is the same in all solutions.")
	case p.Grids == nil:
		p.heading("The same in all solutions:")
		p.values(p.Report.Common)
	default:
		p.heading("The same in all solutions:")
		values := make(model.Assignment, p.Model.NumVars())
		for _, v := range p.Report.Common {
			values[v] = p.Report.Solutions[0][v]
		}
		p.grid(values, nil)
	}
	if len(p.Report.Additions) > 0 {
		p.heading("To make the first solution the only one, add:")
		p.values(p.Report.Additions)
	} else if p.Report.Additions != nil {
		p.heading("It is far from unique: %d more givens, chosen one by one, were not enough.", maxAdditions)
	}
	if p.isCutShort && p.Report.Additions == nil {
		p.heading("Neither what would make it unique nor what is the same in all solutions was found quickly; --timeout gives the search longer.")
	} else if p.isCutShort {
		p.heading("What is the same in all solutions was not found quickly; --timeout gives the search longer.")
	}
}

func (p *page) redundant() {
	switch clues := p.Summary.Redundant; {
	case clues == nil:
	case len(clues) == 0:
		p.heading("Every clue is needed.")
	case p.isGrouped():
		p.heading("Redundant; any one of these can go, though perhaps not two. Below a rule that is needed stand its spare instances:")
		p.rules(clues)
	default:
		p.heading("Redundant; any one of these can go, though perhaps not two:")
		p.list(clues)
		p.grid(nil, clues)
	}
}
