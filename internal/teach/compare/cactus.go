package compare

import (
	"bufio"
	"fmt"
	"html"
	"io"
	"math"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/clausal-sat/clausal/internal/text/source"
)

// The plot's measures, in pixels.
const (
	plotLeft, plotTop     = 72, 40
	plotWidth, plotHeight = 480, 320
	plotBottom            = plotTop + plotHeight
	legendLeft            = plotLeft + plotWidth + 24
	letterWidth           = 7
)

// Colours that people with colour blindness can tell apart (Okabe and Ito). Each round
// through them has other dashes.
var (
	colours = []string{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"}
	dashes  = []string{"none", "7 3", "2 3", "9 3 2 3"}
)

// A series is one solver with one encoding, and its times on the instances that it solved.
type series struct {
	name  string
	times []float64
	tried int
}

// seriesOf names each series by what sets it apart from the others.
func seriesOf(trials []Trial) (all []*series) {
	varies := make([]bool, len(Methods{}.names()))
	for _, trial := range trials {
		for i, setting := range trial.names() {
			varies[i] = varies[i] || setting != trials[0].names()[i]
		}
	}
	for _, trial := range trials {
		name := []string{source.OneLine(trial.Solver)}
		for i, setting := range trial.names() {
			if varies[i] && setting != "" {
				name = append(name, setting)
			}
		}
		i := slices.IndexFunc(all, func(s *series) bool { return s.name == strings.Join(name, ", ") })
		if i < 0 {
			i, all = len(all), append(all, &series{name: strings.Join(name, ", ")})
		}
		if all[i].tried++; trial.Result != timedOut {
			all[i].times = append(all[i].times, trial.Milliseconds)
		}
	}
	return all
}

// A cactus plots the time that each instance takes, with each series' instances sorted
// from its quickest to its slowest. Lower and further right is better.
type cactus struct {
	*bufio.Writer
	instances int
	// The axis of time runs between these powers of ten, in milliseconds.
	low, high float64
}

func (c cactus) x(solved int) float64 {
	return plotLeft + plotWidth*float64(solved)/float64(c.instances)
}

func (c cactus) y(milliseconds float64) float64 {
	return plotBottom - plotHeight*(max(math.Log10(milliseconds), c.low)-c.low)/(c.high-c.low)
}

func (c cactus) text(x, y float64, anchor, content string) {
	fmt.Fprintf(c, `<text x="%.1f" y="%.1f" text-anchor="%s">%s</text>`+"\n", x, y, anchor, html.EscapeString(content))
}

func writeCactus(w io.Writer, trials []Trial) error {
	const quickest = -2 // a hundredth of a millisecond
	all, widest := seriesOf(trials), 0
	c := cactus{Writer: bufio.NewWriter(w), instances: 1, low: math.Inf(1), high: quickest + 1}
	for _, s := range all {
		slices.Sort(s.times)
		s.name += fmt.Sprintf(" (%d of %d)", len(s.times), s.tried)
		c.instances, widest = max(c.instances, s.tried), max(widest, utf8.RuneCountInString(s.name))
	}
	for _, trial := range trials {
		power := max(math.Log10(trial.Milliseconds), quickest)
		c.low, c.high = min(c.low, math.Floor(power)), max(c.high, math.Floor(power)+1)
	}
	c.low = min(c.low, c.high-1)
	width, height := legendLeft+40+widest*letterWidth, max(plotBottom+48, plotTop+len(all)*lineHeight)
	startSVG(c, width, height, "Cactus plot: time against instances solved")
	c.axes()
	for i, s := range all {
		c.draw(i, s)
	}
	fmt.Fprintln(c, "</svg>")
	return c.Flush()
}

func (c cactus) axes() {
	for power := c.low; power <= c.high; power++ {
		milliseconds := math.Pow(10, power)
		fmt.Fprintf(c, `<path d="M%d %.1fh%d" stroke="#dde1e7"/>`+"\n", plotLeft, c.y(milliseconds), plotWidth)
		c.text(plotLeft-8, c.y(milliseconds)+4, "end", time.Duration(math.Round(milliseconds*float64(time.Millisecond))).String())
	}
	const mostTicks = 12
	step := 1
	for i := 0; c.instances/step > mostTicks; i++ {
		step = step * []int{4, 5, 4}[i%3] / 2 // 1, 2, 5, 10, 20...
	}
	for solved := 0; solved <= c.instances; solved += step {
		fmt.Fprintf(c, `<path d="M%.1f %dv5" stroke="#444"/>`+"\n", c.x(solved), plotBottom)
		c.text(c.x(solved), plotBottom+19, "middle", fmt.Sprint(solved))
	}
	fmt.Fprintf(c, `<path d="M%d %dv%dh%d" fill="none" stroke="#444"/>`+"\n", plotLeft, plotTop, plotHeight, plotWidth)
	c.text(plotLeft+plotWidth/2, plotBottom+38, "middle", "instances solved")
	c.text(12, plotTop-18, "start", "time for one instance")
}

func (c cactus) draw(i int, s *series) {
	colour, dash, legend := colours[i%len(colours)], dashes[i/len(colours)%len(dashes)], float64(plotTop+i*lineHeight)
	var points []string
	for k, milliseconds := range s.times {
		points = append(points, fmt.Sprintf("%.1f,%.1f", c.x(k+1), c.y(milliseconds)))
		fmt.Fprintf(c, `<circle cx="%.1f" cy="%.1f" r="2.5" fill="%s"/>`+"\n", c.x(k+1), c.y(milliseconds), colour)
	}
	pen := fmt.Sprintf(`fill="none" stroke="%s" stroke-width="1.8" stroke-dasharray="%s"`, colour, dash)
	fmt.Fprintf(c, `<polyline points="%s" %s/><path d="M%d %.0fh26" %[2]s/>`+"\n", strings.Join(points, " "), pen, legendLeft, legend)
	c.text(legendLeft+32, legend+4, "start", s.name)
}
