package read

import (
	"cmp"
	"io"
	"iter"
	"slices"

	"github.com/clausal-sat/clausal/internal/header"
	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/read/flatzinc"
	"github.com/clausal-sat/clausal/internal/read/iss"
	"github.com/clausal-sat/clausal/internal/read/lenient"
	"github.com/clausal-sat/clausal/internal/read/modelfile"
	"github.com/clausal-sat/clausal/internal/read/pb"
	"github.com/clausal-sat/clausal/internal/read/reading"
	"github.com/clausal-sat/clausal/internal/read/theory"
	"github.com/clausal-sat/clausal/internal/text/dialect"
	"github.com/clausal-sat/clausal/internal/text/source"
)

type reader = func(name string, text io.Reader, o Options) iter.Seq[Item]

// A format is a row of the table that says which reader claims a text.
type format struct {
	// names are its values of --from.
	names []string
	// extensions are in lower case, with their dot.
	extensions []string
	// header, if not nil, reports whether a text starts with the format's mark.
	header func(head, reading.Want) bool
	// streams says that each problem is answered before the next is read.
	streams bool
	// gives is the kind of problem that it holds.
	gives reading.Want
	read  reader
}

// formats is the table. A new format is a package beside this one, and a row here.
// Headers are tried in order, and the last row takes what no other has claimed.
var formats = []format{
	{names: []string{"model"}, extensions: []string{".clausal"}, gives: Either, header: isModel, read: modelfile.Read},
	{names: []string{iss.Name}, extensions: []string{".iss"}, header: isISS, read: iss.Read},
	{header: isSolversAnswer, read: refuse("this is a SAT solver's answer; read it with: clausal decode CNF ANSWER")},
	{names: []string{flatzinc.Name}, extensions: []string{".fzn"}, header: isFlatZinc, read: flatzinc.Read},
	{extensions: []string{".mzn"}, header: isMiniZinc, read: refuse(dialect.MiniZinc)},
	{names: []string{pb.WCNF}, gives: Theories, header: isWCNF, read: readProblem(dialect.WCNF, pb.ReadWCNF)},
	{names: []string{pb.OPB}, extensions: []string{".opb"}, gives: Theories, header: isOPB, read: readProblem(dialect.OPB, pb.ReadOPB)},
	{names: []string{"icnf"}, gives: Theories, header: isICNF, read: readICNF},
	{names: []string{"dimacs"}, gives: Theories, header: isDIMACS, read: readTheory("DIMACS", readDIMACS)},
	{names: []string{"formula"}, gives: Theories, header: isFormulas, read: readTheory("logic", readFormulas)},
	{names: lenient.Layouts, streams: true, read: lenient.Read},
}

func isISS(h head, _ reading.Want) bool { return iss.Starts(slices.Values(h.statements)) }

func isModel(h head, _ reading.Want) bool {
	return len(h.statements) > 0 && language.IsModelMark(h.statements[0])
}

func isFlatZinc(h head, _ reading.Want) bool { return flatzinc.Starts(slices.Values(h.statements)) }

// NamesFor lists the values of Options.From that can give what is wanted.
func NamesFor(want reading.Want) (names []string) {
	for _, f := range slices.Backward(formats) {
		if want == Either || f.gives == Either || f.gives == want {
			names = append(names, f.names...)
		}
	}
	return names
}

func readDIMACS(name string, text io.Reader, o Options) (*theory.Theory, error) {
	t, err := theory.ReadDIMACS(o.Context, name, text)
	if err == nil && !o.Model.Lenient { // in a submission, a lost clause is a slip for the grader to find
		err = cmp.Or(header.CheckWhole(t.File), refuseSoftClauses(t.File, o))
	}
	if err != nil {
		return nil, err
	}
	return t, nil
}

func readFormulas(name string, text io.Reader, o Options) (*theory.Theory, error) {
	return theory.ReadFormulas(o.Context, name, text, o.Method)
}

// readTheory returns a reader that yields one theory. Where a puzzle is wanted, it
// says which command takes the text instead.
func readTheory(what string, read func(string, io.Reader, Options) (*theory.Theory, error)) reader {
	return func(name string, text io.Reader, o Options) iter.Seq[Item] {
		if o.Want == Puzzles {
			return refuse("this is a "+what+" formula, not a puzzle; solve it with: clausal sat")(name, text, o)
		}
		t, err := read(name, text, o)
		return slices.Values([]Item{{Theory: t, At: source.Position{File: name}, Err: err}})
	}
}

// refuse returns a reader that only says why it does not read.
func refuse(cause string) reader {
	return func(name string, _ io.Reader, _ Options) iter.Seq[Item] {
		return slices.Values([]Item{{Err: source.Position{File: name, Line: 1, Column: 1}.Errorf("%s", cause)}})
	}
}
