// Package wording decides whether the words that come with a puzzle, such as its title or
// a column of its table, state a rule that is not applied.
package wording

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/puzzles"
	"github.com/clausal-sat/clausal/puzzles/cryptarithm"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// A Label is some words that come with a puzzle.
type Label struct {
	Text string
	Role Role
}

// A Role is what the place of a label says about it.
type Role int

// The roles, from the least suspect to the most.
const (
	// A Title states a rule only if it names one, or is worded like one.
	Title Role = iota
	// Rules stand where rules belong. They are applied only if all that they say is in force.
	Rules
	// Unread is data that no reader understands, such as a drawing.
	Unread
)

// Attach makes a grid carry, as unapplied, each label that states a rule which is not in
// force. No other kind of puzzle can carry one, so there it is an error.
func Attach(p puzzles.Puzzle, labels ...Label) error {
	for _, label := range labels {
		grid, isGrid := p.(*sudoku.Puzzle)
		switch text := source.OneLine(label.Text); {
		case !label.Unapplied(p):
		case !isGrid:
			return fmt.Errorf(`%.80q may state a rule, which would not be applied; write it into the puzzle, or remove it`, text)
		case !slices.Contains(grid.Unapplied, text):
			grid.Unapplied = append(grid.Unapplied, text)
		}
	}
	return nil
}

// Suspect reports whether the label would be unapplied on a classic grid or on some sum.
func (l Label) Suspect() bool {
	return l.Unapplied(&sudoku.Puzzle{Box: sudoku.DefaultBox(9)}) || l.statesRuleOfSum("") || l.statesRuleOfSum("base 2, leading zeros")
}

// Unapplied reports whether the label states a rule that is not in force in the puzzle.
func (l Label) Unapplied(p puzzles.Puzzle) bool {
	switch p := p.(type) {
	case *sudoku.Puzzle:
		return l.Role == Unread || l.statesRuleOfGrid(p)
	case *cryptarithm.Puzzle:
		return l.Role == Unread || l.statesRuleOfSum(p.String())
	}
	return l.Role != Title
}

func (l Label) statesRuleOfGrid(p *sudoku.Puzzle) bool {
	var others []string
	for words := split(l.Text); len(words) > 0; {
		length, needs := nameAt(words)
		if length == 0 {
			others, length = append(others, words[0]), 1
		} else if !inForce(p, needs) {
			return true
		}
		words = words[length:]
	}
	rest := strings.Join(others, " ")
	// No title of one or two words is a sentence, and most are spared the patterns.
	return (l.Role == Rules || len(others) > 2 && ruleSentence().MatchString(rest) || strings.ContainsAny(l.Text, "cC") && cellName().MatchString(rest)) && !isUsual(rest)
}

// split returns the words of a text in lower case.
func split(text string) []string {
	text = strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(source.Fold(text)), "'", ""), "’", "")
	return strings.FieldsFunc(text, func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) })
}

var (
	cellName     = source.Pattern(`\br\d+c\d+\b`)
	ruleSentence = source.Pattern(`\b(cell|digit|number|value|corner|row|column|box|boxe|square|line|neighbou?r)s?\b.*` +
		`\b(must|cannot|cant|may not|never|adds? up|sums?|totals?|differs?|different|repeats?|increases?|contains?|holds?|(is|are) (all |not )?(even|odd|prime|equal|greater|larger|less|smaller))\b` +
		`|\b(sum|product|total) of\b.* (is|equals|must)\b`)
	// usualPhrases would mean something else word by word.
	usualPhrases = source.Pattern(`\b1 (to |through )?\d+\b|\b\d+x\d+\b|\b\d+ (by \d+|cell)\b|` +
		`\b(no|without|(may|must|do|does|can) ?not|never) (repeat|repetition)(s|ing)?\b|\bno (extra|other|additional|special)\b|\b(exactly|only) once\b`)
)

// usualWords are enough to state the classic rules, or to say that there are no others.
const usualWords = ` a all already and any applied applies apply are blank board box boxes cell cells classic column columns complete
	constraint constraints contain contains default digit digits each empty every fill from given grid hold holds in into it kind mode must none normal
	number numbers of once or ordinary place plain puzzle region regions regular row rows rule rules ruleset so some standard sudoku that thats the to
	type usual value values vanilla variant variants with `

func isUsual(words string) bool {
	usual := strings.Fields(usualWords)
	return !slices.ContainsFunc(strings.Fields(usualPhrases().ReplaceAllString(words, " ")), func(word string) bool { return !slices.Contains(usual, word) })
}

var (
	baseOption  = source.Pattern(`(?i)\b(?:base|radix)\W*(\d+)\b`)
	hexadecimal = source.Pattern(`(?i)\bhexadecimal\b`)
	noZeros     = source.Pattern(`(?i)\b(no|without|(not|never|n.t) allow\w*|disallow\w*|forbid\w*) leading.zeroe?s?\b|leading.zeroe?s?\W+(are )?(not|no|false|0|forbidden|disallowed)\b`)
	zerosOption = source.Pattern(`(?i)leading.zeroe?s?\W+(are )?(allowed|permitted|ok|yes|true|1)\b|\b(allow|with)\w* leading.zero`)
	letterRule  = source.Pattern(`\b\p{Lu} (is|must be|cannot be) (not )?(even|odd|prime|zero|\d)`)
)

// statesRuleOfSum takes the text of a cryptarithm, which lists its options.
func (l Label) statesRuleOfSum(sum string) bool {
	base := baseOption().FindStringSubmatch(hexadecimal().ReplaceAllString(l.Text, "base 16"))
	if base != nil && base[1] != append(baseOption().FindStringSubmatch(sum), "", "10")[1] {
		return true
	}
	forbids := noZeros().MatchString(l.Text)
	aboutZeros := forbids || zerosOption().MatchString(l.Text)
	if aboutZeros && forbids == strings.Contains(sum, "leading") {
		return true
	}
	return letterRule().MatchString(l.Text) || l.Role == Rules && base == nil && !aboutZeros && !isUsual(kindOfSum().ReplaceAllString(strings.Join(split(l.Text), " "), ""))
}

var kindOfSum = source.Pattern(`\b(alphametic|cryptarithm|sum|addition|subtraction|multiplication|division)s?\b`)
