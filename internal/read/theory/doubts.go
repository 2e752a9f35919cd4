package theory

import (
	"maps"
	"slices"
	"strings"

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
		allClauses = allClauses && known && (hasC || alone)
		if hasC || known && !alone {
			warnings = append(warnings, s.At.Errorf(`this line is read as a comment; for a clause with the atom c, write "(c)" or "c | d"`))
		}
	}
	if allClauses {
		return lines, nil
	}
	return nil, warnings
}

// doubts warns of atoms that the writer may have meant as syntax.
func doubts(atoms map[string]source.Position, orV source.Position) (warnings []error) {
	for _, name := range slices.Sorted(maps.Keys(atoms)) {
		switch lower := strings.ToLower(name); {
		case lower == "v" && orV.Line > 0:
			warnings = append(warnings, orV.Errorf(`v is read as "or" here, though it is also an atom; write | between all literals`))
		case lower == "true" || lower == "false":
			warnings = append(warnings, atoms[name].Errorf("%s is read as an atom like any other, and not as a constant", name))
		}
	}
	return warnings
}
