package compare

import (
	"bufio"
	"fmt"
	"html"
	"io"
	"strings"
)

// The chart's measures, in pixels.
const (
	panelWidth = 140
	barWidth   = 75
	lineHeight = 22
	topMargin  = 44
)

// A panel is one column of bars, with a bar for each formula.
type panel struct {
	title, colour string
	values        []float64
	labels        []string
	largest       float64
}

func (p *panel) add(value float64, format string) {
	p.values, p.labels = append(p.values, value), append(p.labels, fmt.Sprintf(format, value))
	p.largest = max(p.largest, value)
}

// panels returns the name of each formula, and a panel for each size and solver.
func panels(rows []Row) (formulas []string, all []*panel) {
	all = []*panel{{title: "variables", colour: "#7a8899"}, {title: "clauses", colour: "#7a8899"}, {title: "propagated", colour: "#2f9268", largest: 100}}
	bySolver, slowest := map[string]*panel{}, 0.0
	for _, row := range rows {
		if row.Solver == rows[0].Solver {
			formulas = append(formulas, strings.Join(strings.Fields(strings.Join(row.names(), " ")), ", "))
			all[0].add(row.Variables, "%.0f")
			all[1].add(row.Clauses, "%.0f")
			all[2].add(row.Propagated, "%.0f%%")
		}
		if bySolver[row.Solver] == nil {
			bySolver[row.Solver] = &panel{title: row.Solver + ", ms", colour: "#2f6fc0"}
			all = append(all, bySolver[row.Solver])
		}
		if row.Timeouts > 0 {
			bySolver[row.Solver].add(row.Milliseconds, "over %.0f")
		} else {
			bySolver[row.Solver].add(row.Milliseconds, "%.1f")
		}
		slowest = max(slowest, row.Milliseconds)
	}
	for _, p := range bySolver {
		p.largest = slowest // one scale, so that solvers can be compared
	}
	return formulas, all
}

func writeChart(w io.Writer, rows []Row) error {
	formulas, all := panels(rows)
	out, labelWidth := bufio.NewWriter(w), 170
	for _, formula := range formulas {
		labelWidth = max(labelWidth, len(formula)*letterWidth)
	}
	width, height := labelWidth+len(all)*panelWidth, topMargin+len(formulas)*lineHeight+10
	startSVG(out, width, height, "Encodings against solvers")
	text := func(x float64, y int, weight, content string) {
		fmt.Fprintf(out, `<text x="%.1f" y="%d" font-weight="%s">%s</text>`+"\n", x, y, weight, html.EscapeString(content))
	}
	for i, formula := range formulas {
		y := topMargin + i*lineHeight
		if i%2 == 0 {
			fmt.Fprintf(out, `<rect y="%d" width="%d" height="%d" fill="#f2f4f7"/>`+"\n", y-4, width, lineHeight)
		}
		text(10, y+11, "normal", formula)
	}
	for column, p := range all {
		x := float64(labelWidth + column*panelWidth)
		text(x, topMargin-16, "bold", p.title)
		for i, value := range p.values {
			y, length := topMargin+i*lineHeight, barWidth*value/max(p.largest, 1e-9)
			fmt.Fprintf(out, `<rect x="%.0f" y="%d" width="%.1f" height="14" fill="%s"/>`+"\n", x, y, length, p.colour)
			text(x+length+4, y+11, "normal", p.labels[i])
		}
	}
	fmt.Fprintln(out, "</svg>")
	return out.Flush()
}

func startSVG(w io.Writer, width, height int, title string) {
	fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" width="%[1]d" height="%[2]d" font-family="sans-serif" font-size="12">`+"\n", width, height)
	fmt.Fprintf(w, `<title>%s</title><rect width="100%%" height="100%%" fill="#fff"/>`+"\n", title)
}
