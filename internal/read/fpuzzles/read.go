package fpuzzles

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// An object is a JSON object whose fields are crossed off as they are read, so
// that none can be dropped unseen.
type object map[string]json.RawMessage

// take reads the field into target, unless it is absent or empty.
func (o object) take(name string, target any) error {
	raw := o[name]
	delete(o, name)
	if isEmpty(raw) {
		return nil
	}
	err := json.Unmarshal(raw, target)
	if wrongType, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = fmt.Errorf("unexpected %s", wrongType.Value)
	}
	if err != nil {
		return fmt.Errorf("%q: %w", name, err)
	}
	return nil
}

// refuseRest names the fields that are left, other than the cosmetic ones.
func (o object) refuseRest(cosmetic ...string) error {
	var unknown []string
	for _, name := range slices.Sorted(maps.Keys(o)) {
		if !isEmpty(o[name]) && !slices.Contains(cosmetic, name) {
			unknown = append(unknown, fmt.Sprintf("%.40q", name))
		}
	}
	if unknown != nil {
		return fmt.Errorf("unsupported rule %.400s", strings.Join(unknown, ", "))
	}
	return nil
}

type reader struct {
	fields object
	puzzle *sudoku.Puzzle
	// applied has the entries of each field that has become clues.
	applied map[string][]entry
}

func parseJSON(text string) (*sudoku.Puzzle, error) {
	r := reader{applied: map[string][]entry{}}
	if err := json.Unmarshal([]byte(text), &r.fields); err != nil {
		return nil, notAnObject(text, err)
	}
	for _, read := range []func() error{r.readGrid, r.readTitles, r.readClues, r.readRules, r.readRuleset, r.readDrawings, r.finish} {
		if err := read(); err != nil {
			return nil, fmt.Errorf("f-puzzles: %w", err)
		}
	}
	return r.puzzle, nil
}

func notAnObject(text string, err error) error {
	syntax, ok := errors.AsType[*json.SyntaxError](err)
	if !ok {
		return errors.New("f-puzzles: expected a JSON object")
	}
	before := text[:max(0, syntax.Offset-1)]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	at := source.Position{Line: strings.Count(before, "\n") + 1, Column: utf8.RuneCountInString(line) + 1}
	return at.Errorf("f-puzzles JSON: %v", err)
}

func (r *reader) finish() error {
	err := r.fields.refuseRest("solution", "successMessage", "highlightConflicts", "disabledlogic",
		"truecandidatesoptions", "fogofwar", "foglight", "triggereffect")
	if err != nil {
		return err
	}
	return r.puzzle.Validate()
}

func (r *reader) readTitles() error {
	var title, author scalar
	err := cmp.Or(r.fields.take("title", &title), r.fields.take("author", &author))
	r.puzzle.Title, r.puzzle.Author = oneLine(title), oneLine(author)
	return err
}

func oneLine(text scalar) string {
	return strings.Join(strings.FieldsFunc(string(text), func(char rune) bool {
		return unicode.IsSpace(char) || unicode.IsControl(char)
	}), " ")
}

func (r *reader) readRules() error {
	var rules []string
	for _, field := range slices.Sorted(maps.Keys(switches)) {
		var on bool
		if err := r.fields.take(field, &on); err != nil {
			return err
		}
		if on {
			rules = append(rules, switches[field])
		}
	}
	if i := slices.Index(rules, "diagonal-up"); i >= 0 && slices.Contains(rules, "diagonal-down") {
		rules = slices.Replace(rules, i, i+2, "diagonal")
	}
	negatives, err := r.readNegatives()
	if err != nil {
		return err
	}
	return r.puzzle.AddRules(append(rules, negatives...)...)
}

// readNegatives returns the rules about pairs of cells that have no mark.
func (r *reader) readNegatives() (rules []string, err error) {
	var white bool
	var negative []string
	if err := cmp.Or(r.fields.take("nonconsecutive", &white), r.fields.take("negative", &negative)); err != nil {
		return nil, err
	}
	for _, name := range negative {
		if name != "xv" && name != "ratio" && name != "foglight" {
			return nil, fmt.Errorf("unsupported rule: negative %.40q", name)
		}
	}
	switch black := slices.Contains(negative, "ratio") && r.negateOtherRatios(); {
	case white && black:
		rules = append(rules, "all-dots")
	case black:
		rules = append(rules, "all-black-dots")
	case white && hasDots(r.puzzle):
		rules = append(rules, "all-white-dots")
	case white:
		rules = append(rules, "non-consecutive")
	}
	if slices.Contains(negative, "xv") {
		rules = append(rules, "all-xv")
	}
	return rules, nil
}

func hasDots(p *sudoku.Puzzle) bool {
	return slices.ContainsFunc(p.Clues, func(c sudoku.Clue) bool { return c.Key == "white-dot" || c.Key == "black-dot" })
}
