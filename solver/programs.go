package solver

import (
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"unicode"

	"github.com/clausal-sat/clausal/internal/lists"
)

// A program is a solver that runs as another process, once for each question. Its
// "satisfiable" is checked against the formula; its "unsatisfiable" is trusted.
type program struct {
	name string
	path string
	args []string
	// after are the arguments that follow the path of the formula.
	after []string
	// resultFile is minisat's way: the answer goes to a file named after the input.
	resultFile bool
}

type knownProgram struct {
	name, binary string
	args         []string
	install      string
}

var knownPrograms = []knownProgram{
	{"minisat", "minisat", []string{"-verb=0"}, "apt install minisat, or brew install minisat"},
	{"cadical", "cadical", []string{"-q"}, "apt install cadical, or brew install cadical"},
	{"kissat", "kissat", []string{"-q"}, "brew install kissat, or build it from github.com/arminbiere/kissat"},
	{"picosat", "picosat", nil, "apt install picosat, or brew install picosat"},
	{"cryptominisat", "cryptominisat5", []string{"--verb", "0"}, "apt install cryptominisat, or brew install cryptominisat"},
}

// Names lists the solvers that Named knows.
func Names() []string {
	return append(lists.Map(knownPrograms, func(known knownProgram) string { return known.name }), ownName)
}

// Named returns one of the solvers of Names. "cdcl" is Clausal's own. The others run as
// another process, once for each question, and their solutions are checked. If one is not
// installed, the error says how to get it, and wraps exec.ErrNotFound.
func Named(name string) (Solver, error) {
	if name == ownName {
		return own{}, nil
	}
	for _, known := range knownPrograms {
		if known.name != name {
			continue
		}
		path, err := exec.LookPath(known.binary)
		if err != nil {
			return nil, fmt.Errorf("%s: %w; to install it: %s", known.binary, exec.ErrNotFound, known.install)
		}
		return &program{name: name, path: path, args: known.args, resultFile: name == "minisat"}, nil
	}
	return nil, fmt.Errorf("unknown solver %q; the known ones are %s", name, strings.Join(Names(), ", "))
}

// Command returns the program that a command line starts. The line is split at
// spaces outside quotes and run with no shell, with the path of the formula
// appended. The program must answer in "s" and "v" lines.
func Command(line string) (Solver, error) {
	words, err := splitCommand(line)
	if err != nil {
		return nil, err
	}
	path, err := exec.LookPath(words[0])
	if err != nil {
		return nil, fmt.Errorf("cannot run the solver: %w; install it, or give its full path", err)
	}
	return &program{name: words[0], path: path, args: words[1:]}, nil
}

// splitCommand has no backslash escape, so that Windows paths stay whole.
func splitCommand(line string) ([]string, error) {
	var words []string
	var quote rune
	inWord := false
	for _, r := range line {
		if quote == 0 && unicode.IsSpace(r) {
			inWord = false
			continue
		}
		if !inWord {
			words, inWord = append(words, ""), true
		}
		switch {
		case quote != 0 && r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote = r
		default:
			words[len(words)-1] += string(r)
		}
	}
	if quote != 0 {
		return nil, fmt.Errorf("the solver command has an unclosed %c", quote)
	}
	if len(words) == 0 {
		return nil, errors.New("the solver command is empty")
	}
	return words, nil
}
