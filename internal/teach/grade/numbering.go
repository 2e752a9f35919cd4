package grade

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// The numberings that have a name rather than a formula.
const (
	digitsNumbering   = "rcd"
	denseNumbering    = "as encode numbers them"
	declaredNumbering = "as the reference declares them"
	headerNumbering   = "as its header says"
	namedNumbering    = "named atoms"
)

// A Numbering gives each place on the board a variable, by a sum of multiples of
// its row, column and value.
type Numbering struct {
	name    string
	weights [3]int // of row, column and value, each counted from 1
	offset  int
}

// term matches a weight and a letter, either of which may be missing.
const term = `(\d{0,7})([ijkrcnd]?)`

var (
	formulaPattern = source.Pattern(`^` + term + `([+-]` + term + `)+$`)
	signedTerm     = source.Pattern(`([+-]?)` + term)
)

// ParseNumbering reads "rcd", the decimal digits of row, column and value, or a
// formula such as "81i+9j+n". In a formula i, j and k are row, column and value
// counted from 0, and r, c and n (or d) are the same counted from 1.
func ParseNumbering(text string) (*Numbering, error) {
	formula := strings.NewReplacer(" ", "", "*", "").Replace(strings.ToLower(text))
	if formula == digitsNumbering {
		return &Numbering{digitsNumbering, [3]int{100, 10, 1}, 0}, nil
	}
	if !formulaPattern().MatchString(formula) {
		return nil, fmt.Errorf("%q is not a numbering; write rcd, or a formula such as 81i+9j+n (i and j from 0) or 289r+17c+d (r and c from 1)", text)
	}
	n := &Numbering{name: formula}
	for _, match := range signedTerm().FindAllStringSubmatch(formula, -1) {
		weight, err := strconv.Atoi(match[1] + match[2])
		if err != nil {
			weight, _ = strconv.Atoi(match[1] + "1")
		}
		if match[3] == "" {
			n.offset += weight
			continue
		}
		letter := strings.Index("ijkrcnrcd", match[3])
		n.weights[letter%3] += weight
		if letter < 3 {
			n.offset -= weight
		}
	}
	return n, nil
}

func (n *Numbering) variable(place []int) int {
	v := n.offset
	for i, index := range place {
		v += n.weights[i] * index
	}
	return v
}

// A reading says which of the student's variables is each atom of the exercise.
type reading struct {
	name string
	// atomOf maps a variable of the student's to one of the exercise's.
	atomOf map[cnf.Var]cnf.Var
	// impossible are the atoms for values that a variable of the file cannot take, and coded
	// those that the file spells in several literals or in none.
	impossible []cnf.Var
	coded      []codedAtom
	// names is set if the file has names.
	names *names
	// usual is set for a numbering that is off by one from it. If the file fits such a one
	// best, it is judged by the usual one, which then has the other as shifted.
	usual, shifted *reading
	// isTransposed is set if the first index runs fastest.
	isTransposed bool
	// rival is a numbering that the file fits better than the one that a model declares.
	rival *reading
}

// A codedAtom is true unless one of the file's literals is.
type codedAtom struct {
	atom   cnf.Var
	unless cnf.Clause
}

// read returns nil if the numbering gives two atoms the same variable.
func (e *Exercise) read(n *Numbering) *reading {
	r := &reading{name: n.name, atomOf: map[cnf.Var]cnf.Var{}}
	for i, a := range e.atoms {
		r.atomOf[cnf.Var(n.variable(a.place))] = cnf.Var(i + 1)
	}
	if len(r.atomOf) < len(e.atoms) {
		return nil
	}
	return r
}

// usualReadings lists the numberings that courses use, commonest first, and the
// slips that students make of them.
func (e *Exercise) usualReadings() []*reading {
	var readings []*reading
	add := func(formula string, slips ...string) {
		var right *reading
		for _, text := range append([]string{formula}, slips...) {
			n, _ := ParseNumbering(text) // all are well formed
			if r := e.read(n); r != nil && (right != nil || text == formula) {
				r.usual = right
				if right == nil {
					right = r
				}
				readings = append(readings, r)
			}
		}
	}
	// The last atom's place has the extent of each index, which in a model may differ.
	switch last := e.atoms[len(e.atoms)-1].place; {
	case e.side == 0 && e.problem == nil:
	case len(last) == 2:
		n := last[1]
		add(fmt.Sprintf("%di+j+1", n), fmt.Sprintf("%di+j", n), fmt.Sprintf("%di+j+2", n), fmt.Sprintf("%dr+c", n))
		add("10r+c")
		add("100r+c")
		if e.problem != nil {
			add(fmt.Sprintf("%dj+i+1", last[0]))
			readings[len(readings)-1].isTransposed = true
		}
	case len(last) == 3:
		n := slices.Max(last)
		for _, n := range []int{n, 9} {
			rows := fmt.Sprintf("%di+%dj+n", n*n, n)
			add(rows, rows+"-1", rows+"+1", fmt.Sprintf("%dr+%dc+d", n*n, n))
		}
		add(digitsNumbering)
		add(fmt.Sprintf("%dr+%dc+d", (n+1)*(n+1), n+1))
		add("289r+17c+d")
		add("100i+10j+n")
		add("10000r+100c+d")
		add(fmt.Sprintf("%dk+%di+j+1", last[0]*last[1], last[1]))
		add("100d+10r+c")
	}
	return append(readings, e.denseReading())
}

func (e *Exercise) denseReading() *reading {
	dense := &reading{name: denseNumbering, atomOf: map[cnf.Var]cnf.Var{}}
	if e.problem != nil {
		dense.name = declaredNumbering
	}
	for v := range cnf.Var(len(e.atoms)) {
		dense.atomOf[v+1] = v + 1
	}
	return dense
}
