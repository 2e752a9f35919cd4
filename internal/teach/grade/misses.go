package grade

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/internal/text/typo"
)

// This file explains a file that misses the exercise's atoms, by their spelling or by
// the size of its board. Its counterexamples alone would only puzzle the student.

// strangers returns the file's names that are no atoms under the reading, which may be nil.
func strangers(t *theory.Theory, r *reading) (names []string) {
	for i, name := range t.Atoms {
		if r == nil || r.atomOf[cnf.Var(i+1)] == 0 {
			names = append(names, name)
		}
	}
	return names
}

// nearMisses names what is taken for an extra variable, but is nearly an atom. A right
// file may well have s1 beside x1, so for that only a difference of case counts.
func (e *Exercise) nearMisses(t *theory.Theory, r *reading, isWrong bool) (notes []string) {
	const mostNamed = 3
	digits := func(name string) string {
		return strings.Join(strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsDigit(r) }), ",")
	}
	names, used := strangers(t, r), map[string]bool{}
	for _, name := range t.Atoms {
		used[name] = true
	}
	byDigits := map[string][]string{}
	for i := 0; i < len(e.atoms) && len(names) > 0; i++ {
		byDigits[digits(e.atoms[i].name)] = append(byDigits[digits(e.atoms[i].name)], e.atoms[i].name)
	}
	for _, name := range names {
		kin := byDigits[digits(name)]
		isSlip := func(atom string) bool {
			const shortest = 3 // letters, below which any two names are near
			letters := strings.IndexFunc(atom+"(", func(r rune) bool { return !unicode.IsLetter(r) })
			return typo.IsSlip(name, atom) && (!used[atom] || letters >= shortest) || language.PlainAtom(name) == language.PlainAtom(atom)
		}
		if i := slices.IndexFunc(kin, func(atom string) bool { return strings.EqualFold(atom, name) }); i >= 0 {
			notes = append(notes, fmt.Sprintf("%s is no atom of the exercise, but %s is: letter case counts, unless --ignore-case is given", name, kin[i]))
		} else if i := slices.IndexFunc(kin, isSlip); i >= 0 && isWrong {
			notes = append(notes, fmt.Sprintf("%s is no atom of the exercise; did you mean %s?", name, kin[i]))
		}
		if len(notes) == mostNamed {
			break
		}
	}
	return notes
}

// withHints says why the file may not match the exercise's atoms at all.
func (e *Exercise) withHints(err error, t *theory.Theory) string {
	text := err.Error()
	if size := e.otherSize(t, nil); size != "" {
		text = size + "; " + text
	}
	if misses := e.nearMisses(t, nil, true); len(misses) > 0 {
		return text + "; " + misses[0]
	} else if len(t.Atoms) > 0 && e.problem != nil {
		return text + "; its own first atom is " + t.Atoms[0]
	}
	return text
}

// otherSize returns a sentence if the file is for another size of the exercise, or else "".
func (e *Exercise) otherSize(t *theory.Theory, r *reading) string {
	if side := e.sideOf(t.Formula); side > 0 && side != e.side {
		return fmt.Sprintf("the file is for another size of board: %dx%[1]d, where the exercise is %dx%[2]d", side, e.side)
	}
	family := func(name string) string {
		before, indices, _ := strings.Cut(language.PlainAtom(name), "(")
		if strings.Trim(indices, "0123456789,)") != "" || indices == "" {
			return ""
		}
		return fmt.Sprint(before, strings.Count(indices, ","))
	}
	first, last := map[string]string{}, map[string]string{}
	for i := 0; i < len(e.atoms) && e.problem != nil; i++ {
		name := e.atoms[i].name
		first[family(name)], last[family(name)] = cmp.Or(first[family(name)], name), name
	}
	for _, name := range strangers(t, r) {
		if end, ok := last[family(name)]; ok && family(name) != "" {
			return fmt.Sprintf("the file is for another size, or has an index out of range: it has %s, and the exercise runs from %s to %s", name, first[family(name)], end)
		}
	}
	return ""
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
