package emit

// An Origin is what clauses are for: the rule or the variable with that number in the model.
type Origin struct {
	Kind   OriginKind
	Number int32
}

// An OriginKind says what the Number of an Origin counts.
type OriginKind uint8

// The kinds of origin.
const (
	ForNothing OriginKind = iota
	ForRule
	ForVariable
	ForObjective
)

// A Section is a run of clauses with one origin. It ends where the next begins.
type Section struct {
	Origin
	FirstClause int32
}

// Origin returns what the clauses at hand are for.
func (w *Writer) Origin() Origin { return w.origin }

// Sections returns the sections so far, in order. Only the last may be empty.
func (w *Writer) Sections() []Section { return w.sections }

// Begin gives the clauses that follow an origin.
func (w *Writer) Begin(origin Origin) {
	if w.origin = origin; w.Sink == nil {
		return
	}
	if last := len(w.sections) - 1; last >= 0 && int(w.sections[last].FirstClause) == w.Clauses {
		w.sections = w.sections[:last]
	}
	if last := len(w.sections) - 1; last < 0 || w.sections[last].Origin != origin {
		w.sections = append(w.sections, Section{origin, int32(w.Clauses)})
	}
}

// Within runs encode for clauses of another origin, which have no condition.
func (w *Writer) Within(origin Origin, encode func()) {
	outer := w.origin
	w.Begin(origin)
	w.Unless(nil, encode)
	w.Begin(outer)
}
