package render

import (
	"math"
	"slices"
)

// The measures of a sheet, in pixels.
const (
	sheetMargin    = 16
	sheetGap       = 36
	sheetTitleSize = 19
)

// sheet lays cards out in rows, as one picture that is as large as they need.
func sheet(heading string, cards []card) *Drawing {
	const mostColumns = 4
	columns := min(max(int(math.Ceil(math.Sqrt(float64(len(cards))))), 1), mostColumns)
	page := &Drawing{Bounds: Rect{Width: 2 * sheetMargin, Height: 2 * sheetMargin}}
	top := float64(sheetMargin)
	if heading != "" {
		const size = 1.5 * sheetTitleSize
		page.write(heading, Point{sheetMargin, top + size}, Shape{Size: size, Fill: Ink, Bold: true, Anchor: Start})
		page.Bounds.Width += math.Ceil(textWidth(heading, size, true))
		top += math.Ceil(size) + sheetGap/2
	}
	for row := range slices.Chunk(cards, columns) {
		left := float64(sheetMargin)
		for _, c := range row {
			l := c.layout(naturalWidth(c.drawing), sheetTitleSize)
			l.draw(page, Point{left, top})
			page.Bounds = page.Bounds.union(Rect{left, top, math.Ceil(l.width) + sheetMargin, math.Ceil(l.height()) + sheetMargin})
			left += math.Ceil(l.width) + sheetGap
		}
		top = page.Bounds.Height - sheetMargin + sheetGap
	}
	return page
}

// naturalWidth gives a small board large cells, and a large one cells that can
// still be read.
func naturalWidth(d *Drawing) float64 {
	const smallCell, usual, largeCell = 36, 440, 72
	return min(max(usual, smallCell*d.Bounds.Width), largeCell*d.Bounds.Width)
}
