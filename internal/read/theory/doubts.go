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

// settleC decides about the other lines that start with the word c, which have no
// formula if they do not parse. They are clauses if none can be prose, and c is an
// atom elsewhere or stands alone. Otherwise they are comments.
func settleC(lines []Statement, atoms map[string]source.Position) (clauses []Statement, warnings []error) {
	_, hasC := atoms["c"]
	allClauses := true
	for _, s := range lines {
		known, alone := s.Formula != nil, true
		if known {
			s.Formula.EachAtom(func(name string) {
				if name != "c" {
					_, found := atoms[name]
					known, alone = known && found, false
				}
			})
		}
		if showsAtoms().MatchString(s.Text) {
			allClauses = false
			warnings = append(warnings, s.At.Errorf("this line is read as a comment: only DIMACS can list the variables to count over"))
			continue
		}
		allClauses = allClauses && known && (hasC || alone)
		if hasC || known && !alone || s.Formula != nil && terse().MatchString(s.Text) {
			warnings = append(warnings, s.At.Errorf(`this line is read as a comment; for a clause with the atom c, write "(c)" or "c | d"`))
		}
	}
	if allClauses {
		return lines, nil
	}
	return nil, warnings
}

var (
	showsAtoms = source.Pattern(`^c\s+(p\s+show\s|ind\s.*\s0$)`)
	// terse matches literals that prose does not have: a negated one, or single letters alone.
	terse = source.Pattern(`\s[-~!¬]\pL|^c(\s+\pL\d*)+(\s+0)?$`)
)

// doubts warns of atoms that the writer may have meant as syntax.
func doubts(atoms map[string]source.Position, orV source.Position) (warnings []error) {
	byLooks := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(atoms)) {
		looks := looksOf(name)
		if _, isPlain := atoms[looks]; isPlain && looks != name {
			byLooks[looks] = looks
		}
		if other, met := byLooks[looks]; met && other != name {
			warnings = append(warnings, atoms[name].Errorf("%s and %s look alike, but are two atoms: %+q and %+q", other, name, other, name))
		} else if looks != name {
			byLooks[looks] = name
		}
		switch lower := strings.ToLower(name); {
		case lower == "v" && orV.Line > 0:
			warnings = append(warnings, orV.Errorf(`v is read as "or" here, though it is also an atom; write | between all literals`))
		case strings.IndexFunc(name, unicode.IsMark) == 0:
			warnings = append(warnings, atoms[name].Errorf("the atom %+q starts with an accent, which may belong to the sign before it", name))
		case lower == "true" || lower == "false":
			warnings = append(warnings, atoms[name].Errorf("%s is read as an atom like any other, and not as a constant", name))
		}
	}
	return warnings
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
