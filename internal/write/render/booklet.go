package render

import (
	"iter"
	"slices"
	"strconv"
	"strings"
)

// A PaperSize names the size of a booklet's pages.
type PaperSize string

// The paper sizes.
const (
	A4     PaperSize = "a4"
	Letter PaperSize = "letter"
)

// page returns the bounds of a page, in points.
func (p PaperSize) page() Rect {
	if p == Letter {
		return Rect{Width: 612, Height: 792}
	}
	return Rect{Width: 595.28, Height: 841.89}
}

// maxPerPage is the most puzzles that fit on a page.
const maxPerPage = 6

// The measures of a page, in points.
const (
	pageMargin   = 42
	headerHeight = 44
	footerHeight = 14
	cardGap      = 22
)

// A pageGrid says how cards share a page.
type pageGrid struct {
	columns, rows int
	titleSize     float64
}

func puzzleGrid(perPage int) pageGrid {
	return [maxPerPage]pageGrid{{1, 1, 16}, {1, 2, 13}, {1, 3, 11}, {2, 2, 12}, {2, 3, 11}, {2, 3, 11}}[perPage-1]
}

// longestSide returns the most cells that any of the cards has in a row.
func longestSide(cards []card) float64 {
	side := 0.0
	for _, c := range cards {
		side = max(side, c.drawing.Bounds.Width)
	}
	return side
}

// usualPerPage returns the most puzzles a page that leave room to write.
func usualPerPage(cards []card) int {
	switch side := longestSide(cards); {
	case side > 13 || len(cards) == 1:
		return 1
	case side > 10 || len(cards) == 2 || slices.ContainsFunc(cards, hasSmallPrint):
		return 2
	case len(cards) <= 4:
		return 4
	default:
		return maxPerPage
	}
}

// hasSmallPrint reports whether a board has cages, dots or the like.
func hasSmallPrint(c card) bool {
	return slices.ContainsFunc(c.drawing.Shapes, func(s Shape) bool { return s.Layer == Marks })
}

// solutionGrid returns the tightest grid in which solutions can still be read.
func solutionGrid(cards []card) pageGrid {
	switch side := longestSide(cards); {
	case side > 26 || len(cards) == 1:
		return puzzleGrid(1)
	case side > 13 || len(cards) <= 6:
		return puzzleGrid(maxPerPage)
	default:
		return pageGrid{3, 4, 9}
	}
}

// A booklet is puzzles on numbered pages, with their solutions at the back.
type booklet struct {
	title              string
	paper              Rect
	perPage            int
	puzzles, solutions []card
}

// pages yields each page as a drawing whose unit is the point.
func (b booklet) pages() iter.Seq[*Drawing] {
	back := solutionGrid(b.solutions)
	sections := []struct {
		heading string
		cards   []card
		grid    pageGrid
		perPage int
	}{
		{b.title, b.puzzles, puzzleGrid(b.perPage), b.perPage},
		{"Solutions", b.solutions, back, back.columns * back.rows},
	}
	return func(yield func(*Drawing) bool) {
		number := 0
		for _, section := range sections {
			for cards := range slices.Chunk(section.cards, section.perPage) {
				number++
				page := b.blankPage(section.heading, number)
				b.fill(page, slices.Clone(cards), section.grid)
				if !yield(page) {
					return
				}
			}
		}
		if number == 0 {
			yield(b.blankPage(b.title, 1)) // a PDF must have a page
		}
	}
}

func (b booklet) blankPage(heading string, number int) *Drawing {
	const size = 20
	page := &Drawing{Bounds: b.paper}
	width := b.paper.Width - 2*pageMargin
	page.write(heading, Point{pageMargin, pageMargin + 14},
		Shape{Size: min(size, width/textWidth(heading, 1, true)), Fill: Ink, Bold: true, Anchor: Start})
	page.Shapes = append(page.Shapes,
		block(Ink, Rect{pageMargin, pageMargin + 22, width, 2}),
		block(Ink, Rect{pageMargin, pageMargin + 25.5, width, 0.5}))
	page.write(strconv.Itoa(number), Point{b.paper.Width / 2, b.paper.Height - pageMargin + 8},
		Shape{Size: 9, Fill: Faint, Anchor: Middle})
	return page
}

// writeSharedNotes moves the notes under the page's heading if they are short,
// and the same for all its cards. It returns where the cards may start.
func (b booklet) writeSharedNotes(page *Drawing, cards []card) (top float64) {
	const size, spacing, mostLines = 9.5, 12.5, 5
	top = pageMargin + headerHeight
	sorted := func(c card) []string { return slices.Sorted(slices.Values(c.drawing.Notes)) }
	lines := wrap(strings.Join(cards[0].drawing.Notes, " "), b.paper.Width-2*pageMargin, size)
	if len(lines) == 0 || len(lines) > mostLines ||
		slices.ContainsFunc(cards, func(c card) bool { return !slices.Equal(sorted(c), sorted(cards[0])) }) {
		return top
	}
	for _, text := range lines {
		page.write(text, Point{pageMargin, top - 3}, Shape{Size: size, Fill: Ink, Anchor: Start})
		top += spacing
	}
	for i := range cards {
		bare := *cards[i].drawing
		bare.Notes = nil
		cards[i].drawing = &bare
	}
	return top
}

// fill puts each card at the top of its share of the page.
func (b booklet) fill(page *Drawing, cards []card, grid pageGrid) {
	const largestCell = 60 // points; it keeps a 4x4 from filling a page
	top := b.writeSharedNotes(page, cards)
	across := (b.paper.Width - 2*pageMargin + cardGap) / float64(grid.columns)
	down := (b.paper.Height - pageMargin - top - footerHeight + cardGap) / float64(grid.rows)
	for i, c := range cards {
		l := c.fit(min(across-cardGap, largestCell*c.drawing.Bounds.Width), down-cardGap, grid.titleSize)
		l.draw(page, Point{
			pageMargin + float64(i%grid.columns)*across + (across-cardGap-l.width)/2,
			top + float64(i/grid.columns)*down,
		})
	}
}
