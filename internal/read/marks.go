package read

import (
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/read/lenient"
	"github.com/clausal-sat/clausal/internal/read/reading"
	"github.com/clausal-sat/clausal/internal/text/dialect"
	"github.com/clausal-sat/clausal/internal/text/gridtext"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// This file knows the formats of other tools by their first lines.

// isSolversAnswer goes by the "s" line, or by minisat's verdict above its literals.
func isSolversAnswer(h head, want reading.Want) bool {
	if len(h.statements) == 0 {
		return false
	}
	switch h.statements[0] {
	case "s SATISFIABLE", "s UNSATISFIABLE", "s UNKNOWN", "s INDETERMINATE":
		return true
	case "SAT", "UNSAT", "INDET":
		if len(h.statements) == 1 {
			return want != Theories // there it is an atom
		}
		return isClause(h.statements[1]) && (len(h.statements) == 2 || want == Theories)
	}
	return false
}

func isMiniZinc(h head, _ reading.Want) bool {
	has := func(is func(string) bool) bool { return slices.ContainsFunc(h.statements, is) }
	// In data, "n = 4;" is no sum.
	isData := has(func(line string) bool { return strings.HasSuffix(line, ";") && parameter().MatchString(line) }) &&
		(source.Extension(h.name) == ".dzn" || has(func(line string) bool { return strings.Contains(line, "= [") }))
	return (isData || has(func(line string) bool { return dialect.OfMiniZinc(line) != "" })) && !has(lenient.IsKeyLine)
}

var parameter = source.Pattern(`^\pL\w*\s*=\s*\d+\s*;`)

// isBareWCNF goes by the name, since a weight looks like a literal in the newer
// form of WCNF, which has no header.
func isBareWCNF(h head, _ reading.Want) bool {
	return source.Extension(h.name) == ".wcnf" && !h.hasHeader
}

// isDIMACS also claims the relatives of DIMACS, which its reader refuses by name.
func isDIMACS(h head, want reading.Want) bool {
	// A comment of DIMACS needs no space after its c.
	lines := slices.DeleteFunc(slices.Clone(h.statements), func(line string) bool { return line[0]|' ' == 'c' })
	switch {
	case len(lines) == 0:
		return h.hasHeader && (len(h.statements) == 0 || h.headerLast || want != Theories)
	case isRelative(lines[0]):
		return true
	case h.hasHeader: // courses also put one above clauses over named atoms
		return want == Puzzles || slices.ContainsFunc(lines, startsWithLiteral) || isRelative(lines[len(lines)-1])
	case want == Theories:
		return startsWithLiteral(lines[0]) && !strings.ContainsAny(lines[0], "&|>∧∨→↔v")
	}
	return !slices.ContainsFunc(lines, func(line string) bool { return !areLiterals(line) && !isRelative(line) }) &&
		(slices.ContainsFunc(lines, isRelative) || areNoRows(h.name, lines))
}

func isRelative(line string) bool {
	couldBe := strings.ContainsAny(line[:1], "pP*") || strings.HasSuffix(line, " 0") || strings.HasSuffix(line, ";")
	return couldBe && !areLiterals(line) && !bareXOR().MatchString(line) && dialect.OfDIMACS(line) != ""
}

// bareXOR is also a clause of one atom, with the 0 that is a habit from DIMACS.
var bareXOR = source.Pattern(`^x\d+\s+0$`)

// areNoRows reports whether lines of numbers are clauses, and not the rows of a grid.
// In those a 0 may stand anywhere, -1 is the only negative value, and none has
// three digits.
func areNoRows(name string, lines []string) bool {
	words := strings.Fields(strings.Join(lines, " "))
	has := func(is func(string) bool) bool { return slices.ContainsFunc(words, is) }
	if has(func(word string) bool { return word[0] == '-' && word != "-1" }) {
		return slices.Contains(words, "0") && !has(func(word string) bool { return strings.HasPrefix(word, "-0") })
	}
	if slices.ContainsFunc(lines, func(line string) bool { return !isClause(line) }) {
		return false
	}
	isShort := func(line string) bool { return len(strings.Fields(line)) < gridtext.MinSize }
	return has(func(word string) bool { return word == "-1" || len(word) >= 3 }) || slices.ContainsFunc(lines, isShort) ||
		slices.Contains([]string{".cnf", ".dimacs"}, source.Extension(name))
}

func isLiteral(word string) bool {
	digits := strings.TrimPrefix(strings.TrimPrefix(word, "+"), "-")
	return digits != "" && language.IsNumber(digits)
}

func startsWithLiteral(line string) bool {
	for word := range strings.FieldsSeq(line) {
		return isLiteral(word)
	}
	return false
}

func areLiterals(line string) bool {
	for word := range strings.FieldsSeq(line) {
		if !isLiteral(word) || len(word) > len("-4194304") {
			return false
		}
	}
	return true
}

// isClause reports whether a line is literals, and then the one 0 that ends them.
func isClause(line string) bool {
	words := strings.Fields(line)
	return areLiterals(line) && words[len(words)-1] == "0" &&
		!slices.ContainsFunc(words[:len(words)-1], func(word string) bool { return word[0] == '0' })
}
