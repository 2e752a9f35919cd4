package grade

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/read/modelfile"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// namedReading matches a file's names with the atoms. A model declares its names, so for
// that they must be the same.
func (e *Exercise) namedReading(ctx context.Context, t *theory.Theory, ignoreCase bool) (*reading, error) {
	exact := e.exactReading(t.Atoms, ignoreCase)
	r := exact
	if e.problem == nil {
		r = e.likeliest(ctx, t, append([]*reading{exact}, e.placedReadings(t.Atoms, ignoreCase)...))
	}
	if r == nil || len(r.atomOf) == 0 {
		return nil, e.noAtomsError(t, exact.names)
	}
	if r != exact {
		r.names = exact.names
		clear(r.names.matches)
		for v, a := range r.atomOf {
			r.names.matches[int(v-1)] = int(a - 1)
		}
	}
	if t.Problem == nil {
		return r, nil
	}
	m := modelOf(t.Problem)
	var integers []string
	for v := range answerVars(m) {
		if !m.IsBool(v) {
			integers = append(integers, m.Name(v))
		}
	}
	r.impossible = r.names.valuesLacking(integers)
	return r, checkWidths(m, modelfile.MaxValues)
}

// exactReading takes each name for the atom that has it.
func (e *Exercise) exactReading(own []string, ignoreCase bool) *reading {
	known := lists.Map(e.atoms, func(a atom) string { return a.name })
	r := &reading{name: namedNumbering, atomOf: map[cnf.Var]cnf.Var{}, names: matchNames(known, own, ignoreCase)}
	for own, known := range r.names.matches {
		r.atomOf[cnf.Var(own+1)] = cnf.Var(known + 1)
	}
	return r
}

// placedReadings lists the ways to take the names as a family such as s(1, 2, 3), whose
// numbers are a place on the board.
func (e *Exercise) placedReadings(names []string, ignoreCase bool) (readings []*reading) {
	byPlace := map[string]cnf.Var{}
	for i, a := range e.atoms {
		byPlace[fmt.Sprint(a.place)] = cnf.Var(i + 1)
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
