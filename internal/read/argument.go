package read

import (
	"errors"
	"strings"

	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/internal/read/iss"
	"github.com/clausal-sat/clausal/internal/read/lenient"
	"github.com/clausal-sat/clausal/internal/read/reading"
)

// ErrNoText reports an argument that can only have been meant as a file's name.
var ErrNoText = errors.New("the argument is no puzzle or formula")

// ParseArgument returns the text that an argument stands for if it names no file: the
// puzzle of a name such as sudoku-9, or else itself. A mistyped file name is ErrNoText.
func ParseArgument(arg string, want reading.Want) (string, error) {
	if want != Theories {
		if p, err := kind.Named(arg); err != nil {
			return "", err
		} else if p != nil {
			return p.String(), nil
		}
		if lenient.Recognises(arg) || iss.Starts(strings.Lines(arg)) {
			return arg, nil
		}
	}
	// One bare word is an atom only where nothing but a formula is wanted.
	isLogic := hasConnective(arg) || strings.HasSuffix(arg, " 0") ||
		(strings.ContainsAny(arg, " ([!>") || strings.HasPrefix(arg, "-")) && isFormula(arg)
	if !isPath(arg) && (want == Theories || want == Either && isLogic) {
		return arg, nil
	}
	return "", ErrNoText
}

// isPath reports whether the text has a dot or a slash, other than in a connective
// or in a name such as x.1 that a connective joins to others.
func isPath(text string) bool {
	return strings.ContainsAny(strings.NewReplacer(`/\`, "", `\/`, "").Replace(text), `./\`) &&
		!strings.Contains(text, "\n") && (!hasConnective(text) || !isFormula(text))
}
