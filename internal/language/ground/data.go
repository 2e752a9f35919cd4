package ground

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// The params that a graph gives.
const (
	graphSize  = "n"
	graphEdges = "edges"
)

// ReadData reads values for params: a JSON object, or a graph in the DIMACS format of
// colouring problems, which gives n and edges.
func ReadData(name string, r io.Reader) (Params, error) {
	text, err := language.ReadText(name, r)
	if err != nil {
		return nil, err
	}
	src, err := language.NewSource(name, text)
	if err != nil {
		return nil, err
	}
	if start := strings.TrimSpace(src.Text); strings.HasPrefix(start, "{") || strings.HasPrefix(start, "[") {
		return readJSON(src)
	}
	return readGraph(src)
}

func readJSON(src *language.Source) (Params, error) {
	var whole map[string]json.RawMessage
	err := json.Unmarshal([]byte(src.Text), &whole)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, src.Errorf(max(int(syntax.Offset)-1, 0), "this is not JSON: %v", syntax)
	} else if err != nil {
		return nil, src.Errorf(0, `the data must be an object, as in {"n": 8, "weight": [1, 2]}`)
	}
	// The text is sound, so a second reading meets no fault, and knows where each value is.
	params, decoder := Params{}, json.NewDecoder(strings.NewReader(src.Text))
	decoder.UseNumber()
	for _, _ = decoder.Token(); decoder.More(); {
		token, _ := decoder.Token()
		key, offset := fmt.Sprint(token), int(decoder.InputOffset())-1
		var value any
		_ = decoder.Decode(&value)
		text, err := appendJSON(nil, value)
		if _, twice := params[key]; twice {
			err = errors.New("it is given twice")
		}
		if err != nil {
			return nil, src.Errorf(offset, "%s: %v", source.OneLine(key), err)
		}
		params[key] = string(text)
	}
	return params, nil
}

// appendJSON spells a value of JSON in the language. A string is taken as it is, as
// it may be a member of an enum, or a range.
func appendJSON(text []byte, value any) (_ []byte, err error) {
	switch v := value.(type) {
	case bool, string:
		return fmt.Append(text, v), nil
	case json.Number:
		const exactly = 1 << 53 // a float holds every whole number up to this
		if n, err := v.Int64(); err == nil {
			return strconv.AppendInt(text, n, 10), nil
		} else if f, err := v.Float64(); err == nil && f == math.Trunc(f) && math.Abs(f) < exactly {
			return strconv.AppendInt(text, int64(f), 10), nil
		}
		return nil, fmt.Errorf("%.30s is no whole number of 64 bits", v)
	case []any:
		text = append(text, '[')
		for _, item := range v {
			if name, ok := item.(string); ok && strings.ContainsAny(name, ",#[]") {
				item = strconv.Quote(name) // so that it stays one item
			}
			if text, err = appendJSON(text, item); err != nil {
				return nil, err
			}
			text = append(text, ',')
		}
		return append(text, ']'), nil
	}
	return nil, errors.New("a value is a whole number, true, false, a member of an enum, or a list of values")
}

// readGraph keeps each edge once, though many published files have it in both directions.
func readGraph(src *language.Source) (Params, error) {
	size, promised, lines, offset := -1, 0, 0, 0
	edges, seen := []byte{'['}, map[[2]int]bool{}
	for line := range strings.Lines(src.Text) {
		words, at := strings.Fields(strings.ToLower(line)), offset
		offset += len(line)
		if len(words) == 0 || words[0][0] == 'c' || size >= 0 && words[0] == "n" { // n lines hold the weights of vertices
			continue
		}
		a, b, ok := lastTwo(words)
		switch {
		case size < 0 && ok && len(words) == 4 && words[0] == "p" && words[1] != "cnf":
			size, promised = a, b
		case size < 0:
			return nil, src.Errorf(at, `expected a JSON object, or a graph that starts with "p edge VERTICES EDGES"`)
		case !ok || len(words) != 3 || words[0] != "e":
			return nil, src.Errorf(at, `expected an edge, as in "e 1 2"`)
		case min(a, b) < 1 || max(a, b) > size:
			return nil, src.Errorf(at, "the vertices are numbered 1 to %d", size)
		default:
			if lines++; !seen[[2]int{min(a, b), max(a, b)}] {
				edges, seen[[2]int{min(a, b), max(a, b)}] = fmt.Appendf(edges, "[%d,%d],", a, b), true
			}
		}
	}
	if size < 0 {
		return nil, src.Start.Errorf("there is no data: expected a JSON object, or a graph")
	}
	if lines < promised && 2*lines != promised { // some headers count each edge from both ends
		return nil, src.Errorf(len(src.Text)-1, "the header promises %d edges, but the file ends after %d", promised, lines)
	}
	return Params{graphSize: strconv.Itoa(size), graphEdges: string(append(edges, ']'))}, nil
}

func lastTwo(words []string) (a, b int, ok bool) {
	if len(words) < 2 {
		return 0, 0, false
	}
	a, errA := strconv.Atoi(words[len(words)-2])
	b, errB := strconv.Atoi(words[len(words)-1])
	return a, b, errA == nil && errB == nil && min(a, b) >= 0
}
