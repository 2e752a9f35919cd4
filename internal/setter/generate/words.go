package generate

import (
	"cmp"
	_ "embed"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"

	"github.com/clausal-sat/clausal/internal/text/source"
)

//go:embed words.txt
var builtInWords string

// A word is in capitals.
type word struct {
	text   string
	length int
	// letters are its different letters, in order.
	letters []rune
}

func longestFirst(a, b word) int { return cmp.Or(b.length-a.length, strings.Compare(a.text, b.text)) }

// A vocabulary picks words that might make a sum.
type vocabulary struct {
	words         []word
	addends, base int
}

func newVocabulary(texts []string, addends, base int) vocabulary {
	v := vocabulary{addends: addends, base: base}
	for _, text := range texts {
		text = strings.ToUpper(text)
		letters := []rune(text)
		w := word{text, len(letters), slices.Compact(slices.Sorted(slices.Values(letters)))}
		if w.length > 0 && len(w.letters) <= base {
			v.words = append(v.words, w)
		}
	}
	slices.SortFunc(v.words, longestFirst)
	v.words = slices.CompactFunc(v.words, func(a, b word) bool { return a.text == b.text })
	return v
}

// join returns the letters together with those of a word, unless that is more
// than there are digits.
func (v vocabulary) join(letters []rune, w word) (joined []rune, ok bool) {
	joined = slices.Clip(letters)
	for _, letter := range w.letters {
		if !slices.Contains(letters, letter) {
			if len(joined) == v.base {
				return nil, false
			}
			joined = append(joined, letter)
		}
	}
	return joined, true
}

// fits reports whether a word can be an addend of a total. The longest addend
// must be long enough for the carries to reach the total's first letter.
func (v vocabulary) fits(w, total word, longest bool) bool {
	shortest := total.length
	for reach := 1; reach < v.addends; reach *= v.base {
		shortest--
	}
	return w.text != total.text && w.length <= total.length && (!longest || w.length >= shortest)
}

// everySum lists the sums that might have a solution, unless they are too many.
func (v vocabulary) everySum() (sums []sum, all bool) {
	const mostSteps = 200_000
	steps := 0
	var extend func(total word, chosen sum, letters []rune, from []word)
	extend = func(total word, chosen sum, letters []rune, from []word) {
		if len(chosen) == v.addends {
			sums = append(sums, append(slices.Clone(chosen), total))
			return
		}
		for i := 0; i < len(from) && steps < mostSteps; i++ {
			steps++
			if joined, ok := v.join(letters, from[i]); ok && v.fits(from[i], total, len(chosen) == 0) {
				extend(total, append(chosen, from[i]), joined, from[i:])
			}
		}
	}
	for _, total := range v.words {
		extend(total, nil, total.letters, v.words)
	}
	return sums, steps < mostSteps
}

// randomSum returns a sum that might have a solution, or nil. It repeats an
// addend only if it finds no other word that fits.
func (v vocabulary) randomSum(random *rand.Rand) sum {
	const draws = 1000
	total := v.words[random.IntN(len(v.words))]
	letters := total.letters
	var chosen sum
	for i := 0; i < draws && len(chosen) < v.addends; i++ {
		w := v.words[random.IntN(len(v.words))]
		joined, ok := v.join(letters, w)
		if ok && v.fits(w, total, len(chosen) == 0) && !slices.ContainsFunc(chosen, func(c word) bool { return c.text == w.text }) {
			chosen, letters = append(chosen, w), joined
		}
	}
	if chosen == nil {
		return nil
	}
	for len(chosen) < v.addends {
		chosen = append(chosen, chosen[random.IntN(len(chosen))])
	}
	return append(chosen, total)
}

// ReadWords reads a word list: words between spaces, commas or line ends, and
// comments from a # on. It leaves out, and counts, the entries that are not all
// letters, such as a dictionary's "cat's".
func ReadWords(name string, r io.Reader) (words []string, skipped int, err error) {
	lines := source.NewLines(name, r)
	for line, ok := lines.Next(); ok; line, ok = lines.Next() {
		text, _, _ := strings.Cut(line.Text, "#")
		for entry := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
			if strings.ContainsFunc(entry, func(r rune) bool { return !unicode.IsLetter(r) }) {
				skipped++
			} else {
				words = append(words, entry)
			}
		}
	}
	if err := lines.Err(); err != nil {
		return nil, 0, err
	}
	if words == nil {
		return nil, 0, source.Position{File: name}.Errorf("there are no words")
	}
	return words, skipped, nil
}
