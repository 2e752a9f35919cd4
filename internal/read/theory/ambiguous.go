package theory

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// mayBeComment reports whether a line starts as a comment of DIMACS does, with the word c.
// If a connective follows, it is meant as a formula.
func mayBeComment(line string) bool {
	word, _ := firstWord(line)
	return word == "c" && !joinsC().MatchString(line)
}

// decideCLines decides about those lines, since c may be an atom too. They are clauses if each
// has only atoms that the other lines have, and comments if nothing suggests a clause.
func (t *text) decideCLines(f *parsed) (areClauses bool, err error) {
	_, hasC := f.vars["c"]
	areClauses = len(f.comments) > 0
	for _, i := range f.comments {
		written := strings.TrimSpace(t.lines[i])
		if showsAtoms().MatchString(written) {
			return false, t.at(i).Errorf("only DIMACS can list the variables to count over")
		}
		var own Formulas
		line, fault := language.ParseLine(written, t.at(i))
		if fault == nil {
			own.constraint(line.Formula)
		}
		isNew := func(name string) bool { _, found := f.vars[name]; return !found && name != "c" }
		known, alone := fault == nil && !slices.ContainsFunc(own.Atoms, isNew), len(own.Atoms) == 1
		isClause := known && (hasC || alone)
		mayBeClause := hasC || known && !alone || fault == nil && unlikeProse().MatchString(written)
		if mayBeClause && (err == nil || areClauses && !isClause) {
			err = t.at(i).Errorf(`this line may be a clause with the atom c, or a comment; write the clause as "c | d" or "(c)", or start the comment with #`)
		}
		areClauses = areClauses && isClause
	}
	if areClauses {
		return true, nil
	}
	return false, err
}

var (
	joinsC     = source.Pattern(`^\s*c\s+([&|∧∨→⇒↔⇔≡]|<?[-=]>|/\\|\\/|(?i:v|and|or|implies|iff)[\s(])\s*\S`)
	showsAtoms = source.Pattern(`^c\s+(p\s+show\s|ind\s.*\s0$)`)
	// unlikeProse matches literals that prose does not have: a negated one, or single letters alone.
	unlikeProse = source.Pattern(`\s[-~!¬]\pL|^c(\s+\pL\d*)+(\s+0)?$`)
)

// refuseAmbiguousAtoms refuses atoms that the writer may have meant as something else.
func (t *text) refuseAmbiguousAtoms(f *parsed) error {
	bySkeleton := map[string]string{}
	for i, name := range f.Atoms {
		at, key := t.at(f.firstLine[i]), skeleton(name)
		switch other, met := bySkeleton[key]; {
		case met:
			return at.Errorf("%s and %s look alike, but are spelt differently: %+q and %+q", other, name, other, name)
		case strings.EqualFold(name, "v") && f.orV.Line > 0:
			return f.orV.Errorf(`v may be "or" here, or the atom of line %d; write | between all literals`, at.Line)
		case strings.IndexFunc(name, unicode.IsMark) == 0:
			return at.Errorf("the atom %+q starts with an accent, which may belong to the sign before it", name)
		}
		bySkeleton[key] = name
	}
	return nil
}

// The Cyrillic and Greek letters that look like Latin ones, and those.
const (
	lookAlikes = "аеорсухіјѕАВЕКМНОРСТХІοΑΒΕΖΗΙΚΜΝΟΡΤΥΧ"
	latin      = "aeopcyxijsABEKMHOPCTXIoABEZHIKMNOPTYX"
)

// skeleton returns the same text for names that a reader would take for one.
func skeleton(name string) string {
	return strings.Map(func(r rune) rune {
		if r >= utf8.RuneSelf {
			if i := slices.Index([]rune(lookAlikes), r); i >= 0 {
				return rune(latin[i])
			}
		}
		return r
	}, norm.NFKC.String(name))
}
