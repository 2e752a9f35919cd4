package read

import (
	"errors"
	"strings"

	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/internal/read/lenient"
	"github.com/clausal-sat/clausal/internal/read/reading"
)

// ErrNoText reports an argument that can only have been meant as a file's name.
var ErrNoText = errors.New("the argument is no puzzle or formula")

// An Argument is a problem that stands on the command line itself.
type Argument struct {
	Text string
	// From is its format, if the argument settles that.
	From string
}

// ParseArgument says what an argument that names no file stands for: the puzzle of
// a name such as sudoku-9, a puzzle or a formula. A mistyped file name is ErrNoText.
func ParseArgument(arg string, want reading.Want) (Argument, error) {
	if want != Theories {
		if p, err := kind.Named(arg); err != nil {
			return Argument{}, err
		} else if p != nil {
			return Argument{Text: p.String()}, nil
		}
		if lenient.Recognises(arg) {
			return Argument{Text: arg}, nil
		}
	}
	if !isPath(arg) && (want == Theories || want == Either && hasConnective(arg)) {
		return Argument{arg, formulaName}, nil
	}
	return Argument{}, ErrNoText
}

// isPath reports whether the text has a dot or a slash, other than in a connective.
func isPath(text string) bool {
	return strings.ContainsAny(strings.NewReplacer(`/\`, "", `\/`, "").Replace(text), `./\`) && !strings.Contains(text, "\n")
}
