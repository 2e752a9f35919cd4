package encoder

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/clausal-sat/clausal/internal/compile/atmostone"
	"github.com/clausal-sat/clausal/internal/compile/sum"
)

// Options choose among the ways to encode. Package encode describes them.
type Options struct {
	Encoding    Encoding
	AtMostOne   atmostone.Method
	Arithmetic  sum.Arithmetic
	Describe    bool
	Cardinality sum.Cardinality
	Soft        bool
}

// An Encoding says which variables and which redundant clauses there are.
type Encoding string

// The encodings.
const (
	Minimal   Encoding = "minimal"
	Efficient Encoding = "efficient"
	Extended  Encoding = "extended"
	Compact   Encoding = "compact"
)

// Textbook reports whether the encoding states a model as it stands.
func (e Encoding) Textbook() bool { return e != Compact && e != "" }

// The values of each option.
var (
	Encodings     = []Encoding{Minimal, Efficient, Extended, Compact}
	AtMostOnes    = []atmostone.Method{atmostone.Pairwise, atmostone.Sequential, atmostone.Commander, atmostone.Product, atmostone.Binary}
	Arithmetics   = []sum.Arithmetic{sum.OneHot, sum.InARow, sum.Binary, sum.Diagram, sum.InATree}
	Cardinalities = []sum.Cardinality{sum.SequentialCounter, sum.Totalizer, sum.SortingNetwork}
)

// withDefaults refuses a value that is not known.
func (o Options) withDefaults() (Options, error) {
	o.Encoding = cmp.Or(o.Encoding, Compact)
	if o.Encoding.Textbook() {
		o.AtMostOne = cmp.Or(o.AtMostOne, atmostone.Pairwise)
	}
	return o, cmp.Or(
		known("encoding", o.Encoding, Encodings),
		known("at-most-one method", o.AtMostOne, AtMostOnes),
		known("arithmetic", o.Arithmetic, Arithmetics),
		known("cardinality method", o.Cardinality, Cardinalities))
}

func known[T ~string](option string, value T, values []T) error {
	if value != "" && !slices.Contains(values, value) {
		return fmt.Errorf("unknown %s %q", option, value)
	}
	return nil
}
