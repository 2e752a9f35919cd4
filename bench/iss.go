package main

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/model"
)

var (
	issFolder = flag.String("iss", "", "a `folder` with a copy of Interactive Sudoku Solver, which needs node")
	issLimit  = flag.Duration("iss-limit", 10*time.Second, "the time for each of its puzzles; one that takes longer counts as this")
)

//go:embed iss.mjs
var issDriver []byte

// An issPuzzle is one of the peer's puzzles, with what the peer made of it.
type issPuzzle struct {
	Name, Input, Solution string
	// Count is that of its solutions, up to 2, or -1 if time ran out.
	Count        int
	Milliseconds float64
}

// issCollections reads the peer's puzzles, and times both solvers on those that we read:
// from the text to the proof that there is no second solution. Each solver takes all the
// puzzles as one job, and is timed inside its process. There is one run, since a few
// puzzles take long.
func issCollections(b *bench) error {
	if *issFolder == "" {
		return fmt.Errorf("%w: -iss names no folder", errNoPeer)
	}
	all, err := b.askISS(nil)
	if err != nil {
		return err
	}
	readable := slices.DeleteFunc(slices.Clone(all), func(p issPuzzle) bool { return firstItem(p.Input).Err != nil })
	if readable, err = b.askISS(readable); err != nil {
		return err
	}
	choice, err := choose.Decide(choose.Request{})
	if err != nil {
		return err
	}
	var ours, theirs []time.Duration
	for i, p := range readable {
		took, err := p.solve(choice, i+1)
		if errors.Is(err, context.DeadlineExceeded) {
			fmt.Printf("Not finished in time: %s\n", p.Name)
		} else if err != nil {
			return fmt.Errorf("%s: %w", p.Name, err)
		}
		ours, theirs = append(ours, min(took, *issLimit)), append(theirs, min(time.Duration(p.Milliseconds*1e6), *issLimit))
	}
	fmt.Printf("\nRead %d of %d puzzles (%.0f%%). None disagrees with its recorded solution, or with the peer's count.\n\n",
		len(readable), len(all), 100*float64(len(readable))/float64(len(all)))
	heading("Counted up to 2", "Median", "Total", "Past the limit", "Eight little killers with no solution")
	refuted := slices.IndexFunc(readable, func(p issPuzzle) bool { return p.Name == littleKillers })
	if refuted < 0 {
		return fmt.Errorf("the peer has no puzzle %q", littleKillers)
	}
	for i, times := range [][]time.Duration{ours, theirs} {
		var total time.Duration
		late, refuting := 0, times[refuted]
		for _, t := range times {
			total, late = total+t, late+int(t / *issLimit)
		}
		row([]string{"clausal, default engine", "peer"}[i], middle(times), total, late, refuting)
	}
	return nil
}

// littleKillers names a puzzle that only implied sums refute in good time.
const littleKillers = "Zero solution: Little Killer"

// askISS returns all of the peer's puzzles, or else times it on those that are given.
func (b *bench) askISS(timed []issPuzzle) (puzzles []issPuzzle, err error) {
	var names []string
	for _, p := range timed {
		names = append(names, p.Name)
	}
	driver, input := filepath.Join(b.scratch, "iss.mjs"), filepath.Join(b.scratch, "names.txt")
	folder, err := filepath.Abs(*issFolder)
	if err = errors.Join(err, need("node"), os.WriteFile(driver, issDriver, 0o600), os.WriteFile(input, []byte(strings.Join(names, "\n")), 0o600)); err != nil {
		return nil, err
	}
	m, err := measureOnce(command{args: []string{"node", driver, folder, strconv.FormatInt(issLimit.Milliseconds(), 10)}, stdin: input})
	if err != nil {
		return nil, err
	}
	for line := range strings.Lines(m.output) {
		var p issPuzzle
		if err := json.Unmarshal([]byte(line), &p); err != nil {
			return nil, err
		}
		if timed == nil || slices.Contains(names, p.Name) {
			puzzles = append(puzzles, p)
		}
	}
	if len(puzzles) == 0 || len(puzzles) < len(timed) {
		return nil, fmt.Errorf("the peer in %s gave %d puzzles", folder, len(puzzles))
	}
	return puzzles, nil
}

func firstItem(text string) read.Item {
	for item := range read.Items("", strings.NewReader(text), read.Options{}) {
		return item
	}
	return read.Item{Err: errors.New("there is no puzzle")}
}

// solve times a count up to 2, and then holds it to what is known of the puzzle. The recorded
// solution is checked even if time runs out.
func (p issPuzzle) solve(choice choose.Choice, number int) (time.Duration, error) {
	ctx, stop := context.WithTimeout(context.Background(), *issLimit)
	defer stop()
	start := time.Now()
	puzzle := firstItem(p.Input).Puzzle
	m, err := puzzle.Model()
	if err != nil {
		return 0, err
	}
	count, err := engine.Count(ctx, choice.For(puzzle, number), engine.Query{Model: m, Limit: 2, Workers: runtime.GOMAXPROCS(0)})
	took := time.Since(start)
	if err == nil && p.Count >= 0 && count != p.Count {
		return 0, fmt.Errorf("the peer has %d solutions, and we have %d", p.Count, count)
	}
	return took, cmp.Or(p.checkSolution(choice, m), err)
}

// checkSolution fills in the recorded solution, which has letters, from A for 1, on a board
// above 9x9. The rules must allow it.
func (p issPuzzle) checkSolution(choice choose.Choice, m *model.Model) error {
	if p.Solution == "" {
		return nil
	}
	one := '1'
	if len(p.Solution) > 9*9 {
		one = 'A'
	}
	var entries []model.In
	for i, char := range p.Solution {
		entries = append(entries, model.Var(i).Is(int(char-one)+1))
	}
	ctx, stop := context.WithTimeout(context.Background(), 10*time.Second)
	defer stop()
	count, err := engine.Count(ctx, choice.Quickest(), engine.Query{Model: m.Assuming(entries...), Limit: 2})
	if ctx.Err() != nil {
		return errors.New("the recorded solution could not be checked in time")
	} else if err == nil && count != 1 {
		return fmt.Errorf("the recorded solution %s fits %d times", p.Solution, count)
	}
	return err
}
