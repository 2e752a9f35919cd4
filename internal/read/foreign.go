package read

import (
	"context"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/text/source"
)

const toFormula = "; write a formula a line, with the connectives - & | -> <->"

// foreignFormats are those of other tools that no command reads. The relatives of DIMACS
// and of our language, which one line gives away, are in package dialect.
var foreignFormats = []struct {
	extensions []string
	// A text has the format if its first statement starts with one of the bytes in starts,
	// and the mark matches its statements, one a line. Most texts are spared the pattern.
	starts string
	mark   func() *regexp.Regexp
	cause  string
}{
	{
		nil, "{", source.Pattern(`"variables"\s*:\s*\{|"id"\s*:\s*"\w+"\s*,\s*"args"|"solve"\s*:\s*\{\s*"method"`),
		"this is FlatZinc in JSON; only its text form is read, which minizinc -c --solver clausal writes",
	},
	{[]string{".xcsp", ".xcsp3"}, "<", source.Pattern(`\sformat\s*=\s*["']XCSP`), "this is XCSP3; write it as a model, or in MiniZinc"},
	{nil, "cp", source.Pattern(`(?m)^p\s+band\s+\d+\s+\d+\s*$`), "this is a graph with weights on its edges, as for bandwidth colouring; give its edges to a model as JSON, with --data"},
	{[]string{".col"}, "cp", source.Pattern(`(?m)^p\s+(edges?|col)\s+\d+\s+\d+\s*$`), "this is a graph; give it to a model with --data"},
	{[]string{".aag", ".aig"}, "a", source.Pattern(`^a[ai]g( \d+){5,9}(\n|$)`), "this is AIGER, the format of circuits; turn it into DIMACS with aigtocnf"},
	{
		[]string{".smt", ".smt2"}, "(;", source.Pattern(`(?m)^\(\s*(set-(logic|info|option)|declare-(const|fun|sort|datatypes?)|define-(fun|sort)|check-sat)\b`),
		"this is SMT-LIB" + toFormula,
	},
	{
		[]string{".tptp"}, "fcti/", source.Pattern(`(?m)^(fof|cnf|tff)\(\s*\w+\s*,\s*(axiom|hypothesis|(negated_)?conjecture)\s*,`),
		"this is TPTP" + toFormula,
	},
}

// foreignCause returns the refusal of a text in one of those formats, or "".
func foreignCause(h head, byExtension bool) string {
	for _, f := range foreignFormats {
		if byExtension && slices.Contains(f.extensions, source.Extension(h.name)) ||
			len(h.statements) > 0 && strings.Contains(f.starts, h.statements[0][:1]) && f.mark().MatchString(strings.Join(h.statements, "\n")) {
			return f.cause
		}
	}
	return ""
}

// Open is for a command that takes one format, and so detects none. It returns the text
// decompressed, and refuses by name what no command reads.
func Open(ctx context.Context, name string, text io.Reader) (io.Reader, error) {
	text, err := source.Decompress(text)
	if err != nil {
		return nil, source.CannotRead(name, err)
	}
	start, text := source.Head(source.Until(ctx, text), func(_ []byte, long bool) bool { return long })
	if cause := foreignCause(parseHead(name, start), true); cause != "" {
		return nil, source.Position{File: name, Line: 1, Column: 1}.Errorf("%s", cause)
	}
	return text, nil
}
