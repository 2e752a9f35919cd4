package grade

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/language/ground"
	"github.com/clausal-sat/clausal/internal/read/theory"
)

// This file notices a file that is for another size of the exercise. Its counterexamples
// alone would only puzzle the student.

// otherSize returns a sentence that says so, or "". The names may be nil.
func (e *Exercise) otherSize(t *theory.Theory, n *names) string {
	if side := e.sideOf(t.Formula); side > 0 && side != e.side {
		return fmt.Sprintf("the file is for another size of board: %dx%[1]d, where the exercise is %dx%[2]d", side, e.side)
	}
	if e.problem == nil {
		return ""
	}
	return n.outOfRange()
}

// otherParams is otherSize for a model that is no board. It looks for a value of one param
// that would give the exercise as many atoms as the file has.
func (e *Exercise) otherParams(ctx context.Context, t *theory.Theory) string {
	const reach = 16
	count := countShown(t)
	if e.problem == nil || count == len(e.atoms) {
		return ""
	}
	for _, param := range e.problem.Params() {
		given, err := strconv.Atoi(param.Value)
		for value := max(1, given-reach); err == nil && value <= given+reach && ctx.Err() == nil; value++ {
			options := ground.Options{Params: ground.Params{param.Name: strconv.Itoa(value)}, SkipRules: true, Limit: max(2*count, leastLimit)}
			if p, err := ground.Load(ctx, "", e.problem.String(), options); err == nil && countAtoms(modelOf(p)) == count {
				return fmt.Sprintf("the file may be for another size: it has %d variables, as the exercise has for %s=%d; for %[2]s=%[4]d it has %d",
					count, param.Name, value, given, len(e.atoms))
			}
		}
	}
	if count < len(e.atoms) && t.Atoms == nil {
		return fmt.Sprintf("the file may be for another size: it has %d variables, and the exercise has %d", count, len(e.atoms))
	}
	return ""
}

// countShown returns how many of the file's variables are not known to be extra.
func countShown(t *theory.Theory) int {
	if t.Shown != nil {
		return len(t.Shown)
	}
	return t.NumAtoms()
}

// sideOf returns the side of the board that a formula is about, or 0 if it cannot tell.
// That is the length of its commonest "at least one", if these cover just such a board.
// Failing that, it goes by the number of its variables.
func (e *Exercise) sideOf(f *cnf.Formula) int {
	if e.side == 0 {
		return 0
	}
	count, covered, all := map[int]int{}, map[int]map[cnf.Lit]bool{}, map[cnf.Var]bool{}
	for _, clause := range f.Clauses() {
		for _, lit := range clause {
			all[lit.Var()] = true
		}
		if n := len(clause); n > 1 && slices.Min(clause) > 0 {
			if count[n]++; covered[n] == nil {
				covered[n] = map[cnf.Lit]bool{}
			}
			for _, lit := range clause {
				covered[n][lit] = true
			}
		}
	}
	dimensions := float64(len(e.atoms[0].place))
	fills := func(side, atoms int) bool { return side > 1 && int(math.Pow(float64(side), dimensions)) == atoms }
	for _, side := range slices.SortedStableFunc(slices.Values(slices.Sorted(maps.Keys(count))), func(a, b int) int { return count[b] - count[a] }) {
		if fills(side, len(covered[side])) {
			return side
		}
	}
	if side := int(math.Round(math.Pow(float64(len(all)), 1/dimensions))); fills(side, len(all)) && len(count) == 0 {
		return side
	}
	return 0
}
