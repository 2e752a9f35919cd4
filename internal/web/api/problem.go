package api

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/clausal-sat/clausal/internal/language/ground"
	"github.com/clausal-sat/clausal/internal/lists"
	"github.com/clausal-sat/clausal/internal/read"
	"github.com/clausal-sat/clausal/internal/read/reading"
	"github.com/clausal-sat/clausal/internal/text/sheet"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/internal/write"
	"github.com/clausal-sat/clausal/internal/write/view"
	"github.com/clausal-sat/clausal/model"
)

// maxAtoms is the most variables in formulas or DIMACS. A header can name
// millions in a few bytes, and each has a name and a place in a solver.
const maxAtoms = 100_000

// maxInstances is the most ground rules of a model.
const maxInstances = 60_000

// readOptions say how a text is read.
type readOptions struct {
	// From is a format, as --from names it, or "" to tell it from the text.
	From string `json:"from"`
	// Params are values for a model's parameters, as -D gives them.
	Params map[string]string `json:"params"`
	// Files are data for a model, by their names, as --data gives them.
	Files map[string][]byte `json:"files"`
	// lenient lets Params and Files hold names that the model does not have.
	lenient bool
	// warn, if not nil, hears of the lines that are passed over.
	warn func(error)
}

// items yields the problems of a text. Every text that a request carries is read here.
func (m readOptions) items(ctx context.Context, text []byte, want reading.Want) iter.Seq[read.Item] {
	if source.IsCompressed(text) {
		return slices.Values([]read.Item{{Err: errCompressed}})
	}
	data, err := m.data()
	if err != nil {
		return slices.Values([]read.Item{{Err: err}})
	}
	items := read.Items("", bytes.NewReader(text), read.Options{
		Context: ctx, Want: want, From: m.From, Warn: m.warn,
		Model: ground.Options{Params: m.Params, Data: data, Lenient: m.lenient, Limit: maxInstances},
	})
	return func(yield func(read.Item) bool) {
		for item := range items {
			if point := write.SweepOf(item.Puzzle); point != "" {
				yield(read.Item{Err: fmt.Errorf("the page takes one value at a time, such as %s; the command line takes a sweep", point)})
				return
			}
			if !yield(item) {
				return
			}
		}
	}
}

func (m readOptions) data() (ground.Data, error) {
	data := ground.Data{}
	for _, name := range slices.Sorted(maps.Keys(m.Files)) {
		if source.IsCompressed(m.Files[name]) && !sheet.IsWorkbook(m.Files[name]) {
			return nil, source.Position{File: name}.Errorf("%v", errCompressed)
		}
		if err := data.Read(name, bytes.NewReader(m.Files[name])); err != nil {
			return nil, err
		}
	}
	return data, nil
}

// errCompressed refuses what could unpack to far more than a request may hold.
var errCompressed = errors.New("the file is compressed: unpack it first")

// only reads a text that holds exactly one problem.
func (m readOptions) only(ctx context.Context, text []byte, want reading.Want) (read.Item, error) {
	var only *read.Item
	for item := range m.items(ctx, text, want) {
		if item.Err != nil {
			return item, item.Err
		}
		if only != nil {
			return item, item.At.Errorf("a second puzzle starts here, and only one is expected")
		}
		only = &item
	}
	if only == nil {
		return read.Item{}, errNoPuzzle
	}
	return *only, nil
}

var errNoPuzzle = errors.New("there is no puzzle in this text")

// A problem is a puzzle or a model, or else a theory: formulas or DIMACS.
type problem struct {
	read.Item
	// model is nil for a theory.
	model *model.Model
	// bytes is about how much memory it takes.
	bytes int
}

// problemOf builds an item's model. What it was read from takes this many bytes.
func problemOf(ctx context.Context, item read.Item, inputBytes int) (p problem, err error) {
	p = problem{Item: item, bytes: workingBase + inputBytes}
	switch {
	case item.Err != nil:
		return p, item.Err
	case item.Puzzle != nil:
		if err := p.reserveModel(ctx); err != nil {
			return p, err
		}
		if p.model, err = item.Puzzle.Model(); err == nil {
			p.bytes += perRule * (len(p.model.Rules()) + p.model.NumVars())
		}
	case item.Theory.Formula.NumVars() > maxAtoms:
		err = fmt.Errorf("the page takes up to %d variables; the command line takes more", maxAtoms)
	}
	return p, err
}

func (p problem) view() (*view.View, error) {
	if p.model == nil {
		return view.OfAtoms(lists.Map(theoryFormula{p.Theory}.atoms(), p.Theory.Name)), nil
	}
	return view.Of(p.Puzzle)
}

// A problemRequest carries a problem of any kind as text. Nothing in it can open a file of the host.
type problemRequest struct {
	Puzzle string `json:"puzzle"`
	readOptions
}

func (r problemRequest) parse(ctx context.Context, want reading.Want) (problem, error) {
	inputBytes, err := r.reserveReading(ctx, len(r.Puzzle))
	if err != nil {
		return problem{}, err
	}
	item, err := r.only(ctx, []byte(r.Puzzle), want)
	if err != nil {
		return problem{}, err
	}
	return problemOf(ctx, item, inputBytes)
}

// parsePuzzle reads a puzzle for the routes that search its model, and reserves the memory for that.
func (r problemRequest) parsePuzzle(ctx context.Context) (problem, error) {
	p, err := r.parse(ctx, read.Puzzles)
	if err != nil {
		return p, err
	}
	return p, p.reserveSearch(ctx)
}
