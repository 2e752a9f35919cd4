package lenient

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/read/fpuzzles"
	"github.com/clausal-sat/clausal/internal/read/hodoku"
	"github.com/clausal-sat/clausal/internal/read/killertext"
	"github.com/clausal-sat/clausal/internal/read/link"
	"github.com/clausal-sat/clausal/internal/read/opensudoku"
	"github.com/clausal-sat/clausal/internal/text/dialect"
	"github.com/clausal-sat/clausal/internal/text/gridtext"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// placeholder reads the line that stands in our own output for a puzzle with no answer.
func (r *reader) placeholder(row gridtext.Row) bool {
	word := row.Content()
	if word != "error" && word != "unknown" {
		return false
	}
	r.rows.Skip(1)
	r.emit(oneLine, row.Start(), nil, row.Start().Errorf("there is no puzzle here, only the word %q", word))
	return true
}

func (r *reader) link(row gridtext.Row) bool {
	text := strings.Trim(row.Text, " \t\"")
	if strings.HasPrefix(text, "{") {
		return r.From != "" && r.literal(row)
	}
	if r.spelledLink(row, strings.Trim(text, "<>")) {
		return true
	}
	if r.From == "" && !fpuzzles.Detect(text) {
		return false
	}
	p, err := fpuzzles.Parse(text)
	if err != nil && r.From == "" && r.creditsGrid(text) {
		return false
	}
	r.rows.Skip(1)
	r.emit(oneLine, row.Start(), p, shift(err, row.Line))
	return true
}

// spelledLink reads a link that holds a puzzle's text as it is.
func (r *reader) spelledLink(row gridtext.Row, address string) bool {
	text, unused, err := link.Text(address)
	if errors.Is(err, link.ErrNoPuzzle) {
		return false
	}
	r.rows.Skip(1)
	for _, name := range slices.Sorted(maps.Keys(unused)) {
		r.useField(r.fields.Named(name, row.Start()), cmp.Or(unused.Get(name), "yes"))
	}
	if err == nil && r.inLink {
		err = errors.New("the link holds another link; give that one")
	}
	if err != nil {
		r.emit(oneLine, row.Start(), nil, err)
		return true
	}
	o := r.Options
	o.From, o.Runs = "", false
	for item := range read(row.File, strings.NewReader(text), o, true) {
		if fault, ok := errors.AsType[*source.Error](item.Err); ok {
			item.Err = row.Start().Errorf("in the link's puzzle: %s", fault.Cause)
		}
		r.labels.addOwn(item.Labels...)
		r.emit(oneLine, row.Start(), item.Puzzle, item.Err, item.Warnings...)
	}
	return true
}

// creditsGrid tells an address that says where the grid below it came from, from
// a link that is meant to hold a puzzle and is damaged.
func (r *reader) creditsGrid(address string) bool {
	const (
		// Even an empty 4x4 puzzle makes a longer link than this.
		longestCredit = 100
		// Every compressed f-puzzles document starts so: it spells the opening {".
		compressedStart = "N4I"
	)
	next := r.ahead(1)
	return len(address) < longestCredit && !strings.Contains(address, compressedStart) &&
		(next.Kind == gridtext.Cells || next.Kind == gridtext.Whole && !fpuzzles.Detect(next.Text))
}

func (r *reader) killer(row gridtext.Row) bool {
	if r.From == "" && !killertext.Detect(row.Text) {
		return false
	}
	r.rows.Skip(1)
	p, err := killertext.Parse(row.Text)
	r.emit(oneLine, row.Start(), p, shift(err, row.Line))
	return true
}

func (r *reader) hodoku(row gridtext.Row) bool {
	if !hodoku.Detect(row.Text) {
		return false
	}
	r.rows.Skip(1)
	p, err := hodoku.Parse(row.Text)
	r.emit(oneLine, row.Start(), p, shift(err, row.Line))
	return true
}

// xml reads the rest of the text as an OpenSudoku collection.
func (r *reader) xml(first gridtext.Row) bool {
	if r.From == "" && !opensudoku.Detect(first.Text) {
		return false
	}
	nextLine := func() (string, bool) {
		row, ok := r.rows.Next()
		return row.Raw, ok && !r.stopped
	}
	for game := range opensudoku.Games(first.Start(), nextLine, r.Warn) {
		if r.labels.addOwn(game.Labels...); game.Err != nil {
			r.emit(oneLine, game.At, nil, game.Err)
		} else {
			r.text(game.Cells, game.At)
		}
	}
	r.stopped = r.stopped || r.lines.Err() == nil
	return true
}

// modelStatement refuses a model that is not marked as one. Its other lines may look like sums.
func (r *reader) modelStatement(row gridtext.Row) bool {
	if row.Kind != gridtext.Text || r.table.found || len(row.Text) > maxHeading {
		return false
	}
	cause := dialect.OfModel(row.Content())
	return cause != "" && r.refuse(row.Start(), "%s", cause)
}

var queensPattern = source.Pattern(`(?i)^(queens[ :-]+\S+|\d+[ -]queens)$`)

func (r *reader) queens(row gridtext.Row) bool {
	if row.Kind != gridtext.Text || !queensPattern().MatchString(row.Content()) {
		return false
	}
	r.rows.Skip(1)
	r.text(row.Content(), row.Start())
	return true
}
