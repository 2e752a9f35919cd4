package main

import (
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/internal/write/render"
	"github.com/clausal-sat/clausal/puzzles/cryptarithm"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// Some flags apply to only some inputs or formats. If such a flag applies to none, the user
// has another question in mind than the one that would be answered, so it is refused.

// A scope is the inputs that a flag applies to, in the words of a message.
type scope string

const (
	gridScope    scope = "a grid"
	sumScope     scope = "a cryptarithm"
	modelScope   scope = "a model with params"
	formulaScope scope = "a formula"
	numberScope  scope = "a DIMACS file without names"
	puzzleScope  scope = "a puzzle or a model"
)

// inputScopes lists the flags that apply to only some inputs.
var inputScopes = []struct {
	scope scope
	flags []string
}{
	{gridScope, []string{"rules", "symbols"}},
	{sumScope, []string{"leading-zeros", "base", "digits"}},
	{modelScope, []string{"define", "data"}},
	{formulaScope, []string{"cnf"}},
	{numberScope, []string{"numbering"}},
	{puzzleScope, []string{"encoding", "amo", "cardinality", "arithmetic"}},
}

// formatScopes lists the flags that apply to only some formats of the output.
var formatScopes = []struct{ formats, flags []string }{
	{[]string{render.PDF}, []string{"paper", "per-page", "no-solutions"}},
	{[]string{render.PDF, render.SVG}, []string{"title"}},
}

// scopesOf returns the scopes that an item is in. A model tells of itself as it is loaded.
func scopesOf(item read.Item) []scope {
	switch t := item.Theory; {
	case t != nil && t.File == nil:
		return []scope{formulaScope}
	case t != nil: // it is clauses already
		return nil
	}
	switch item.Puzzle.(type) {
	case nil, *sudoku.Puzzle: // a run of grids has no Puzzle
		return []scope{puzzleScope, gridScope}
	case *cryptarithm.Puzzle:
		return []scope{puzzleScope, sumScope}
	}
	return []scope{puzzleScope}
}

// An unusedFlag is a flag that was given, and has applied to no input so far.
type unusedFlag struct {
	name  string
	scope scope
}

func (f unusedFlag) Error() string {
	return fmt.Sprintf("%s applies to %s, and no input is one", f.name, f.scope)
}

// unusedFlags are those of the running command. They are safe for concurrent use.
type unusedFlags struct {
	mu    sync.Mutex
	flags []unusedFlag
}

// collect takes in the flags that the command was given. It refuses at once one that does
// not suit the output's format.
func (u *unusedFlags) collect(cmd *cobra.Command) error {
	for _, row := range formatScopes {
		if i := slices.IndexFunc(row.flags, cmd.Flags().Changed); i >= 0 && !slices.Contains(row.formats, cmd.Flag("format").Value.String()) {
			return fmt.Errorf("--%s applies only to --format %s", row.flags[i], strings.Join(row.formats, " or "))
		}
	}
	if cmd.Flag("from") == nil { // generate has flags of the same names, about what it makes
		return nil
	}
	for _, row := range inputScopes {
		if i := slices.IndexFunc(row.flags, cmd.Flags().Changed); i >= 0 {
			u.flags = append(u.flags, unusedFlag{strings.Replace("--"+row.flags[i], "--define", "-D", 1), row.scope})
		}
	}
	return nil
}

// meet records that there is an input in these scopes.
func (u *unusedFlags) meet(scopes ...scope) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.flags = slices.DeleteFunc(u.flags, func(f unusedFlag) bool { return slices.Contains(scopes, f.scope) })
}

// excuse records that an input could not be read, so that any flag may have been meant for it.
func (u *unusedFlags) excuse() {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.flags = nil
}

// refusal returns an error if a flag has applied to none of the inputs so far. Every command
// ends with it; one that knows that it has read all its inputs asks before it answers.
func (u *unusedFlags) refusal() error { return u.refusalOutside() }

// refusalOutside is refusal for when the inputs that are left can be in these scopes alone.
func (u *unusedFlags) refusalOutside(scopes ...scope) error {
	u.mu.Lock()
	defer u.mu.Unlock()
	if i := slices.IndexFunc(u.flags, func(f unusedFlag) bool { return !slices.Contains(scopes, f.scope) }); i >= 0 {
		return u.flags[i]
	}
	return nil
}

// lookAhead reads the command's remaining inputs until every flag has applied to one, so that
// a refusal comes before the first answer. It cannot tell if an input is malformed, or can be
// read only once.
func (u *unusedFlags) lookAhead(inputs []input, reader func(name string, r io.Reader) (any, error)) error {
	for _, in := range inputs {
		if u.refusal() == nil || in.size < 0 || in.name == stdinName {
			return nil
		}
		if _, err := parse(in, reader); err != nil {
			return nil //nolint:nilerr // it is reported in its turn
		}
	}
	return u.refusal()
}

// maxHeldBack is the most puzzles that wait for an input to which a flag applies.
const maxHeldBack = 10_000

// holdBack yields the items, but not before every flag has applied to one, or else more
// than most are waiting. If these are the command's last inputs and a flag is still unused,
// it yields that refusal in their place. When too many wait, it asks foresee for it.
func (u *unusedFlags) holdBack(items iter.Seq[read.Item], most int, last bool, foresee func() error) iter.Seq[read.Item] {
	if u.refusal() == nil {
		return items
	}
	return func(yield func(read.Item) bool) {
		var held []read.Item
		release := func() bool {
			defer func() { held = held[:0] }()
			return !slices.ContainsFunc(held, func(item read.Item) bool { return !yield(item) })
		}
		puzzles := 0
		for item := range items {
			if u.meet(scopesOf(item)...); item.Err != nil {
				u.excuse()
			}
			if last && puzzles <= most && puzzles+item.Len() > most && foresee() != nil {
				break
			}
			held, puzzles = append(held, item), puzzles+item.Len()
			if (puzzles > most || u.refusal() == nil) && !release() {
				return
			}
		}
		if err := u.refusal(); err != nil && last {
			held = []read.Item{{Err: err}}
		}
		release()
	}
}
