package grade

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// namedReadings lists the ways to match the student's names with the atoms: as
// they are, or as a family such as s(1, 2, 3) whose numbers are a place. A model
// declares its names, so for that only the first way counts.
func (e *Exercise) namedReadings(names []string, ignoreCase bool) []*reading {
	byPlace := map[string]cnf.Var{}
	for i, a := range e.atoms {
		byPlace[fmt.Sprint(a.place)] = cnf.Var(i + 1)
	}
	exact := e.exactReading(names, ignoreCase)
	if e.problem != nil {
		return []*reading{exact}
	}
	families := map[string]map[cnf.Var][]int{}
	for i, name := range names {
		if ignoreCase {
			name = strings.ToLower(name)
		}
		for _, spelling := range []string{name, letterAsNumber(name)} {
			if family, place := e.splitName(spelling); place != nil {
				if families[family] == nil {
					families[family] = map[cnf.Var][]int{}
				}
				families[family][cnf.Var(i+1)] = place
			}
		}
	}
	readings := []*reading{exact}
	largestFirst := func(a, b string) int {
		return cmp.Or(len(families[b])-len(families[a]), strings.Compare(a, b))
	}
	const plausible = 8
	for _, family := range slices.SortedFunc(maps.Keys(families), largestFirst)[:min(plausible, len(families))] {
		orders := []map[cnf.Var][]int{families[family]}
		if len(e.atoms[0].place) == 3 {
			orders = append(orders, valueFirst(families[family]))
		}
		for _, members := range orders {
			// What to add to row, column and value, if they were counted from 0.
			for _, shift := range [][3]int{{0, 0, 0}, {1, 1, 0}, {0, 0, 1}, {1, 1, 1}} {
				readings = append(readings, familyReading(members, shift, byPlace))
			}
		}
	}
	return append(readings, e.numberedReadings(names)...)
}

// exactReading prefers an atom that is spelled just as the name is.
func (e *Exercise) exactReading(names []string, ignoreCase bool) *reading {
	spellings := []func(string) string{strings.Clone}
	if e.problem != nil {
		spellings = append(spellings, language.PlainAtom)
	}
	if ignoreCase {
		spellings = append(spellings, func(name string) string { return strings.ToLower(language.PlainAtom(name)) })
	}
	r := &reading{name: namedNumbering, atomOf: map[cnf.Var]cnf.Var{}}
	for _, spell := range slices.Backward(spellings) {
		byName := map[string]cnf.Var{}
		for i, a := range e.atoms {
			byName[spell(a.name)] = cnf.Var(i + 1)
		}
		for i, name := range names {
			if a, ok := byName[spell(name)]; ok {
				r.atomOf[cnf.Var(i+1)] = a
			}
		}
	}
	return r
}

// letterAsNumber spells a name such as B3, whose letter is a row, as 2,3. It
// returns "" for any other.
func letterAsNumber(name string) string {
	if !letteredName().MatchString(name) {
		return ""
	}
	return fmt.Sprintf("%d,%s", unicode.ToLower(rune(name[0]))-'a'+1, name[1:])
}

var (
	letteredName = source.Pattern(`^[A-Za-z]\d`)
	numberedName = source.Pattern(`^(\D+)(\d{1,7})\D*$`)
)

// numberedReadings are for names such as x728: a DIMACS number behind the same
// prefix as the file's first such name has.
func (e *Exercise) numberedReadings(names []string) (readings []*reading) {
	if e.side == 0 {
		return nil
	}
	prefix, variableOf := "", map[cnf.Var]cnf.Var{}
	for i, name := range names {
		if match := numberedName().FindStringSubmatch(name); match != nil && cmp.Or(prefix, match[1]) == match[1] {
			number, _ := strconv.Atoi(match[2]) // the pattern admits only digits
			prefix, variableOf[cnf.Var(number)] = match[1], cnf.Var(i+1)
		}
	}
	if prefix == "" {
		return nil
	}
	for _, usual := range e.usualReadings() {
		r := &reading{name: namedNumbering + ", " + usual.name, atomOf: map[cnf.Var]cnf.Var{}}
		for number, a := range usual.atomOf {
			if v, ok := variableOf[number]; ok {
				r.atomOf[v] = a
			}
		}
		readings = append(readings, r)
	}
	return readings
}

// valueFirst returns the places of a family written as value, row and column.
func valueFirst(members map[cnf.Var][]int) map[cnf.Var][]int {
	places := make(map[cnf.Var][]int, len(members))
	for v, numbers := range members {
		places[v] = []int{numbers[1], numbers[2], numbers[0]}
	}
	return places
}

func familyReading(members map[cnf.Var][]int, shift [3]int, byPlace map[string]cnf.Var) *reading {
	r := &reading{name: namedNumbering, atomOf: map[cnf.Var]cnf.Var{}}
	taken := map[cnf.Var]bool{} // s(1,2,3) and s(01,2,3) are two variables
	for _, v := range slices.Sorted(maps.Keys(members)) {
		place := slices.Clone(members[v])
		for i := range place {
			place[i] += shift[i]
		}
		if a, ok := byPlace[fmt.Sprint(place)]; ok && !taken[a] {
			r.atomOf[v], taken[a] = a, true
		}
	}
	return r
}

// splitName parts a name into its numbers and the rest. The place is nil unless
// there are as many numbers, or digits in one number, as the atoms have.
func (e *Exercise) splitName(name string) (family string, place []int) {
	if e.side == 0 {
		return "", nil
	}
	numbers := strings.FieldsFunc(name, func(r rune) bool { return r < '0' || r > '9' })
	if len(numbers) == 1 {
		numbers = strings.Split(numbers[0], "")
	}
	if len(numbers) != len(e.atoms[0].place) {
		return "", nil
	}
	for _, number := range numbers {
		index, _ := strconv.Atoi(number) // too large a number is no place
		place = append(place, index)
	}
	return strings.Join(strings.FieldsFunc(name, unicode.IsDigit), "#"), place
}
