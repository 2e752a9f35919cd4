package theory

import (
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/clausal-sat/clausal/internal/text/source"
)

// atomsOf returns each atom of the statements, with the first line that has it.
func atomsOf(statements []Statement) map[string]source.Position {
	atoms := map[string]source.Position{}
	for _, s := range slices.Backward(statements) {
		s.Formula.EachAtom(func(name string) { atoms[name] = s.At })
	}
	return atoms
}

// settleC decides about the lines that start with the word c and no connective. DIMACS
// has such comments, but c may be an atom too. They are clauses if each has only atoms
// that the other lines have, and comments if nothing suggests a clause. A line that does
// not parse has no Formula.
func settleC(lines []Statement, atoms map[string]source.Position) (clauses []Statement, err error) {
	_, hasC := atoms["c"]
	allClauses := true
	for _, s := range lines {
		if showsAtoms().MatchString(s.Text) {
			return nil, s.At.Errorf("only DIMACS can list the variables to count over")
		}
		known, alone := s.Formula != nil, true
		if known {
			s.Formula.EachAtom(func(name string) {
				if name != "c" {
					_, found := atoms[name]
					known, alone = known && found, false
				}
			})
		}
		isClause := known && (hasC || alone)
		mayBeClause := hasC || known && !alone || s.Formula != nil && terse().MatchString(s.Text)
		if mayBeClause && (err == nil || allClauses && !isClause) {
			err = s.At.Errorf(`this line may be a clause with the atom c, or a comment; write the clause as "c | d" or "(c)", or start the comment with #`)
		}
		allClauses = allClauses && isClause
	}
	if allClauses {
		return lines, nil
	}
	return nil, err
}

var (
	showsAtoms = source.Pattern(`^c\s+(p\s+show\s|ind\s.*\s0$)`)
	// terse matches literals that prose does not have: a negated one, or single letters alone.
	terse = source.Pattern(`\s[-~!¬]\pL|^c(\s+\pL\d*)+(\s+0)?$`)
)

// refuseDoubtful refuses atoms that the writer may have meant as something else. The
// position is that of a clause in which v was read as "or", if there is one.
func refuseDoubtful(atoms map[string]source.Position, orV source.Position) error {
	byLooks := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(atoms)) {
		looks := looksOf(name)
		switch other, met := byLooks[looks]; {
		case met:
			return atoms[name].Errorf("%s and %s look alike, but are spelt differently: %+q and %+q", other, name, other, name)
		case strings.EqualFold(name, "v") && orV.Line > 0:
			return orV.Errorf(`v may be "or" here, or the atom of line %d; write | between all literals`, atoms[name].Line)
		case strings.IndexFunc(name, unicode.IsMark) == 0:
			return atoms[name].Errorf("the atom %+q starts with an accent, which may belong to the sign before it", name)
		}
		byLooks[looks] = name
	}
	return nil
}

// The Cyrillic and Greek letters that look like Latin ones, and those.
const (
	lookAlikes = "аеорсухіјѕАВЕКМНОРСТХІοΑΒΕΖΗΙΚΜΝΟΡΤΥΧ"
	latin      = "aeopcyxijsABEKMHOPCTXIoABEZHIKMNOPTYX"
)

// looksOf returns the same text for names that a reader would take for one.
func looksOf(name string) string {
	return strings.Map(func(r rune) rune {
		if r >= utf8.RuneSelf {
			if i := slices.Index([]rune(lookAlikes), r); i >= 0 {
				return rune(latin[i])
			}
		}
		return r
	}, norm.NFKC.String(name))
}
