package lenient

import (
	"slices"

	"github.com/clausal-sat/clausal/internal/read/wording"
	"github.com/clausal-sat/clausal/internal/text/gridtext"
)

// This file says which puzzles the words of a text belong to. Package wording says
// whether they state a rule.

// labels are the words that have been read and may state a rule.
type labels struct {
	// headings hold for every puzzle below them. They have an entry for each line, which is
	// the zero Label for a plain title.
	headings []wording.Label
	// newHeadings have come since the latest puzzle. They replace as many of the last
	// headings, so "Grid 02" replaces "Grid 01", and the name of the collection above it stays.
	newHeadings []wording.Label
	// own are those of the next puzzle alone.
	own []wording.Label
	// footnoted says that the lines below the first puzzle were given to it.
	footnoted bool
}

// maxLabels bounds what a text of endless titles may keep.
const maxLabels = 1000

func isSet(label wording.Label) bool { return label.Text != "" }

func (l *labels) addHeading(label wording.Label) {
	if n := len(l.newHeadings); n < lookahead || n < maxLabels && isSet(label) {
		l.newHeadings = append(l.newHeadings, label)
	}
}

func (l *labels) addOwn(labels ...wording.Label) {
	for _, label := range labels {
		if len(l.own) < maxLabels && isSet(label) {
			l.own = append(l.own, label)
		}
	}
}

func (l *labels) pending() bool {
	return len(l.own) > 0 || slices.ContainsFunc(l.headings, isSet) || slices.ContainsFunc(l.newHeadings, isSet)
}

// take returns the labels of the puzzle that has just been read.
func (l *labels) take() (taken []wording.Label) {
	l.headings = append(l.headings[:max(0, len(l.headings)-len(l.newHeadings))], l.newHeadings...)
	for _, label := range l.headings {
		if isSet(label) {
			taken = append(taken, label)
		}
	}
	taken, l.newHeadings, l.own = append(taken, l.own...), l.newHeadings[:0], nil
	return taken
}

// titleLabel returns the label of a line of words, or the zero Label if it can state no rule.
func titleLabel(text string) wording.Label {
	label := wording.Label{Text: text}
	if match := field().FindStringSubmatch(text); match != nil {
		named := wording.FieldNamed(match[1])
		if own, ok := named.Label(match[2]); ok && match[1] != "note" { // as in a puzzle file, a note has no effect
			label.Role = own.Role
			return label
		}
		if named.Known() {
			return wording.Label{}
		}
	}
	if !label.Suspect() {
		return wording.Label{}
	}
	return label
}

// useField gives the next puzzle the value of a field that is not its grid.
func (r *reader) useField(f wording.Field, value string) {
	if label, ok := f.Label(value); ok {
		r.labels.addOwn(label)
	}
}

// footnotes returns the labels among the next lines, if those belong to the puzzle above:
// they end the text, or start directly below the puzzle and end at an empty line.
func (r *reader) footnotes() []wording.Label {
	var lines []string
	found := func() (found []wording.Label) {
		for _, line := range lines {
			if label := titleLabel(line); isSet(label) {
				found = append(found, label)
			}
		}
		return found
	}
	adjoins := true
	for i := range 4 * lookahead {
		row, ok := r.rows.PeekArrived(i)
		if !ok && found() != nil { // only words that may be a rule are worth a wait
			row, ok = r.rows.Peek(i)
		}
		switch {
		case !ok || row.Kind == gridtext.Empty && adjoins && lines != nil:
			return found()
		case row.Kind <= gridtext.Rule:
			adjoins = adjoins && row.Kind != gridtext.Empty
		case row.Kind != gridtext.Text || MayBePuzzle(row) && (IsKeyLine(row.Text) || !isSet(titleLabel(row.Content()))):
			return nil
		default:
			lines = append(lines, row.Content())
		}
	}
	return nil
}

func (r *reader) addFootnotes() {
	if found := r.footnotes(); found != nil {
		r.labels.addOwn(found...)
		r.labels.footnoted = true
	}
}

// strayLabel returns words at the end of a text that state a rule, and that came too late
// for the puzzles which they may be meant for.
func (r *reader) strayLabel() (wording.Label, bool) {
	late := slices.Concat(r.labels.newHeadings, r.labels.own)
	i := slices.IndexFunc(late, func(label wording.Label) bool { return isSet(label) && label.Unapplied(r.latest) })
	if i < 0 || r.labels.footnoted && r.items == 1 {
		return wording.Label{}, false
	}
	return late[i], true
}
