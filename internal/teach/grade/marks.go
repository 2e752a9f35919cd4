package grade

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
)

// This file turns a report into marks.

// The names of the tests that are no rule of the exercise.
const (
	onlySolutionsTest = "allows only solutions"
	everySolutionTest = "allows every solution"
	objectiveTest     = "has the same objective"
	maxClausesTest    = "max-clauses"
	clausesOnlyTest   = "clauses-only"
)

// A Test is one thing that a file earns points for.
type Test struct {
	Name     string  `json:"name"`
	Score    float64 `json:"score"`
	MaxScore float64 `json:"max_score"`
	// Fault says why the test has failed, or is "".
	Fault string `json:"output,omitempty"`
}

// findings are what the marks rest on, beside the Rules. Each is true only if it is proved.
type findings struct {
	allowsOnlySolutions, allowsEverySolution, hasSolution bool
	isShortEnough, hasOnlyClauses                         bool
}

// Tests lists the tests of the exercise, with what each is worth. They are the same for
// every file. It is an error to give points to a name that none has.
func (e *Exercise) Tests(o Options, points map[string]float64) ([]Test, error) {
	var names []string
	if e.problem != nil {
		for _, rule := range e.problem.Rules() {
			if !slices.Contains(names, rule.Name) {
				names = append(names, rule.Name)
			}
		}
	}
	if len(names) == 0 {
		names = append(names, onlySolutionsTest)
	}
	names = append(names, everySolutionTest)
	if e.problem.HasObjective() {
		names = append(names, objectiveTest)
	}
	if o.MaxClauses > 0 {
		names = append(names, maxClausesTest)
	}
	if o.ClausesOnly {
		names = append(names, clausesOnlyTest)
	}
	for _, name := range slices.Sorted(maps.Keys(points)) {
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("there is no test %q; the tests are: %s", name, strings.Join(names, "; "))
		}
	}
	tests := make([]Test, len(names))
	for i, name := range names {
		tests[i] = Test{Name: name, MaxScore: 1}
		if worth, ok := points[name]; ok {
			tests[i].MaxScore = worth
		}
	}
	return tests, nil
}

// Mark scores a file by its reports, of which a sweep has one for each size. It returns the
// one with the worst verdict. A rule counts as implied, and a test as passed, only if it is so in all.
func Mark(tests []Test, reports ...Report) Report {
	r := slices.MaxFunc(reports, func(a, b Report) int { return severity(a) - severity(b) })
	r.Rules = slices.Clone(r.Rules)
	var verdicts []string
	for _, size := range reports {
		verdicts = append(verdicts, size.Sweep+" "+string(size.Verdict))
		if size.ConditionsMet != nil && !*size.ConditionsMet && (r.ConditionsMet == nil || *r.ConditionsMet) {
			r.ConditionsMet, r.caveat = size.ConditionsMet, cmp.Or(r.caveat, ", but a condition is not met with "+size.Sweep)
		}
		for _, rule := range size.Rules {
			if i := r.indexOfRule(rule.Rule); i >= 0 && rule.status() != implied && r.Rules[i].status() != notImplied {
				r.Rules[i] = rule
			}
		}
	}
	if len(reports) > 1 {
		r.note("the verdicts at each size are: %s", strings.Join(verdicts, ", "))
	}
	r.tests = slices.Clone(tests)
	for i := range r.tests {
		test := &r.tests[i]
		for _, size := range reports {
			if size.Verdict == Vacuous && r.Verdict != Vacuous { // the file is right to have no solution there
				size.Verdict, size.NoSolution, size.hasSolution = Equivalent, "", true
			}
			if fault := size.faultIn(test.Name); fault != "" && test.Fault == "" {
				test.Fault = strings.TrimPrefix(size.Sweep+": "+fault, ": ")
			}
		}
		if test.Fault == "" {
			test.Score = test.MaxScore
		}
		r.Score, r.MaxScore = addPoints(r.Score, test.Score), addPoints(r.MaxScore, test.MaxScore)
	}
	return r
}

// addPoints makes 0.1 and 0.2 add up to 0.3.
func addPoints(a, b float64) float64 { return math.Round((a+b)*1e6) / 1e6 }

// severity puts Vacuous first, since a size that has solutions shows what it could not.
// For the same reason, such a size is preferred among those with one verdict.
func severity(r Report) int {
	rank := 2 * slices.Index([]Verdict{Vacuous, Equivalent, Undecided, WrongObjective, TooStrong, TooWeak, Both, Unreadable}, r.Verdict)
	if r.NoSolution == "exercise" {
		rank--
	}
	return rank
}

func (r Report) indexOfRule(name string) int {
	return slices.IndexFunc(r.Rules, func(rule RuleReport) bool { return rule.Rule == name })
}

// faultIn says why a test fails, or returns "".
func (r Report) faultIn(test string) string {
	const open = "This could not be proved."
	unless := func(passed bool, fault string) string {
		if passed {
			return ""
		}
		return fault
	}
	refuted := func(verdict Verdict, fault string) string {
		if r.Verdict == verdict || r.Verdict == Both {
			return fault
		}
		return open
	}
	switch rule := r.indexOfRule(test); {
	case r.Verdict == Unreadable:
		return "The file cannot be read."
	case rule >= 0 && r.Rules[rule].status() == notImplied:
		return "The file allows something that breaks this rule."
	case rule >= 0 && r.Rules[rule].status() != implied:
		return open
	case rule >= 0:
		return r.faultOfAllRules()
	case test == onlySolutionsTest:
		return cmp.Or(unless(r.allowsOnlySolutions, refuted(TooWeak, "The file allows something that breaks the rules.")), r.faultOfAllRules())
	case test == everySolutionTest:
		return unless(r.allowsEverySolution, refuted(TooStrong, "The file forbids something that is valid."))
	case test == objectiveTest:
		return unless(r.Verdict == Equivalent, "The file must have the same solutions, and rank them alike.")
	case test == maxClausesTest && r.ConditionsMet != nil:
		return unless(r.isShortEnough, fmt.Sprintf("The file has too many clauses: %d.", r.Clauses))
	case test == clausesOnlyTest && r.ConditionsMet != nil:
		return unless(r.hasOnlyClauses, "The file has a line that is no clause.")
	}
	return open
}

// faultOfAllRules says why it means nothing that the file implies a rule, or returns "".
func (r Report) faultOfAllRules() string {
	switch {
	case r.NoSolution == "submission" || r.NoSolution == "both":
		return "The file has no solution, so no rule earns anything."
	case !r.hasSolution:
		return "No solution of the file was found, so no rule earns anything."
	}
	for _, name := range []string{oneValueRule, domainRule} {
		if i := r.indexOfRule(name); i >= 0 && r.Rules[i].status() != implied {
			return "No rule earns anything unless " + name + "."
		}
	}
	return ""
}

// Gradescope returns a marked report as the value of Gradescope's results.json. Gradescope
// would take its output for HTML, so every format is set to plain text.
func (r Report) Gradescope() any {
	const mostBytes = 50_000
	output := r.String()
	if len(output) > mostBytes {
		output = strings.ToValidUTF8(output[:mostBytes], "") + "..."
	}
	type test struct {
		Test
		Status string `json:"status"`
	}
	tests := make([]test, len(r.tests))
	for i, t := range r.tests {
		if tests[i] = (test{t, "passed"}); t.Fault != "" {
			tests[i].Status = "failed"
		}
	}
	return map[string]any{
		"score": r.Score, "output": output, "tests": tests,
		"output_format": "text", "test_output_format": "text", "test_name_format": "text",
	}
}
