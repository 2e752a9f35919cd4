package format

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/clausal-sat/clausal/internal/source"
	"github.com/clausal-sat/clausal/puzzles"
	"github.com/clausal-sat/clausal/puzzles/cryptarithm"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// Options say how to read.
type Options struct {
	From, Symbols string
	Rules         []string
	Cryptarithm   cryptarithm.Options
	Typed         bool
}

// Names lists the formats that NewWriter writes.
var Names = []string{"grid", "line"}

// LooksLikePuzzle reports whether an argument is a puzzle rather than a file name.
func LooksLikePuzzle(arg string) bool { return len(arg) == 81 || strings.Contains(arg, "=") }

// Read reads a puzzle a line: 81 characters, or a cryptarithm.
func Read(name string, r io.Reader, o Options) iter.Seq[Item] {
	return func(yield func(Item) bool) {
		at := source.Position{File: name}
		for lines := bufio.NewScanner(r); lines.Scan(); {
			at.Line++
			item := Item{At: at}
			text, _, _ := strings.Cut(lines.Text(), "\t")
			if strings.Contains(text, "=") || len(text) != 81 {
				item.Puzzle, item.Err = cryptarithm.Parse(text, o.Cryptarithm)
			} else {
				p, _ := sudoku.New(9)
				for i, c := range strings.ReplaceAll(text, ".", "0") {
					p.Givens[i/9][i%9] = int(c - '0')
				}
				item.Puzzle = p
			}
			if !yield(item) {
				return
			}
		}
	}
}

type lineWriter struct{ io.Writer }

// NewWriter writes a result a line.
func NewWriter(w io.Writer, _ string) (Writer, error) { return lineWriter{w}, nil }

func (w lineWriter) Close() error { return nil }

func (w lineWriter) Write(r Result) error {
	_, err := fmt.Fprintln(w.Writer, r.Status, r.Solution)
	return err
}

// ParseKind reads the String of a puzzle of that Kind.
func ParseKind(_, text string) (puzzles.Puzzle, error) {
	return cryptarithm.Parse(text, cryptarithm.Options{})
}
