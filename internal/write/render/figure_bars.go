package render

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/clausal-sat/clausal/internal/figure"
)

// The measures of a chart. A lane, which has room for one bar at a time, is 1 high.
const (
	axisWidth     = 24
	barGap        = 0.12
	smallestLabel = 0.24
	mostTicks     = 12
)

// A chart is the drawing of bars on a time axis while it is made.
type chart struct {
	Drawing
	palette
	// The axis runs from first to last, with a tick at each step.
	first, last, step int
	// needsLegend is set once a bar does not show the key of its colour.
	needsLegend bool
}

func drawChart(bars []figure.Mark, colours palette) *Drawing {
	c := &chart{Drawing: Drawing{Version: Version}, palette: colours}
	c.chooseAxis(bars)
	byRow := map[string][]figure.Mark{}
	for _, bar := range bars {
		byRow[bar.Row.Text] = append(byRow[bar.Row.Text], bar)
	}
	height, left := 0.0, 0.0
	for i, row := range inOrder(bars, func(m figure.Mark) figure.Label { return m.Row }) {
		top := height
		for _, lane := range lanes(byRow[row]) {
			for _, bar := range lane {
				c.bar(bar, height)
			}
			height++
		}
		if i%2 == 0 {
			c.add(Shading, block(rgb(0xf4f4f4), Rect{0, top, axisWidth, height - top}))
		}
		size := min(wordsSize, widestColumn/roomFor(row, 1, false))
		name := label(row, Point{-0.3, (top + height) / 2}, size)
		name.Anchor, left = End, max(left, roomFor(row, size, false))
		c.add(Values, name)
	}
	for tick := c.first; tick <= c.last; tick += c.step {
		c.add(Lines, line(Grey, thin, Point{c.x(tick), 0}, Point{c.x(tick), height + 0.15}))
		c.add(Values, label(strconv.Itoa(tick), Point{c.x(tick), height + 0.5}, smallSize))
	}
	c.add(Grid, line(Ink, thin, Point{0, height}, Point{axisWidth, height}))
	overhang := max(roomFor(strconv.Itoa(c.first), smallSize, false), roomFor(strconv.Itoa(c.last), smallSize, false))/2 + 0.1
	left = max(left+0.5, overhang)
	c.Bounds = Rect{-left, 0, left + axisWidth + overhang, height + 0.9}
	if keys := keysOf(bars); c.needsLegend && len(keys) <= len(keyTints) {
		c.legend(keys)
	}
	slices.SortStableFunc(c.Shapes, func(a, b Shape) int { return cmp.Compare(a.Layer, b.Layer) })
	return &c.Drawing
}

func (c *chart) add(layer Layer, s Shape) {
	s.Layer = layer
	c.Shapes = append(c.Shapes, s)
}

// chooseAxis takes the least step of 1, 2 or 5 times a power of ten whose numbers have room.
func (c *chart) chooseAxis(bars []figure.Mark) {
	first, last := bars[0].Start, bars[0].Start+1
	for _, bar := range bars {
		first, last = min(first, bar.Start), max(last, bar.End)
	}
	widest := roomFor(strconv.Itoa(max(-first, last))+"00", smallSize, false)
	for power := 1; ; power *= 10 {
		for _, factor := range []int{1, 2, 5} {
			c.step = factor * power
			c.first, c.last = first-(first%c.step+c.step)%c.step, last+(-last%c.step+c.step)%c.step
			if (c.last-c.first)/c.step <= min(mostTicks, int(axisWidth/widest)) {
				return
			}
		}
	}
}

func (c *chart) x(time int) float64 {
	return axisWidth * float64(time-c.first) / float64(c.last-c.first)
}

// lanes spreads the bars of a row so that none hides another.
func lanes(bars []figure.Mark) (lanes [][]figure.Mark) {
	slices.SortStableFunc(bars, func(a, b figure.Mark) int { return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End)) })
	var ends []int
	for _, bar := range bars {
		i := slices.IndexFunc(ends, func(end int) bool { return end <= bar.Start })
		if i < 0 {
			i, ends, lanes = len(ends), append(ends, 0), append(lanes, nil)
		}
		ends[i], lanes[i] = bar.End, append(lanes[i], bar)
	}
	return lanes
}

func (c *chart) bar(m figure.Mark, top float64) {
	r := Rect{c.x(m.Start), top + barGap, c.x(m.End) - c.x(m.Start), 1 - 2*barGap}
	c.add(Marks, block(c.fill(m, "blue"), r).edged(Faint, thin))
	size := min(smallSize, (r.Width-textPadding)/roomFor(m.Label.Text, 1, false))
	shown := m.Label.Text != "" && size >= smallestLabel
	if shown {
		text := label(m.Label.Text, Point{r.X + r.Width/2, top + 0.5}, size)
		if m.Colour == "black" {
			text.Fill = White
		}
		c.add(Values, text)
	}
	c.needsLegend = c.needsLegend || m.Key.Text != "" && (!shown || m.Key.Text != m.Label.Text)
}

// legend says, below the axis, what each colour stands for.
func (c *chart) legend(keys []string) {
	const swatch, lineHeight = 0.4, 0.7
	x := 0.0
	c.Bounds.Height += lineHeight
	for _, key := range keys {
		size := min(smallSize, widestColumn/roomFor(key, 1, false))
		width := 1.4*swatch + roomFor(key, size, false)
		if x+width > axisWidth {
			x, c.Bounds.Height = 0, c.Bounds.Height+lineHeight
		}
		y := c.Bounds.Height - lineHeight/2
		c.add(Marks, block(rgb(c.palette[key].light), square(Point{x + swatch/2, y}, swatch)).edged(Faint, thin))
		text := label(key, Point{x + 1.4*swatch, y}, size)
		text.Anchor = Start
		c.add(Values, text)
		x += width + 1.5*swatch
	}
}
