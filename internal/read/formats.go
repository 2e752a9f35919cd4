package read

import (
	"io"
	"iter"
	"slices"

	"github.com/clausal-sat/clausal/internal/read/lenient"
	"github.com/clausal-sat/clausal/internal/read/reading"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// A format is a row of the table that says which reader claims a text.
type format struct {
	// names are its values of --from.
	names []string
	// extensions are in lower case, with their dot.
	extensions []string
	// header, if not nil, reports whether a text starts with the format's mark.
	header func(head, reading.Want) bool
	// unmarked says that the format is taken when nothing else claims a text.
	unmarked bool
	read     func(name string, text io.Reader, o Options) iter.Seq[Item]
}

const (
	dimacsName  = "dimacs"
	formulaName = "formula"
)

var (
	grids    = format{names: lenient.Layouts, unmarked: true, read: lenient.Read}
	formulas = format{names: []string{formulaName}, read: readTheory(formulaName)}
)

// formats is the table. A new format is a package beside this one, and a row here.
var formats = []format{
	grids,
	{header: isSolversAnswer, read: refuse("this is a SAT solver's answer; read it with: clausal decode CNF ANSWER")},
	{names: []string{dimacsName}, extensions: []string{".cnf", ".dimacs"}, header: isDIMACS, read: readTheory(dimacsName)},
	formulas,
}

// Names lists the values of Options.From.
func Names() (names []string) {
	for _, f := range formats {
		names = append(names, f.names...)
	}
	return names
}

func notAPuzzle(format string) string {
	what := "logic"
	if format == dimacsName {
		what = "DIMACS"
	}
	return "this is a " + what + " formula, not a puzzle; solve it with: clausal sat"
}

func readTheory(format string) func(string, io.Reader, Options) iter.Seq[Item] {
	return func(name string, text io.Reader, o Options) iter.Seq[Item] {
		if o.Want == Puzzles {
			return refuse(notAPuzzle(format))(name, text, o)
		}
		t, err := theory.Read(name, text, o.Method)
		return slices.Values([]Item{{Theory: t, At: source.Position{File: name}, Err: err}})
	}
}

// refuse returns a reader that only says why it does not read.
func refuse(cause string) func(string, io.Reader, Options) iter.Seq[Item] {
	return func(name string, _ io.Reader, _ Options) iter.Seq[Item] {
		return slices.Values([]Item{{Err: source.Position{File: name, Line: 1, Column: 1}.Errorf("%s", cause)}})
	}
}
