package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/internal/kind"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/internal/write/view"
	"github.com/clausal-sat/clausal/puzzles"
)

type editRequest struct {
	positionRequest
	// Number chooses among several puzzles, from 1.
	Number int `json:"number"`
}

type editAnswer struct {
	Puzzle string `json:"puzzle"`
	// Text is the request's text with the new givens, and all else as it was.
	Text string `json:"text"`
}

// serveEdit returns a grid puzzle with other givens.
func serveEdit(ctx context.Context, r editRequest) (editAnswer, error) {
	d := draft{text: r.Puzzle, readOptions: r.readOptions, index: max(r.Number, 1) - 1}
	item, spellings := d.read(ctx, d.text)
	d.spellings, d.line = spellings, item.At.Line
	p, err := problemOf(ctx, item, perTextByte*len(d.text))
	if err != nil {
		return editAnswer{}, err
	}
	grid, ok := kind.Can[view.Editable](p.Puzzle)
	if !ok {
		return editAnswer{}, fmt.Errorf("a %s has no givens to edit", p.Puzzle.Kind())
	}
	wanted, err := r.on(p)
	if err != nil {
		return editAnswer{}, err
	}
	givens := zeroForBlank(view.Givens(p.model))
	for cell, value := range zeroForBlank(wanted.values) {
		old := givens[cell]
		if old == value {
			continue
		}
		givens[cell] = value
		if p.Puzzle, err = grid.WithGivens(slices.Clone(givens)); err != nil {
			return editAnswer{}, err
		}
		if !d.retype(ctx, p.Puzzle, change{old, value, occurrences(givens[:cell], old)}) && !d.restate(ctx, p.Puzzle) {
			return editAnswer{}, cmp.Or(ctx.Err(), errors.New("the board cannot change this text without losing a part of it; edit the text itself"))
		}
	}
	return editAnswer{p.Puzzle.String(), d.text}, nil
}

func zeroForBlank(values view.Values) []int {
	return lists.Map(values, func(value *int) int { return *cmp.Or(value, new(0)) })
}

func occurrences(list []int, value int) int {
	return len(slices.DeleteFunc(slices.Clone(list), func(other int) bool { return other != value }))
}

// A draft is a text in which one puzzle is being changed. It knows no format.
// It tries a change, and keeps it if the text then reads as it should.
type draft struct {
	text string
	readOptions
	// The puzzle is the item with this index, and starts on this line.
	index, line int
	// spellings has the standard spelling of every item.
	spellings []string
}

// read returns the draft's puzzle as a text has it, and the spelling of every item.
func (d *draft) read(ctx context.Context, text string) (chosen read.Item, spellings []string) {
	chosen.Err = errNoPuzzle
	for item := range d.items(ctx, []byte(text), read.Puzzles) {
		if len(spellings) == d.index {
			chosen = item
		}
		spelling := ""
		if item.Err == nil {
			spelling = item.Puzzle.String()
		}
		spellings = append(spellings, spelling)
	}
	return chosen, spellings
}

// adopt takes a text in which the puzzle is the wanted one, and every other is as before.
func (d *draft) adopt(ctx context.Context, text string, wanted puzzles.Puzzle) bool {
	d.spellings[d.index] = wanted.String()
	if _, spellings := d.read(ctx, text); !slices.Equal(spellings, d.spellings) {
		return false
	}
	d.text = text
	return true
}

// A change is of one cell, with 0 for a blank.
type change struct {
	old, new int
	// alike is how many cells before it hold the old value.
	alike int
}

var (
	// A cell may be spelled as one character, or as a number between spaces.
	cellSpellings = []func() *regexp.Regexp{source.Pattern(`[0-9._*?xX-]`), source.Pattern(`[0-9]+|[._*?xX-]`)}
	commentLine   = source.Pattern(`^\s*(#|//)`)
)

// mostTries bounds the search for a cell. Only titles, comments and ruled lines lengthen it.
const mostTries = 300

// retype changes the cell where it stands, as its author would.
func (d *draft) retype(ctx context.Context, wanted puzzles.Puzzle, c change) bool {
	lines := slices.Collect(strings.Lines(d.text))
	start := len(strings.Join(lines[:min(max(d.line-1, 0), len(lines))], ""))
	for _, spelling := range cellSpellings {
		places := slices.DeleteFunc(spelling().FindAllStringIndex(d.text[start:], -1), func(at []int) bool {
			value, _ := strconv.Atoi(d.text[start:][at[0]:at[1]]) // 0 for any sign of a blank
			return value != c.old
		})
		for _, at := range places[min(c.alike, len(places)):min(c.alike+mostTries, len(places))] {
			for _, typed := range d.waysToType(c.new, start) {
				if d.adopt(ctx, d.text[:start+at[0]]+typed+d.text[start+at[1]:], wanted) {
					return true
				}
			}
		}
	}
	return false
}

// waysToType spells a value. For a blank, it first tries the sign that the text seems to use.
func (d *draft) waysToType(value, start int) []string {
	if value != 0 {
		return []string{strconv.Itoa(value)}
	}
	signs := []string{".", "0", "_"}
	slices.SortStableFunc(signs, func(a, b string) int { return strings.Count(d.text[start:], b) - strings.Count(d.text[start:], a) })
	return signs
}

// gridKey finds the givens in a puzzle file's standard spelling.
var gridKey = source.Pattern(`(?m)^grid:\n(  .*\n)+`)

// restate is for a puzzle that shows no cell to change. A file with no grid gets
// one at its end. Anything else, such as a link, gives way to its standard
// spelling, and its comment lines stay.
func (d *draft) restate(ctx context.Context, wanted puzzles.Puzzle) bool {
	lines := slices.Collect(strings.Lines(strings.TrimSuffix(d.text, "\n") + "\n"))
	first := min(max(d.line-1, 0), len(lines))
	last := min(len(lines), first+mostTries)
	// The reader does not say where the puzzle ends, so each line is tried as its last.
	for end := last; end > first; end-- {
		if d.adopt(ctx, strings.Join(slices.Insert(slices.Clone(lines), end, gridKey().FindString(wanted.String())), ""), wanted) {
			return true
		}
	}
	kept := slices.Clone(lines[:first])
	for end := first; end < last; end++ {
		if commentLine().MatchString(lines[end]) {
			kept = append(kept, lines[end])
		} else if strings.Contains(lines[end], " #") {
			return false // its remark would be lost
		}
		if d.adopt(ctx, strings.Join(kept, "")+wanted.String()+strings.Join(lines[end+1:], ""), wanted) {
			return true
		}
	}
	return false
}
