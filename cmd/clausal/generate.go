package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/internal/setter/explain"
	"github.com/clausal-sat/clausal/internal/setter/generate"
	"github.com/clausal-sat/clausal/internal/write"
	"github.com/clausal-sat/clausal/internal/write/render"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

func (a *app) generateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "generate sudoku|cryptarithm",
		Short: "Make puzzles that have exactly one solution",
		Example: `  clausal generate sudoku --difficulty hard
  clausal generate sudoku --rules killer --count 12 -o killers.pdf
  clausal generate cryptarithm --addends 3`,
		Args: cobra.ArbitraryArgs,
		RunE: func(*cobra.Command, []string) error {
			return errors.New("say what to generate: sudoku or cryptarithm (see clausal generate --help)")
		},
	}
	cmd.AddCommand(a.generateSudokuCommand(), a.generateCryptarithmCommand())
	return cmd
}

func (a *app) generateSudokuCommand() *cobra.Command {
	var (
		f             generateFlags
		o             generate.Options
		size          positive
		clues, blanks int
	)
	cmd := &cobra.Command{
		Use:   "sudoku [INPUT]",
		Short: "Make Sudoku and its variants",
		Long: `Makes grid puzzles that have exactly one solution. Given a puzzle of rules and
shapes, it adds as few givens as it can to make that one unique.

What cannot exist is refused with exit status 1. A search that runs out of time
keeps what it has made, says what came closest, and exits with 3.`,
		Example: `  clausal generate sudoku --count 100 --seed 1 --format line
  clausal generate sudoku --requires x-wing --solutions
  clausal generate sudoku --size 6 --rules jigsaw,diagonal
  clausal generate sudoku --difficulty medium --count 24 --title Weekend -o weekend.pdf
  clausal generate sudoku thermometers.puzzle`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			o.Size = int(size)
			if cmd.Flags().Changed("clues") {
				o.Clues = &clues
			} else if cmd.Flags().Changed("blanks") {
				o.Blanks = &blanks
			}
			if o.Template, err = a.readTemplate(args); err != nil {
				return err
			}
			if o.Batch, o.Engine, err = f.settings(cmd); err != nil {
				return err
			}
			if o.Template != nil || o.Rules != nil { // a bare grid would lose the rules
				f.output.format = cmp.Or(f.output.format, "puzzle")
			}
			return a.generate(cmd, &f, generate.Sudoku(cmd.Context(), o))
		},
	}
	f.add(cmd)
	cmd.Flags().Var(&size, "size", "the side of the grid, 4 to 25 (default 9)")
	cmd.Flags().StringSliceVar(&o.Rules, "rules", nil, "killer, jigsaw, samurai, and `rules` such as diagonal, anti-knight or all-dots")
	addChoiceOrFirst(cmd, &o.Symmetry, "symmetry", generate.Symmetries, "the symmetry of the givens")
	cmd.Flags().IntVar(&clues, "clues", 0, "give exactly `N` cells")
	cmd.Flags().IntVar(&blanks, "blanks", 0, "leave exactly `N` cells open")
	refuseTogether(cmd, "clues", "blanks")
	cmd.Flags().BoolVar(&o.Minimal, "minimal", false, "have no given that could go")
	addChoice(cmd, &o.Difficulty, "difficulty", explain.Levels, "the level, as rate judges it")
	cmd.Flags().StringVar(&o.Requires, "requires", "", "a `technique` to practise, such as x-wing")
	completeList(cmd, "requires", generate.Techniques)
	completeList(cmd, "rules", generate.RuleNames)
	return cmd
}

// readTemplate returns the puzzle to complete, or nil if none is named.
func (a *app) readTemplate(args []string) (*sudoku.Puzzle, error) {
	if len(args) == 0 {
		return nil, nil
	}
	inputs, err := a.findInputs(args)
	if err != nil {
		return nil, err
	}
	item, err := a.onlyItem(inputs, read.Options{}, "generate completes one at a time")
	if err != nil {
		return nil, err
	}
	template, ok := item.Puzzle.(*sudoku.Puzzle)
	if !ok {
		return nil, item.At.Errorf("expected a grid puzzle, not a %s", item.Puzzle.Kind())
	}
	return template, nil
}

func (a *app) generateCryptarithmCommand() *cobra.Command {
	var (
		f       generateFlags
		o       generate.SumOptions
		words   string
		addends = positive(2)
	)
	cmd := &cobra.Command{
		Use:   "cryptarithm",
		Short: "Make sums of words",
		Long:  "Makes sums of words that have exactly one solution, from a built-in word list or your own.",
		Example: `  clausal generate cryptarithm --count 5 --solutions
  clausal generate cryptarithm --words animals.txt --addends 3`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			o.Addends = int(addends)
			if words != "" {
				if o.Words, err = readFile(a, words, a.readWords); err != nil {
					return err
				}
			}
			if o.Batch, o.Engine, err = f.settings(cmd); err != nil {
				return err
			}
			return a.generate(cmd, &f, generate.Cryptarithm(cmd.Context(), o))
		},
	}
	f.add(cmd)
	addCryptarithmFlags(cmd, &o.Rules)
	cmd.Flags().StringVar(&words, "words", "", "a `FILE` of words, in place of the built-in list")
	cmd.Flags().Var(&addends, "addends", "how many words are added")
	return cmd
}

func (a *app) readWords(name string, r io.Reader) ([]string, error) {
	words, skipped, err := generate.ReadWords(name, r)
	if skipped > 0 {
		a.note("%s: left out %d entries that are not all letters", name, skipped)
	}
	return words, err
}

// generateFlags are those of both kinds of puzzle.
type generateFlags struct {
	workFlags
	output    outputFlags
	engine    engineFlags
	count     positive
	seed      uint64
	solutions bool
}

func (f *generateFlags) add(cmd *cobra.Command) {
	f.count, f.timeout = 1, duration(generate.DefaultTimeout)
	f.workFlags.add(cmd)
	f.output.addForPuzzles(cmd)
	f.engine.add(cmd)
	judge := cmd.Flag("engine")
	judge.Usage, judge.DefValue = strings.Replace(judge.Usage, "solves", "judges uniqueness", 1), "the fastest"
	cmd.Flags().VarP(&f.count, "count", "n", "how many puzzles to make, all different")
	cmd.Flags().Uint64Var(&f.seed, "seed", 0, "the same `number` gives the same puzzles (default a random one, which is reported)")
	cmd.Flags().BoolVar(&f.solutions, "solutions", false, "write each puzzle's solution too")
	refuseTogether(cmd, "solutions", "no-solutions")
}

// settings returns the batch, and the engine if one is named.
func (f *generateFlags) settings(cmd *cobra.Command) (b generate.Batch, e engine.Engine, err error) {
	if !cmd.Flags().Changed("seed") {
		f.seed = rand.Uint64N(1e10) // short enough to type
	}
	choice, err := f.engine.choice()
	if f.engine.Request != (choose.Request{}) && !choice.IsNative() {
		e = choice.Engine
	}
	return generate.Batch{Count: int(f.count), Seed: f.seed, Jobs: f.workers(), Timeout: time.Duration(f.timeout)}, e, err
}

// generate writes the puzzles. If the run ends early, those before it are kept.
func (a *app) generate(cmd *cobra.Command, f *generateFlags, run iter.Seq2[generate.Made, error]) error {
	total := newTotals()
	var ended error
	err := a.withResults(cmd.Context(), f.output, func(out *output) error {
		defer a.startProgress([]input{{size: int64(f.count)}}, out)()
		for made, err := range run {
			ended = err
			if err != nil && total.puzzles > 0 {
				return nil
			} else if err != nil {
				return err
			}
			total.add(nil)
			if a.progress != nil {
				a.progress.read.Add(1)
				a.progress.advance(total.puzzles)
			}
			if err := out.results.Write(f.result(total.puzzles, made)); err != nil {
				return err
			}
		}
		return nil
	})
	if !cmd.Flags().Changed("seed") && (total.puzzles > 0 || errors.Is(ended, context.DeadlineExceeded)) {
		a.say(fmt.Sprintf("clausal: seed %d", f.seed))
	}
	if f.stats {
		a.say(total.String())
	}
	return a.generateStatus(cmp.Or(err, ended))
}

func (f *generateFlags) result(number int, made generate.Made) write.Result {
	r := write.Result{Number: number, Status: write.Unsolved, Puzzle: made.Puzzle}
	if f.solutions || f.output.format == render.PDF {
		r.Solution = made.Solution
	}
	return r
}

// generateStatus gives each way in which a run can end its exit status.
func (a *app) generateStatus(err error) error {
	if _, ok := errors.AsType[*generate.ImpossibleError](err); ok {
		a.fail(statusNo, err)
		return nil
	}
	if _, ok := errors.AsType[*generate.EngineError](err); ok {
		return gaveUpError{err}
	}
	return err
}
