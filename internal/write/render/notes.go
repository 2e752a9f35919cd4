package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/puzzles/sudoku"
)

// note adds a sentence to the drawing's notes, once.
func (b *board) note(sentence string) {
	if sentence != "" && !slices.Contains(b.Notes, sentence) {
		b.Notes = append(b.Notes, sentence)
	}
}

// logicInWords spells the signs that the font of a PDF lacks.
var logicInWords = strings.NewReplacer("∧", " and ", "∨", " or ", "∀", "forall ", "∃", "exists ", "∈", " in ", "⊤", "true", "⊥", "false", "↔", "<->")

// noteFormula prints a text of the model language. Only a table that a program has
// written is so long that it is cut short.
func (b *board) noteFormula(lead, formula string) {
	const longest = 1000
	line := strings.TrimPrefix(sudoku.Clue{Key: "require", Text: logicInWords.Replace(formula)}.String(), "require ")
	if letters := []rune(line); len(letters) > longest {
		line = string(letters[:longest/4]) + " …"
	}
	b.note(lead + plain(line) + ".")
}

func (b *board) noteShape() {
	switch p := b.puzzle; {
	case p.Samurai:
		b.note("Each of the five overlapping grids is a Sudoku.")
	case p.Regions != nil:
		b.note(fmt.Sprintf("Each row, column and outlined region holds 1 to %d.", p.Size))
		if slices.ContainsFunc(b.regions(), func(cells []sudoku.Cell) bool { return !joined(cells) }) {
			b.labelRegions()
		}
	case !hasBoxes(p):
		b.note(fmt.Sprintf("Each row and column holds 1 to %d.", p.Size))
	}
}

// labelRegions numbers each cell's region, for regions that come in pieces.
func (b *board) labelRegions() {
	b.note("Cells with the same small number at the top right form one region.")
	for i, region := range b.regions() {
		for _, c := range region {
			number := label(fmt.Sprint(i+1), centre(c).plus(Point{0.33, -0.33}), 0.18)
			number.Fill = Faint
			b.add(Marks, number)
		}
	}
}

var ruleNotes = map[string]string{
	"diagonal":        "No value repeats on either diagonal.",
	"diagonal-down":   "No value repeats on a marked diagonal.",
	"diagonal-up":     "No value repeats on a marked diagonal.",
	"windoku":         "No value repeats in a shaded window.",
	"disjoint-groups": "Cells in the same place of different boxes differ.",
	"anti-knight":     "Cells a knight's move apart differ.",
	"anti-king":       "Cells that touch, even at a corner, differ.",
	"non-consecutive": "Cells side by side are never consecutive.",
	"all-white-dots":  "Cells side by side with no dot are not consecutive.",
	"all-black-dots":  "Of cells side by side with no dot, neither is double the other.",
	"all-dots":        "Cells side by side with no dot are not consecutive, nor is one double the other.",
	"all-xv":          "Cells side by side with no X or V add up to neither 10 nor 5.",
}

// numberedNotes are for the clues that carry a number which changes their rule.
var numberedNotes = map[string]string{
	"whisper":   "Neighbours on a green line with a number differ by at least that number.",
	"white-dot": "A white dot with a number joins values that differ by that number.",
	"black-dot": "A black dot with a number joins a value and that multiple of it.",
	"modular":   "On a teal line with the number n, any n cells in a row leave different remainders when divided by n.",
	"lockout":   "Two diamonds differ by at least the number on their line, whose values lie strictly outside their range.",
}

var clueNotes = map[string]string{
	"cage":             "The values in a cage differ, and add up to its number.",
	"zipper":           "On a thin violet line, cells equally far from its dot have one sum, which a cell with the dot holds.",
	"lockout":          "The values on a line between two diamonds lie strictly outside the range of those in the diamonds.",
	"double-arrow":     "The values on a line with an arrowhead at each end add up to those in its two circles together.",
	"nabner":           "No two values on a yellow line are equal or consecutive.",
	"counting-circles": "A value in a dashed circle says how many dashed circles hold that value.",
	"sum":              "A number with an arrow, or with Σ, is the sum of its diagonal or cage, where values may repeat.",
	"distinct":         "No value repeats in a shaded region.",
	"even":             "A grey square holds an even value.",
	"odd":              "A grey disc holds an odd value.",
	"thermo":           "Values rise along a thermometer, from its bulb.",
	"arrow":            "The values on an arrow add up to the number in its circle.",
	"white-dot":        "A white dot joins consecutive values.",
	"black-dot":        "A black dot joins a value and its double.",
	"x":                "An X joins values that add up to 10.",
	"v":                "A V joins values that add up to 5.",
	"less":             "A > sign points at the smaller value.",
	"renban":           "A wide purple line holds a run of consecutive values, in any order.",
	"palindrome":       "A grey line reads the same both ways.",
	"between":          "The values on a line between two rings lie strictly between those in the rings.",
	"quad":             "The values in a small circle are among the four cells around it.",
	"candidates":       "A cell with small print holds one of those values.",
	"region-sum":       "A thin blue line has the same sum on each of its stretches through a box.",
	"entropic":         "Any three cells in a row on an orange line hold a low, a middle and a high value.",
	"skyscraper":       "A number in a square counts the values, seen from there, that exceed all before them.",
	"x-sum":            "A number in a circle outside is the sum of the first X values from there, X being the first.",
	"column-indexer":   "A red cell says in which column of its row its own column's number stands.",
	"row-indexer":      "A blue cell says in which row of its column its own row's number stands.",
}

func clueNote(c sudoku.Clue, size int) string {
	switch {
	case c.Number > 0 && numberedNotes[c.Key] != "":
		return numberedNotes[c.Key]
	case c.Key == "cage" && c.Number == sudoku.NoSum:
		return "The values in a cage with no sum differ."
	case c.Key == "whisper":
		return fmt.Sprintf("Neighbours on a green line differ by at least %d.", (size+1)/2)
	case c.Key == "sandwich":
		return fmt.Sprintf("A plain number outside is the sum of the values between the 1 and the %d.", size)
	}
	return clueNotes[c.Key]
}
