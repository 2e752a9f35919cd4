package wording

import (
	"slices"
	"strings"
	"unicode"

	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// A Field is a column of a table, a key of JSON, an attribute of XML or a field of a link,
// other than the one that holds the puzzle.
type Field struct {
	name string
	use  use
}

type use int

const (
	unknown    use = iota
	remark         // describes the puzzle, and cannot change its answer
	prose          // free text, which may name a rule as a title may
	ruleList       // holds rules, whatever its value
	ruleSwitch     // is named after a rule
)

var uses = map[use]string{
	remark: ` id no nr number index serial uuid seed author by setter source url link site page book date created year license
		copyright version difficulty level rating grade score hard easy medium time star clue given blank count hint solution solved answer
		status unique certified letter technique symmetry user player size puzzle sudoku grid `,
	prose:    ` name title collection folder text tag note comment description kind type mode category `,
	ruleList: ` variant variation rule ruleset constraint restriction condition extra shape region layout box base radix unapplied `,
}

// FieldNamed says what a field is for, by the words of its name.
func FieldNamed(name string) Field {
	words := slices.DeleteFunc(split(name), func(word string) bool { return !strings.ContainsFunc(word, unicode.IsLetter) })
	has := func(u use, words ...string) bool {
		known := strings.Fields(uses[u])
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(known, strings.TrimSuffix(word, "s")) })
	}
	switch last := len(words) - 1; {
	case last < 0:
		return Field{name, prose}
	case Label{Text: name}.Suspect():
		return Field{name, ruleSwitch}
	case has(ruleList, words[last]):
		return Field{name, ruleList}
	case has(prose, words[last]):
		return Field{name, prose}
	case has(remark, words[0], words[last]):
		return Field{name, remark}
	case slices.Contains(sudoku.Keys(), strings.Join(words, "-")):
		return Field{name, ruleList}
	}
	return Field{name, unknown}
}

// Fields remembers the fields of one text.
type Fields struct {
	// Warn is told, once for each name, of a field whose purpose is unknown.
	Warn func(error)
	met  map[string]Field
}

// Named is FieldNamed for a field that stands at the position.
func (fs *Fields) Named(name string, at source.Position) Field {
	f, met := fs.met[name]
	if met {
		return f
	}
	if f = FieldNamed(name); !f.Known() {
		fs.Warn(at.Errorf("the field %.40q is not used", name))
	}
	if fs.met == nil || len(fs.met) > maxFields {
		fs.met = map[string]Field{}
	}
	fs.met[name] = f
	return f
}

// maxFields bounds the memory for a text in which every record has names of its own.
const maxFields = 1000

// Known reports whether the name says what the field is for.
func (f Field) Known() bool { return f.use != unknown }

// IsRemark reports whether the field cannot state a rule, whatever it holds.
func (f Field) IsRemark() bool { return f.use == remark }

// Label returns the field with one of its values, or false if that can state no rule.
func (f Field) Label(value string) (Label, bool) {
	if f.use == remark {
		return Label{}, false
	}
	value = strings.TrimSpace(value)
	label, word := Label{Text: strings.TrimPrefix(f.name+": "+value, ": ")}, strings.ToLower(value)
	isYes := slices.Contains([]string{"1", "true", "yes", "y", "x", "on"}, word)
	if f.use == ruleList || f.use == ruleSwitch && !isYes {
		label.Role = Rules
	}
	return label, !slices.Contains([]string{"", "0", "false", "no", "n", "off", "none", "null", "nan", "n/a", "na", "-"}, word) && label.Suspect()
}
