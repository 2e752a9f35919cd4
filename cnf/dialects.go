package cnf

import (
	"regexp"

	"github.com/clausal-sat/clausal/internal/text/source"
)

// dialects are the formats that look like DIMACS CNF and ask another question. Each
// has a line that no CNF has, by which it is refused.
var dialects = []struct {
	line  func() *regexp.Regexp
	cause string
}{
	{source.Pattern(`^(s\s+)?(SAT|UNSAT|INDET|UNKNOWN)`), "expected a formula, but this is a solver's answer"},
	{source.Pattern(`^(?i:p\s+wcnf\b|h(\s+-?\d+)*\s+0$)`), "this is WCNF, the format of weighted MaxSAT" + onlyCNF},
	{source.Pattern(`^(?i:p\s+inccnf\b)`), "this is iCNF, the format of incremental problems" + onlyCNF},
	{source.Pattern(`^(?i:p\s+qcnf\b|[ed](\s+\d+)+\s+0$)`), "this is QDIMACS, the format of quantified formulas" + onlyCNF},
	{source.Pattern(`^a(\s+\d+)+\s+0$`), "this is a quantifier of QDIMACS, or an assumption of iCNF" + onlyCNF},
	{source.Pattern(`^a(\s+-?\d+)+\s+0$`), "this is an assumption of iCNF" + onlyCNF},
	{source.Pattern(`^(?i:p\s+x(cnf|nf|or)\b|x\s*-?\d+(\s+-?\d+)*\s+0$)`), "this is an XOR clause, as CryptoMiniSat takes them" + onlyCNF},
	{source.Pattern(`^(?i:p\s+knf\b|k(\s+-?\d+)+\s+0$)`), "this is KNF, which has cardinality constraints" + onlyCNF},
	{source.Pattern(`^(?i:p\s+cnf\+)`), "this is CNF+, which has cardinality constraints" + onlyCNF},
	{source.Pattern(`^(?i:p\s+gcnf\b|\{\d+\}\s)`), "this is GCNF, which has groups of clauses" + onlyCNF},
	{source.Pattern(`^(?i:p\s+pcnf\b|vp(\s+\d+)+$)`), `this is PCNF; write "p cnf", and list the variables to count over as "c p show 1 2 0"`},
	{source.Pattern(`^(?i:p\s+(edges?|col)\s+\d)`), "this is a DIMACS graph; give it to a model with --data"},
	{source.Pattern(`^(?i:p\s+sat[ex]*\s+\d)`), "this is the DIMACS SAT format" + onlyCNF},
	{source.Pattern(`^(\*\s*#variable=|(min|max):.*\bx\d|([-+]?\d+\s*\*?\s*(~?x\d+\s*)+)+[<>]?=\s*[-+]?\d+\s*;)`), "this is OPB, the format of pseudo-Boolean constraints" + onlyCNF},
	{source.Pattern(`^(?i:p)\s+\d+\s+\d+$`), `the header lacks the word cnf: write "p cnf VARIABLES CLAUSES"`},
}

const onlyCNF = "; only plain CNF is read"

// dialect returns an error if the current line, which is no CNF, is known as another format's.
func (r *lineReader) dialect(line []byte) error {
	for _, d := range dialects {
		if d.line().Match(line) {
			return r.errorAt(line, d.cause)
		}
	}
	return nil
}
