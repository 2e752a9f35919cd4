// Package dialect knows other formats by a single line, so that a reader which meets
// one can refuse it by name, and not answer some other question.
package dialect

import (
	"regexp"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/text/source"
)

const onlyCNF = "; only plain CNF is read"

// relatives are the formats that look like DIMACS CNF. No CNF has any of these lines.
var relatives = []struct {
	line  func() *regexp.Regexp
	cause string
}{
	{source.Pattern(`^(?i:p\s+wcnf\b|h(\s+-?\d+)+\s+0$)`), WCNF},
	{source.Pattern(`^(?i:p\s+inccnf$)`), ICNF},
	{source.Pattern(`^(?i:p\s+qcnf\s+\d)|^[ed](\s+\d+)+\s+0$`), "this is QDIMACS, the format of quantified formulas" + onlyCNF},
	{source.Pattern(`^a(\s+\d+)+\s+0$`), "this is a quantifier of QDIMACS, or an assumption of iCNF" + onlyCNF},
	{source.Pattern(`^a(\s+-?\d+)+\s+0$`), `this is an assumption of iCNF, whose header is "p inccnf"`},
	{source.Pattern(`^(?i:p\s+x(cnf|nf|or)\s+\d)|^x\s*-?\d+(\s+-?\d+)*\s+0$`), "this is an XOR clause, as CryptoMiniSat takes them" + onlyCNF},
	{source.Pattern(`^(?i:p\s+knf\s+\d)|^k(\s+-?\d+)+\s+0$`), "this is KNF, which has cardinality constraints" + onlyCNF},
	{source.Pattern(`^(?i:p\s+cnf\+)`), "this is CNF+, which has cardinality constraints" + onlyCNF},
	{source.Pattern(`^(?i:p\s+gcnf\s+\d)|^\{\d+\}(\s+-?\d+)+$`), "this is GCNF, which has groups of clauses" + onlyCNF},
	{source.Pattern(`^(?i:p\s+pcnf\s+\d)|^vp(\s+\d+)+$`), `this is PCNF; write "p cnf", and list the variables to count over as "c p show 1 2 0"`},
	{source.Pattern(`^(?i:p\s+(edges?|col)\s+\d)`), "this is a DIMACS graph; give it to a model with --data"},
	{source.Pattern(`^(?i:p\s+sat[ex]*\s+\d)`), "this is the DIMACS SAT format" + onlyCNF},
	{source.Pattern(`^(\*\s*#variable=|(min|max):(.*x\d+)?\s*;|([-+]?\s*\d+(\s*\*?\s*~?x\d+)+\s*)+[<>]?=\s*[-+]?\d+\s*;)`), OPB},
	{source.Pattern(`^p\s+\d+\s+\d+$`), `the header lacks the word cnf: write "p cnf VARIABLES CLAUSES"`},
}

// The refusals of the relatives that only some commands read.
const (
	WCNF = "this is WCNF, the format of weighted MaxSAT; solve it with: clausal sat --from wcnf"
	OPB  = "this is OPB, the format of pseudo-Boolean constraints; solve it with: clausal sat --from opb"
	ICNF = "this is iCNF, a formula with cubes; solve it with: clausal sat --from icnf"
)

// OfDIMACS returns the refusal for a trimmed line of a relative of DIMACS CNF, or "".
func OfDIMACS(line string) string {
	for _, r := range relatives {
		if r.line().MatchString(line) {
			return r.cause
		}
	}
	return ""
}

var (
	declaration = source.Pattern(`^(clausal \d+$|(helper\s+)?var\s+\pL[^=]*\sin\s|(param|enum|def)\s+\pL[\w(), ]*=|"[^"]+"\s*:\s*[-~!(¬∀∃\pL]|` +
		`(param|(helper\s+)?atom|m(ini|axi)mize)\s+\pL\w*\s*($|[(,+*#]))`)
	quantifier = source.Pattern(`(?:^|[^\pL\d_'])(?:(?i:forall|exists)\s+(\pL[\pL\d_]*)[\s,:.]+\S|(?:forall|exists)\(\pL+\s*,\s*\pL+\()|[∀∃]`)
	counting   = source.Pattern(`(^|[^\pL\d_'])(?i:at_?most|at_?least|exactly)\(\s*\d+\s*,\s*[-~!¬(\[\pL]`)
	miniZinc   = source.Pattern(`\barray\dd\s*\(|=\s*\[\||^(constraint\s|include\s+"|solve\s+(satisfy|m\w+mize|::)|array\s*\[.*\]\s*of\s|(var\s.*|int):\s*\pL.*;)`)
)

const toModel = `; only a model may have it. Name the file NAME.clausal, make "clausal 1" its first line, or give --from model`

// OfModel returns the refusal for a trimmed line that belongs to the model language,
// or "". A name that merely looks like one of its words, as in exists(x), passes.
func OfModel(line string) string {
	hasAny := func(words ...string) bool { // most lines are spared the patterns
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(line, word) })
	}
	switch {
	case hasAny("clausal", "var", "param", "enum", "def", `"`, "atom", "mize") && declaration().MatchString(line):
		return "this is a statement of the model language" + toModel
	case hasAny("orall", "xists", "ORALL", "XISTS", "orAll", "∀", "∃") && isQuantified(line):
		return "this is a quantifier of the model language" + toModel
	case hasAny("ost(", "east(", "actly(", "ST(", "LY(") && counting().MatchString(line):
		return "this is a counting constraint of the model language" + toModel
	}
	return ""
}

func isQuantified(line string) bool {
	for _, match := range quantifier().FindAllStringSubmatch(line, -1) {
		switch strings.ToLower(match[1]) {
		case "v", "or", "and", "implies", "iff": // the word before is an atom
		default:
			return true
		}
	}
	return false
}

// MiniZinc is the refusal of what only MiniZinc itself reads.
const MiniZinc = "this is MiniZinc, a model or its data; run clausal minizinc once, and then: minizinc --solver clausal MODEL.mzn DATA.dzn"

// OfMiniZinc returns the refusal for a trimmed line of a MiniZinc model or its data, or "".
func OfMiniZinc(line string) string {
	if strings.ContainsAny(line, "(;|") && strings.ContainsAny(line, "=;") && miniZinc().MatchString(line) {
		return MiniZinc
	}
	return ""
}
