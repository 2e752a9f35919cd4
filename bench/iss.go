package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/clausal-sat/clausal/internal/engine"
	"github.com/clausal-sat/clausal/internal/engine/choose"
	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/model"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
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
// from the text to the proof that there is no second solution. As for killers, both
// are timed inside their process. There is one run, since a few puzzles take long.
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
	var ours, theirs []time.Duration
	matched := 0
	for _, p := range readable {
		start := time.Now()
		solutions, err := solveTwice(p.Input)
		ours, theirs = append(ours, min(time.Since(start), *issLimit)), append(theirs, min(time.Duration(p.Milliseconds*1e6), *issLimit))
		switch {
		case errors.Is(err, context.DeadlineExceeded):
			fmt.Printf("Not finished in time: %s\n", p.Name)
		case err != nil:
			return fmt.Errorf("%s: %w", p.Name, err)
		case !p.agrees(solutions):
			return fmt.Errorf("%s: the peer has %d solutions and %q, and we have %v", p.Name, p.Count, p.Solution, solutions)
		default:
			matched++
		}
	}
	fmt.Printf("\nRead %d of %d puzzles (%.0f%%). %d are finished in time, and all of those agree with the peer.\n\n",
		len(readable), len(all), 100*float64(len(readable))/float64(len(all)), matched)
	heading("Counted up to 2", "Median", "Total", "Past the limit")
	for i, times := range [][]time.Duration{ours, theirs} {
		var total time.Duration
		late := 0
		for _, t := range times {
			total, late = total+t, late+int(t / *issLimit)
		}
		row([]string{"clausal, default engine", "peer"}[i], middle(times), total, late)
	}
	return nil
}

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

// solveTwice returns up to two solutions, spelled as the peer spells them: with letters,
// from A for 1, on a board above 9x9.
func solveTwice(text string) (grids []string, err error) {
	ctx, stop := context.WithTimeout(context.Background(), *issLimit)
	defer stop()
	p, _ := firstItem(text).Puzzle.(*sudoku.Puzzle)
	m, err := p.Model()
	if err != nil {
		return nil, err
	}
	choice, err := choose.Decide(choose.Request{})
	if err != nil {
		return nil, err
	}
	var solutions []model.Assignment
	if solutions, err = engine.Collect(ctx, choice.Engine, engine.Query{Model: m, Limit: 2}); err != nil {
		return nil, err
	}
	one := '1'
	if p.Size > 9 {
		one = 'A'
	}
	for _, values := range solutions {
		var grid strings.Builder
		for _, value := range values[:p.Size*p.Size] {
			grid.WriteRune(one + rune(value-1))
		}
		grids = append(grids, grid.String())
	}
	return grids, nil
}

// agrees holds our solutions to the peer's count, and to the collection's solution if it has one.
func (p issPuzzle) agrees(grids []string) bool {
	return (p.Count < 0 || p.Count == len(grids)) && (p.Solution == "" || len(grids) == 2 || slices.Equal(grids, []string{p.Solution}))
}
