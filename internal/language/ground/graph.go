package ground

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/internal/abort"
	"github.com/clausal-sat/clausal/internal/language"
)

// The params that a graph gives.
const (
	graphSize  = "n"
	graphEdges = "edges"
)

// readGraph reads the DIMACS .col format, which is for simple graphs. So it drops loops, and
// keeps each edge once, though many published files have it in both directions.
func (d Data) readGraph(src *language.Source) {
	const weighted = "this is a graph with weights on its edges, as for bandwidth colouring, and only plain graphs are read; give its edges as JSON"
	size, promised, lines, offset := -1, 0, 0, 0
	edges, seen := []byte{'['}, map[[2]int]bool{}
	datum, warned := &Datum{src: src}, map[string]bool{}
	for line := range strings.Lines(src.Text) {
		words, at := strings.Fields(strings.ToLower(line)), offset
		offset += len(line)
		warnOnce := func(warning string) {
			if !warned[warning] {
				datum.warnings, warned[warning] = append(datum.warnings, src.Position(at).Errorf("%s", warning)), true
			}
		}
		switch a, b, ok := lastTwo(words); {
		case len(words) == 0 || words[0][0] == 'c':
		case len(words) == 4 && (words[0] == "e" || words[0] == "p" && words[1] == "band"):
			src.Fail(at, weighted)
		case size < 0 && ok && len(words) == 4 && words[0] == "p" && words[1] != "cnf":
			size, promised, datum.at = a, b, at
		case size < 0:
			src.Fail(at, `expected a JSON object, or a graph that starts with "p edge VERTICES EDGES"; the name of a table's file ends in .csv or .tsv`)
		case words[0] == "n":
			warnOnce("the weights of the vertices are not read: a graph gives only n and edges")
		case !ok || len(words) != 3 || words[0] != "e":
			src.Fail(at, `expected an edge, as in "e 1 2"`)
		case min(a, b) < 1 || max(a, b) > size:
			src.Fail(at, "the vertices are numbered 1 to %d", size)
		case a == b:
			lines++
			warnOnce("this edge is a loop; the format is for simple graphs, so loops are dropped")
		default:
			if lines++; !seen[[2]int{min(a, b), max(a, b)}] {
				edges, seen[[2]int{min(a, b), max(a, b)}] = fmt.Appendf(edges, "[%d,%d],", a, b), true
			}
		}
	}
	switch {
	case size < 0:
		abort.On(src.Start.Errorf("there is no data: expected a JSON object, or a graph"))
	case lines != promised && 2*lines != promised: // some headers count each edge from both ends
		datum.fail("the header promises %d edges, but the file has %d: it is cut short, or the header is wrong", promised, lines)
	}
	datum.json = strings.TrimSuffix(string(edges), ",") + "]"
	d.add(graphEdges, datum)
	d.add(graphSize, &Datum{src: src, at: datum.at, json: strconv.Itoa(size), isGraphSize: true})
}

func lastTwo(words []string) (a, b int, ok bool) {
	if len(words) < 2 {
		return 0, 0, false
	}
	a, errA := strconv.Atoi(words[len(words)-2])
	b, errB := strconv.Atoi(words[len(words)-1])
	return a, b, errA == nil && errB == nil && min(a, b) >= 0
}
