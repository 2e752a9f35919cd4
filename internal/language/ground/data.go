package ground

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/abort"
	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/limit"
	"github.com/clausal-sat/clausal/internal/text/sheet"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// Data is what files give to params, by their names. Unlike Params, it is never evaluated.
type Data map[string]*Datum

// A Datum is the value that a file has for one name.
type Datum struct {
	// The file names it at this offset.
	src *language.Source
	at  int
	// json is well formed. It is decoded once a param takes it, and the enums are known.
	json string
	// sheet is set in place of json for a table, and with is the folder or workbook that it is part of.
	sheet       *sheet.Sheet
	with        string
	warnings    []error
	isGraphSize bool
	// isPassedOver marks a file of a folder that is not read. Its key is its path, which no param has.
	isPassedOver bool
}

func (d *Datum) fail(format string, args ...any) {
	if d.sheet != nil || d.isPassedOver {
		abort.On(d.src.Start.Errorf(format, args...))
	}
	d.src.Fail(d.at, format, args...)
}

// file is what the user named to give the datum.
func (d *Datum) file() string { return cmp.Or(d.with, d.src.Start.File) }

// Read adds the values of a file: a table in CSV or TSV, a workbook, JSON, or a graph in the DIMACS
// format of colouring problems, which gives n and edges. The limit on its size bounds the time.
func (d Data) Read(name string, r io.Reader) error {
	const bytesPerByte = 24 // for a file of nothing but short keys, or of edges
	buffered := bufio.NewReader(r)
	if start, _ := buffered.Peek(len("PK..")); sheet.IsWorkbook(start) {
		return d.readWorkbook(name, buffered)
	}
	text, err := language.ReadText(name, buffered)
	if err != nil {
		return err
	}
	if isTableFile(name) {
		return abort.Catch(func() { d.readCSV(name, text, "") })
	}
	src, err := language.NewSource(name, text)
	if err != nil {
		return err
	}
	return abort.Catch(func() {
		src.StopAt(0, limit.Reserve(context.Background(), len(text), bytesPerByte))
		if json.Valid([]byte(text)) { // a name in it stays as it is spelled
			src = &language.Source{Text: text, Start: src.Start}
			src.Line(0) // from here on it never changes
		}
		if start := strings.TrimSpace(src.Text); (holdsObjects(start) || start == "[]") && json.Valid([]byte(start)) {
			d.add(stem(name), &Datum{src: src, json: start})
		} else if strings.HasPrefix(start, "{") || strings.HasPrefix(start, "[") {
			d.readJSON(src)
		} else {
			d.readGraph(src)
		}
	})
}

func (d Data) add(key string, datum *Datum) {
	if earlier := d[key]; earlier != nil {
		datum.fail("%s is given twice: here, and at %v", source.OneLine(key), earlier.src.Position(earlier.at))
	}
	d[key] = datum
}

func (d Data) readJSON(src *language.Source) {
	err := json.Unmarshal([]byte(src.Text), &struct{}{})
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		src.Fail(max(int(syntax.Offset)-1, 0), "this is not JSON: %v", syntax)
	} else if err != nil {
		src.Fail(0, `the data must be an object, as in {"n": 8, "weight": [1, 2]}`)
	}
	// The text is sound, so a second reading meets no fault, and knows where each key is.
	decoder := json.NewDecoder(strings.NewReader(src.Text))
	for _, _ = decoder.Token(); decoder.More(); {
		key, _ := decoder.Token()
		offset := int(decoder.InputOffset()) - 1
		var raw json.RawMessage
		_ = decoder.Decode(&raw)
		d.add(fmt.Sprint(key), &Datum{src: src, at: offset, json: string(raw)})
	}
}

// resembles reports whether the datum is the same sort of thing as a param's value. A range
// is mostly worked out from other params, and JSON has none.
func (d *Datum) resembles(v value) bool {
	if d.sheet != nil {
		return v.table() != nil || v.kind == isList && v.length() == 0
	}
	switch l, _ := v.ref.(*list); d.json[0] {
	case '[':
		return l != nil && !l.isRange()
	case '"':
		return v.enum != 0
	case 't', 'f':
		return v.kind == isTruth
	case '{', 'n':
		return false
	}
	return v.kind == isNumber
}

// valueOf decodes the datum of a key.
func (g *grounder) valueOf(key string, d *Datum) value {
	const deepest = 100
	if d.sheet != nil {
		return g.tableOf(d)
	} else if holdsObjects(d.json) {
		return g.tableOfObjects(key, d)
	}
	at := &node{Expr: &language.Expr{Source: d.src, At: d.at}}
	decoder := json.NewDecoder(strings.NewReader(d.json))
	decoder.UseNumber()
	var next func(depth int) value
	next = func(depth int) value {
		g.spend(at, budget{steps: 1})
		token, _ := decoder.Token()
		switch v := token.(type) {
		case bool:
			return truth(v)
		case string:
			return g.memberNamed(v, key, d)
		case json.Number:
			n, ok := wholeNumber(v)
			if !ok {
				d.fail("%s: %.30s is no whole number of 64 bits", key, v)
			}
			return number(n)
		}
		if token != json.Delim('[') || depth == deepest {
			d.fail("%s: a value is a whole number, true, false, a member of an enum, or a list of values, up to %d deep", key, deepest)
		}
		items := []value{}
		for decoder.More() {
			items = append(items, next(depth+1))
		}
		_, _ = decoder.Token()
		return listOf(items)
	}
	d.src.StopAt(d.at, limit.Reserve(g.ctx, strings.Count(d.json, ","), bytesPerTerm))
	return next(0)
}

// wholeNumber also takes 3.0 and 1e6, as programs write them that have only floats.
func wholeNumber(text json.Number) (int, bool) {
	if n, err := text.Int64(); err == nil {
		return int(n), n != math.MinInt64
	}
	const exactly = 1 << 53 // a float holds every whole number up to this
	f, err := text.Float64()
	return int(f), err == nil && f == math.Trunc(f) && math.Abs(f) < exactly
}

// memberNamed returns what a text in data stands for, which can only be a member of an enum.
func (g *grounder) memberNamed(text, key string, d *Datum) value {
	if s := g.globals[text]; s != nil && s.isMember {
		return s.value
	}
	if ids := g.enumsWith(value{tag: tag{kind: isText}, ref: text}); len(ids) == 1 {
		return memberOf(ids[0], g.enums[ids[0]].places[keyOf(text)])
	} else if len(ids) > 1 {
		d.fail("%s: the text %.40q is a member of both %s and %s; give it in a table, whose cells are read as their use asks", key, text, g.enums[ids[0]].name, g.enums[ids[1]].name)
	}
	members := slices.DeleteFunc(slices.Sorted(maps.Keys(g.globals)), func(name string) bool { return !g.globals[name].isMember })
	hint := didYouMean(text, members)
	if _, isNumber := wholeNumber(json.Number(text)); isNumber || text == "true" || text == "false" {
		hint = "; write it without the quotation marks"
	}
	d.fail("%s: the text %.40q is no member of an enum that is declared above the param, and text in data is never evaluated%s", key, text, hint)
	return value{}
}
