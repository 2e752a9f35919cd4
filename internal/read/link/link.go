// Package link finds the puzzle in a web address that spells it out: one of our own
// share links, or one with a grid in its query or its path. It fetches nothing. The links of
// f-puzzles and SudokuPad have a package of their own.
package link

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/text/source"
)

var (
	address = source.Pattern(`^(?i:https?://|(www\.|localhost[:/]|127\.0\.0\.1[:/])|[\w.-]+\.(org|com|app|io|net|link)/)`)
	grid    = source.Pattern(`^[\d.]{81}$`)
	// variant matches the pages on which the same 81 digits stand under other rules.
	variant = source.Pattern(`(?i)jigsaw|killer|sudoku[-_]?x\b|x[-_]?sudoku|windoku|hyper|colou?r|diagonal|str8ts|kenken|kendoku|knight`)
)

// otherSites are those whose links hold a puzzle in a form that is not read.
var otherSites = map[string]string{"penpa": "Penpa", "sudokumaker": "Sudoku Maker", "puzz.link": "puzz.link", "pzv.jp": "PUZ-PRE"}

// quietFields say nothing about the puzzle's rules.
var quietFields = []string{"d", "difficulty", "level", "id", "lang", "tab", "step"}

// ErrNoPuzzle is the error of Text for an address that spells out no puzzle.
var ErrNoPuzzle = errors.New("the link holds no puzzle")

// Text returns the puzzle's text, and the link's other fields.
func Text(link string) (text string, unused url.Values, err error) {
	if !strings.Contains(link, "/") || !address().MatchString(link) {
		return "", nil, ErrNoPuzzle
	}
	rest, fragment, _ := strings.Cut(link, "#")
	page, query, _ := strings.Cut(rest, "?")
	for mark, site := range otherSites {
		if strings.Contains(strings.ToLower(page), mark) {
			return "", nil, fmt.Errorf("this is a %s link, whose format is not read; write the puzzle as a puzzle file, or give an f-puzzles link", site)
		}
	}
	fields, err := url.ParseQuery(strings.ReplaceAll(query+"&"+fragment, ";", "%3B"))
	switch {
	case err != nil && (strings.HasPrefix(fragment, "play=") || strings.HasPrefix(fragment, "lab=")):
		return "", nil, errors.New("damaged link: it is cut short or was changed on its way; copy it again in full")
	case strings.HasPrefix(fragment, "level="):
		return "", nil, errors.New("the link names a level of the game, and does not hold it; share the puzzle from the page")
	}
	if last := path.Base(page); grid().MatchString(last) {
		fields.Set(last, "")
	}
	names := slices.Sorted(maps.Keys(fields))
	i := slices.IndexFunc(names, func(name string) bool {
		return (name == "play" || name == "lab") && fragment != "" || grid().MatchString(name) || grid().MatchString(fields.Get(name)) && name != "solution"
	})
	if i < 0 {
		return "", nil, ErrNoPuzzle
	}
	if word := variant().FindString(page); word != "" {
		return "", nil, fmt.Errorf("the link is to a %q puzzle, whose rules it does not spell out; write it as a puzzle file, or give the digits with --rules", word)
	}
	text = cmp.Or(fields.Get(names[i]), names[i])
	maps.DeleteFunc(fields, func(name string, _ []string) bool {
		return name == names[i] || slices.Contains(quietFields, name) || strings.HasPrefix(name, "utm_")
	})
	return text, fields, nil
}
