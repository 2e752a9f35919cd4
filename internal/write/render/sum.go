package render

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/puzzles/cryptarithm"
)

// sumWidth is the least width of a cryptarithm's drawing, so that short sums
// stand on a page as large as each other, and as a 9x9 grid.
const sumWidth = 9.0

// Cryptarithm draws a puzzle above a key, which has a box for each letter's
// digit. The solution may be nil. A plain addition is set out in columns.
func Cryptarithm(p *cryptarithm.Puzzle, solution *cryptarithm.Solution) *Drawing {
	d := &Drawing{Version: Version, Bounds: Rect{Width: sumWidth, Height: 0.5}, Notes: sumNotes(p.Options())}
	addition, plain := p.Addition()
	text, ink, digits := equations(p), Ink, []int(nil)
	if solution != nil {
		addition, _ = solution.Addition()
		text, ink, digits = solution.String(), Answer, solution.Digits()
	}
	// Columns would leave out any further statement, such as "S = 9".
	if plain && strings.Count(equations(p), "=") == 1 {
		d.columns(addition, ink)
	} else {
		d.paragraph(text, ink)
	}
	d.key(p.Letters(), digits)
	d.Shapes = append(d.Shapes, block("", d.Bounds).edged(Ink, thin))
	d.Bounds = Rect{-thin / 2, -thin / 2, d.Bounds.Width + thin, d.Bounds.Height + thin}
	return d
}

// equations returns a puzzle's text without its options, which the notes state.
func equations(p *cryptarithm.Puzzle) string {
	return strings.Join(slices.DeleteFunc(strings.Split(p.String(), "; "), func(statement string) bool {
		return !strings.ContainsAny(statement, "=<>")
	}), "; ")
}

func sumNotes(o cryptarithm.Options) []string {
	notes := []string{"Each letter stands for a different digit.", "No word starts with 0."}
	if o.LeadingZeros {
		notes[1] = "A word may start with 0."
	}
	if o.Base != 10 {
		notes = append(notes, fmt.Sprintf("Numbers are in base %d.", o.Base))
	}
	if o.Digits != "" {
		notes = append(notes, "The digits are "+o.Digits+".")
	}
	return notes
}

// The methods below each add their part at the foot of the drawing.

func (d *Drawing) columns(sum cryptarithm.Addition, ink Role) {
	const pitch, size = 0.9, 0.8
	longest := len(sum.Total)
	for _, word := range sum.Addends {
		longest = max(longest, len(word))
	}
	width := pitch * float64(longest+1)
	d.Bounds.Width = max(d.Bounds.Width, width+1)
	right := (d.Bounds.Width + width) / 2
	row := func(characters []string) {
		for i, character := range characters {
			at := Point{right - pitch*(float64(len(characters)-i)-0.5), d.Bounds.Height + 0.5}
			d.write(character, at.plus(Point{0, size * digitHeight / 2}), Shape{Size: size, Fill: ink, Bold: true, Anchor: Middle})
		}
		d.Bounds.Height++
	}
	for _, word := range sum.Addends {
		row(word)
	}
	y := d.Bounds.Height
	d.Shapes = append(d.Shapes,
		label("+", Point{right - width + pitch/2, y - 0.5}, size),
		line(Ink, thick, Point{right - width, y + 0.1}, Point{right, y + 0.1}))
	d.Bounds.Height += 0.2
	row(sum.Total)
}

func (d *Drawing) paragraph(text string, ink Role) {
	const size = 0.6
	for statement := range strings.SplitSeq(text, "; ") {
		for _, words := range wrap(statement, d.Bounds.Width-2, size) {
			fitted := min(size, (d.Bounds.Width-1)/textWidth(words, 1, true))
			at := Point{d.Bounds.Width / 2, d.Bounds.Height + 0.7}
			d.write(words, at, Shape{Size: fitted, Fill: ink, Bold: true, Anchor: Middle})
			d.Bounds.Height += 0.9
		}
	}
}

// key lists the letters in alphabetical order, with their digits unless nil.
func (d *Drawing) key(letters []string, digits []int) {
	const side, perRow = 0.76, 10
	for row := range slices.Chunk(slices.Sorted(slices.Values(letters)), perRow) {
		d.Bounds.Height += 0.9 + side
		for i, letter := range row {
			at := Point{d.Bounds.Width/2 + side*(float64(i)-float64(len(row)-1)/2), d.Bounds.Height - side/2}
			d.Shapes = append(d.Shapes, label(letter, at.minus(Point{0, 0.66}), 0.4), block("", square(at, side)).edged(Ink, hairline))
			if digits != nil {
				digit := label(strconv.FormatInt(int64(digits[slices.Index(letters, letter)]), 36), at, 0.48)
				digit.Fill = Answer
				d.Shapes = append(d.Shapes, digit)
			}
		}
	}
	d.Bounds.Height += 0.6
}
