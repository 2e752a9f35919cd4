package ground

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/clausal-sat/clausal/model"
)

// A Solution gives a value to each atom and var of a Problem.
type Solution struct {
	problem *Problem
	values  model.Assignment
}

// Values yields each variable that is no helper, with its value: a bool, an int, or
// the name of a member of an enum.
func (s *Solution) Values() iter.Seq2[string, any] {
	return func(yield func(string, any) bool) {
		for _, f := range s.problem.Families() {
			for v := f.First; int(v-f.First) < f.Size && !f.Helper; v++ {
				if !yield(s.problem.model.Name(v), f.typed(s.values[v])) {
					return
				}
			}
		}
	}
}

// Line lists the true atoms and the values of the vars.
func (s *Solution) Line() string {
	var words []string
	for name, value := range s.Values() {
		if holds, isAtom := value.(bool); !isAtom {
			words = append(words, fmt.Sprint(name, "=", value))
		} else if holds {
			words = append(words, name)
		}
	}
	if words == nil {
		return "(no atom is true)"
	}
	return strings.Join(words, " ")
}

// everyName shows each declared name: a table for two indices, the true atoms of any
// other family of atoms, and otherwise each value.
func (s *Solution) everyName() string {
	var lines []string
	for _, f := range s.problem.Families() {
		switch {
		case f.Helper || f.Size == 0:
		case len(f.Axes) == 2 || len(f.Axes) > 2 && !f.Atom:
			lines = append(lines, s.tables(f)...)
		case f.Atom && len(f.Axes) > 0:
			lines = append(lines, s.trueAtoms(f)...)
		default:
			for v := f.First; int(v-f.First) < f.Size; v++ {
				lines = append(lines, s.problem.model.Name(v)+" = "+f.Spell(s.values[v]))
			}
		}
	}
	if lines == nil {
		return "satisfiable"
	}
	return strings.Join(lines, "\n")
}

// trueAtoms starts a line for each value of the first index of a larger family.
func (s *Solution) trueAtoms(f *Family) []string {
	perLine := f.Size
	if len(f.Axes) > 1 {
		perLine /= len(f.Axes[0])
	}
	var lines []string
	for first := f.First; int(first-f.First) < f.Size; first += model.Var(perLine) {
		var names []string
		for v := first; int(v-first) < perLine; v++ {
			if s.values[v] != 0 {
				names = append(names, s.problem.model.Name(v))
			}
		}
		if names != nil {
			lines = append(lines, strings.Join(names, " "))
		}
	}
	if lines == nil {
		return []string{f.Name + ": none is true"}
	}
	return lines
}

// tables draws a table over the last two indices, for each value of any others.
func (s *Solution) tables(f *Family) (lines []string) {
	rows, columns := f.Axes[len(f.Axes)-2], f.Axes[len(f.Axes)-1]
	for v := f.First; int(v-f.First) < f.Size; {
		title := f.Name
		if len(f.Axes) > 2 {
			title = strings.TrimSuffix(s.problem.model.Name(v), rows[0]+","+columns[0]+")") + "_,_)"
		}
		table := [][]string{slices.Concat([]string{title}, columns)}
		for _, label := range rows {
			row := []string{label}
			for range columns {
				cell := f.Spell(s.values[v])
				if f.Atom {
					cell = [2]string{".", "#"}[s.values[v]]
				}
				row, v = append(row, cell), v+1
			}
			table = append(table, row)
		}
		lines = append(lines, aligned(table)...)
	}
	return lines
}

func aligned(table [][]string) []string {
	lines := make([]string, len(table))
	widths := make([]int, len(table[0]))
	for _, row := range table {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	for r, row := range table {
		line := fmt.Appendf(nil, "%-*s ", widths[0], row[0])
		for i, cell := range row[1:] {
			line = fmt.Appendf(line, " %*s", widths[i+1], cell)
		}
		lines[r] = string(line)
	}
	return lines
}
