// Package kind is the table of the kinds of problem. A kind registers how it is
// parsed and what it can do; everything else asks for an ability, never for a kind.
//
// An ability is a small interface, declared by the package that needs it, such as
// write.Speller or render.Drawer. Package builtin registers the kinds of this module.
package kind

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/puzzles"
)

// A Kind is a row of the table, for puzzles of the type P.
type Kind[P puzzles.Puzzle] struct {
	// Name is what the puzzles' Kind method returns.
	Name string
	// Parse reads the text that a DIMACS header holds.
	Parse func(ctx context.Context, text string) (P, error)
	// OfSize, if not nil, returns the bare rules that a name such as sudoku-9 means.
	OfSize func(size int) (P, error)
	// Abilities, if not nil, wraps a puzzle in the value whose methods say what it
	// can do. Otherwise the puzzle's own methods do.
	Abilities func(P) any
}

var table = map[string]Kind[puzzles.Puzzle]{}

// Register adds a kind. Call it from an init function.
func Register[P puzzles.Puzzle](k Kind[P]) {
	table[k.Name] = Kind[puzzles.Puzzle]{
		Name: k.Name, OfSize: asPuzzle(k.OfSize),
		Parse: func(ctx context.Context, text string) (puzzles.Puzzle, error) {
			return asPuzzle(func(text string) (P, error) { return k.Parse(ctx, text) })(text)
		},
		Abilities: func(p puzzles.Puzzle) any {
			if own, ok := p.(P); ok && k.Abilities != nil {
				return k.Abilities(own)
			}
			return p
		},
	}
}

// Quick makes a Parse of a function that never runs long, and so takes no context.
func Quick[P puzzles.Puzzle](parse func(text string) (P, error)) func(context.Context, string) (P, error) {
	return func(_ context.Context, text string) (P, error) { return parse(text) }
}

// asPuzzle widens a function's result, and keeps a nil pointer from becoming a puzzle.
func asPuzzle[A any, P puzzles.Puzzle](build func(A) (P, error)) func(A) (puzzles.Puzzle, error) {
	if build == nil {
		return nil
	}
	return func(argument A) (puzzles.Puzzle, error) {
		p, err := build(argument)
		if err != nil {
			return nil, err
		}
		return p, nil
	}
}

// Can returns the puzzle's ability A, or false if it has none. The puzzle may be nil.
func Can[A any](p puzzles.Puzzle) (ability A, ok bool) {
	if p == nil {
		return ability, false
	}
	var able any = p
	if k, known := table[p.Kind()]; known {
		able = k.Abilities(p)
	}
	ability, ok = able.(A)
	return ability, ok
}

// Known reports whether a kind of that name is registered.
func Known(name string) bool { return table[name].Parse != nil }

// Parse reads the String of a puzzle of the named kind.
func Parse(ctx context.Context, name, text string) (puzzles.Puzzle, error) {
	k, ok := table[name]
	if !ok {
		return nil, fmt.Errorf("unknown kind of puzzle %.40q", name)
	}
	return k.Parse(ctx, text)
}

// Named returns the puzzle that a name such as sudoku-9 or queens-8 stands for,
// or nil if the text is no such name.
func Named(name string) (puzzles.Puzzle, error) {
	const mostDigits = 3 // a longer number is part of a file's name, such as a year
	family, digits, _ := strings.Cut(name, "-")
	size, err := strconv.ParseUint(digits, 10, 0)
	if ofSize := table[family].OfSize; ofSize != nil && err == nil && len(digits) <= mostDigits {
		return ofSize(int(size))
	}
	return nil, nil
}
