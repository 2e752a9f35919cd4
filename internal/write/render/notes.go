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

func ruleNote(rule string) string {
	switch rule {
	case "diagonal":
		return "No value repeats on either diagonal."
	case "diagonal-down", "diagonal-up":
		return "No value repeats on a marked diagonal."
	case "windoku":
		return "No value repeats in a shaded window."
	case "disjoint-groups":
		return "Cells in the same place of different boxes differ."
	case "anti-knight":
		return "Cells a knight's move apart differ."
	case "anti-king":
		return "Cells that touch, even at a corner, differ."
	case "non-consecutive":
		return "Cells side by side are never consecutive."
	case "all-white-dots":
		return "Cells side by side with no dot are not consecutive."
	case "all-black-dots":
		return "Of cells side by side with no dot, neither is double the other."
	case "all-dots":
		return "Cells side by side with no dot are not consecutive, nor is one double the other."
	case "all-xv":
		return "Cells side by side with no X or V add up to neither 10 nor 5."
	}
	return "Also: " + rule + "."
}

// numberedNotes are for the clues that carry a number which changes their rule.
var numberedNotes = map[string]string{
	"whisper":   "Neighbours on a green line with a number differ by at least that number.",
	"white-dot": "A white dot with a number joins values that differ by that number.",
	"black-dot": "A black dot with a number joins a value and that multiple of it.",
	"modular":   "On a teal line with the number n, any n cells in a row leave different remainders when divided by n.",
	"lockout":   "Two diamonds differ by at least the number on their line, whose values lie strictly outside their range.",
}

func clueNote(c sudoku.Clue, size int) string {
	if note, ok := numberedNotes[c.Key]; ok && c.Number > 0 {
		return note
	}
	switch c.Key {
	case "zipper":
		return "On a thin violet line, cells equally far from its dot have one sum, which a cell with the dot holds."
	case "lockout":
		return "The values on a line between two diamonds lie strictly outside the range of those in the diamonds."
	case "double-arrow":
		return "The values on a line with an arrowhead at each end add up to those in its two circles together."
	case "nabner":
		return "No two values on a yellow line are equal or consecutive."
	case "counting-circles":
		return "A value in a dashed circle says how many dashed circles hold that value."
	case "cage":
		if c.Number == sudoku.NoSum {
			return "The values in a cage with no sum differ."
		}
		return "The values in a cage differ, and add up to its number."
	case "sum":
		return "A number with an arrow, or with Σ, is the sum of its diagonal or cage, where values may repeat."
	case "distinct":
		return "No value repeats in a shaded region."
	case "even":
		return "A grey square holds an even value."
	case "odd":
		return "A grey disc holds an odd value."
	case "thermo":
		return "Values rise along a thermometer, from its bulb."
	case "arrow":
		return "The values on an arrow add up to the number in its circle."
	case "white-dot":
		return "A white dot joins consecutive values."
	case "black-dot":
		return "A black dot joins a value and its double."
	case "x":
		return "An X joins values that add up to 10."
	case "v":
		return "A V joins values that add up to 5."
	case "less":
		return "A > sign points at the smaller value."
	case "whisper":
		return fmt.Sprintf("Neighbours on a green line differ by at least %d.", (size+1)/2)
	case "renban":
		return "A wide purple line holds a run of consecutive values, in any order."
	case "palindrome":
		return "A grey line reads the same both ways."
	case "between":
		return "The values on a line between two rings lie strictly between those in the rings."
	case "sandwich":
		return fmt.Sprintf("A plain number outside is the sum of the values between the 1 and the %d.", size)
	case "quad":
		return "The values in a small circle are among the four cells around it."
	case "candidates":
		return "A cell with small print holds one of those values."
	case "region-sum":
		return "A thin blue line has the same sum on each of its stretches through a box."
	case "entropic":
		return "Any three cells in a row on an orange line hold a low, a middle and a high value."
	case "skyscraper":
		return "A number in a square counts the values, seen from there, that exceed all before them."
	case "x-sum":
		return "A number in a circle outside is the sum of the first X values from there, X being the first."
	case "column-indexer":
		return "A red cell says in which column of its row its own column's number stands."
	case "row-indexer":
		return "A blue cell says in which row of its column its own row's number stands."
	}
	return ""
}
