package grade

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/internal/text/typo"
)

// This file matches the file's names with the exercise's, and explains those that miss.

// names are those of the two sides. The nil names are those of a file that has none.
type names struct {
	known, own []string
	// matches has a place in known for a place in own.
	matches map[int]int
	// plain is the loosest spelling under which names match.
	plain func(string) string
}

// matchNames takes x=3, x(3) and x[3] as one name, but prefers one that is spelled just so.
func matchNames(known, own []string, ignoreCase bool) *names {
	spellings := []func(string) string{strings.Clone, language.PlainAtom}
	if ignoreCase {
		spellings = append(spellings, func(name string) string { return strings.ToLower(language.PlainAtom(name)) })
	}
	n := &names{known, own, map[int]int{}, spellings[len(spellings)-1]}
	for _, spell := range spellings {
		if len(n.matches) == len(own) {
			break
		}
		places := map[string]int{}
		for i, name := range known {
			places[spell(name)] = i
		}
		for i, name := range own {
			if place, ok := places[spell(name)]; ok && !n.isMatched(i) {
				n.matches[i] = place
			}
		}
	}
	return n
}

func (n *names) isMatched(own int) bool {
	_, ok := n.matches[own]
	return ok
}

// unknown returns the file's names that the exercise lacks.
func (n *names) unknown() (list []string) {
	for i := 0; n != nil && i < len(n.own); i++ {
		if !n.isMatched(i) {
			list = append(list, n.own[i])
		}
	}
	return list
}

// missing returns the places of the exercise's names that the file lacks.
func (n *names) missing() (places []int) {
	isUsed := make([]bool, len(n.known))
	for _, place := range n.matches {
		isUsed[place] = true
	}
	for place := range n.known {
		if !isUsed[place] {
			places = append(places, place)
		}
	}
	return places
}

// valuesLacking returns the exercise's atoms, such as x=3, that the file lacks though it has
// x among its integers. Such a value is outside the domain, so its atom is false.
func (n *names) valuesLacking(integers []string) (atoms []cnf.Var) {
	withoutValue := func(atom string) string {
		plain := n.plain(atom)
		return plain[:strings.LastIndexAny(plain, "(,")+1]
	}
	isInteger := map[string]bool{}
	for _, name := range integers {
		isInteger[withoutValue(name+"=0")] = true
	}
	for _, place := range n.missing() {
		if isInteger[withoutValue(n.known[place])] {
			atoms = append(atoms, cnf.Var(place+1))
		}
	}
	return atoms
}

// nearMisses names what is taken for an extra variable, but is nearly an atom. A right
// file may well have s1 beside x1, so for that only a difference of case counts.
func (n *names) nearMisses(isWrong bool) (notes []string) {
	const mostNamed = 3
	unknown := n.unknown()
	if len(unknown) == 0 {
		return nil
	}
	digits := func(name string) string {
		return strings.Join(strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsDigit(r) }), ",")
	}
	used, byDigits := map[string]bool{}, map[string][]string{}
	for _, name := range n.own {
		used[name] = true
	}
	for _, name := range n.known {
		byDigits[digits(name)] = append(byDigits[digits(name)], name)
	}
	for _, name := range unknown {
		similar := byDigits[digits(name)]
		isTypo := func(atom string) bool {
			const shortest = 3 // letters, below which any two names are near
			letters := strings.IndexFunc(atom+"(", func(r rune) bool { return !unicode.IsLetter(r) })
			return typo.IsSlip(name, atom) && (!used[atom] || letters >= shortest)
		}
		if i := slices.IndexFunc(similar, func(atom string) bool { return strings.EqualFold(atom, name) }); i >= 0 {
			notes = append(notes, fmt.Sprintf("%s is no atom of the exercise, but %s is: letter case counts, unless --ignore-case is given", name, similar[i]))
		} else if i := slices.IndexFunc(similar, isTypo); i >= 0 && isWrong {
			notes = append(notes, fmt.Sprintf("%s is no atom of the exercise; did you mean %s?", name, similar[i]))
		}
		if len(notes) == mostNamed {
			break
		}
	}
	return notes
}

// outOfRange returns a sentence if the file has a member that the exercise's family lacks, or else "".
func (n *names) outOfRange() string {
	unknown := n.unknown()
	if len(unknown) == 0 {
		return ""
	}
	family := func(name string) string {
		before, indices, _ := strings.Cut(language.PlainAtom(name), "(")
		if strings.Trim(indices, "0123456789,)") != "" || indices == "" {
			return ""
		}
		return fmt.Sprint(before, strings.Count(indices, ","))
	}
	first, last, isVar := map[string]string{}, map[string]string{}, map[string]bool{}
	for _, name := range n.known {
		subject, _, hasValue := strings.Cut(name, "=")
		isVar[subject] = hasValue
		first[family(name)], last[family(name)] = cmp.Or(first[family(name)], name), name
	}
	for _, name := range unknown {
		subject, _, _ := strings.Cut(name, "=") // a var may well have a wider domain
		if end, ok := last[family(name)]; ok && family(name) != "" && !isVar[subject] {
			return fmt.Sprintf("the file is for another size, or has an index out of range: it has %s, and the exercise runs from %s to %s", name, first[family(name)], end)
		}
	}
	return ""
}

// noAtomsError says why the file may not match the exercise's atoms at all.
func (e *Exercise) noAtomsError(t *theory.Theory, n *names) error {
	text := "the file mentions none of the exercise's atoms, such as " + e.atoms[0].name
	if size := e.otherSize(t, n); size != "" {
		text = size + "; " + text
	}
	if misses := n.nearMisses(true); len(misses) > 0 {
		text += "; " + misses[0]
	} else if len(t.Atoms) > 0 && e.problem != nil {
		text += "; its own first atom is " + t.Atoms[0]
	}
	return errors.New(text)
}
