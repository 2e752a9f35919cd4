package fpuzzles

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/clausal-sat/clausal/internal/read/wording"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// This file reads what a setter has only written or drawn.

// notesField is the key of the metadata under which we repeat the lines of the ruleset that
// are a puzzle file's notes, so that they come back as notes.
const notesField = "clausalnotes"

// readRuleset keeps the setter's words: as notes if they say only what is in
// force, and otherwise as unapplied. SudokuPad may have words and switches in its metadata.
func (r *reader) readRuleset() error {
	var ruleset scalar
	var metadata map[string]scalar
	_ = r.fields.take("metadata", &metadata) // it may have any form
	if err := r.fields.take("ruleset", &ruleset); err != nil {
		return err
	}
	p := r.puzzle
	p.Notes = linesOf(metadata[notesField], nil)
	words := linesOf(ruleset+"\n"+metadata["rules"], p.Notes)
	if (wording.Label{Text: strings.Join(words, " "), Role: wording.Rules}).Unapplied(p) {
		p.Unapplied = words
	} else {
		p.Notes = append(p.Notes, words...)
	}
	for _, key := range slices.Sorted(maps.Keys(metadata)) {
		if metadata[key] == "true" && (key == "norowcol" || wording.Label{Text: key}.Unapplied(p)) {
			p.Unapplied = append(p.Unapplied, key)
		}
	}
	return nil
}

// linesOf returns each line of a text once, other than the known ones.
func linesOf(text scalar, known []string) (lines []string) {
	seen := map[string]bool{"": true}
	for _, line := range known {
		seen[line] = true
	}
	for line := range strings.Lines(string(text)) {
		if words := oneLine(scalar(line)); !seen[words] {
			lines, seen[words] = append(lines, words), true
		}
	}
	return lines
}

// A sketch is a drawing as it is read. It may lie outside the grid, so its cells stay text.
type sketch struct {
	Cells                 []string
	Lines                 [][]string
	Value, FromConstraint scalar
}

var (
	digitalRoot = source.Pattern(`^DR\d+$`)
	// aboutPuzzle is the value of a cage that SudokuPad takes for metadata.
	aboutPuzzle = source.Pattern(`(?i)^(title|author|solution|msg\w+):`)
)

// readDrawings carries drawings as unapplied, because setters often draw a rule that the
// format has no field for. It leaves out those that show a rule which has been read.
func (r *reader) readDrawings() error {
	for _, field := range []string{"cage", "circle", "line", "rectangle", "text"} {
		var sketches []sketch
		if err := r.fields.take(field, &sketches); err != nil {
			return err
		}
		var places []string
		for _, s := range sketches {
			cells := slices.Concat(append(s.Lines, s.Cells)...)
			switch {
			case field == "cage" && digitalRoot().MatchString(string(s.Value)):
				return fmt.Errorf("unsupported rule: the digital root cage %.40q", s.Value)
			case field == "cage" && aboutPuzzle().MatchString(string(s.Value)) || r.isApplied(s.FromConstraint, cells):
			default:
				places = append(places, oneLine(s.FromConstraint+" "+s.Value+" "+scalar(strings.ToLower(strings.Join(cells, " ")))))
			}
		}
		if places != nil {
			r.puzzle.Unapplied = append(r.puzzle.Unapplied, strings.TrimRight("a drawing ("+field+"): "+strings.Join(places, "; "), ":; "))
		}
	}
	return nil
}

// isApplied reports whether the rule that a drawing says it shows, such as "German Whispers",
// has been read for all of the drawing's cells.
func (r *reader) isApplied(rule scalar, cells []string) bool {
	name := strings.Join(strings.FieldsFunc(strings.ToLower(string(rule)), func(c rune) bool { return !unicode.IsLetter(c) }), "")
	for field, entries := range r.applied {
		if stem := fieldEnding().ReplaceAllString(field, ""); strings.Contains(name, stem) && slices.ContainsFunc(entries, func(e entry) bool { return e.covers(cells) }) {
			return true
		}
	}
	return false
}

var fieldEnding = source.Pattern(`(line|meter|s)$`)

func (e entry) covers(names []string) bool {
	own := slices.Concat(append([][]place{e.Cells, e.CloneCells, {*cmp.Or(e.Cell, new(place))}}, e.Lines...)...)
	return !slices.ContainsFunc(names, func(name string) bool {
		cell, _ := sudoku.ParseCell(name)
		return !slices.Contains(own, place(cell))
	})
}
