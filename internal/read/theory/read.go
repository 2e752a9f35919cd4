package theory

import (
	"context"
	"errors"
	"io"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/text/source"
)

// Limits on a text, once it is decompressed. Named atoms take many times the memory
// of DIMACS for each byte.
const (
	maxDIMACS   = 128 << 20
	maxFormulas = 8 << 20
)

// ReadDIMACS reads a theory that has a statement for each clause.
func ReadDIMACS(ctx context.Context, name string, r io.Reader) (*Theory, error) {
	r, err := source.Bounded(r, maxDIMACS)
	if errors.Is(err, source.ErrTooLong) {
		return nil, source.Position{File: name}.Errorf("the file is longer than the limit of %d MB", maxDIMACS>>20)
	} else if err != nil {
		return nil, source.CannotRead(name, err)
	}
	file, err := cnf.ReadDIMACS(name, source.Until(ctx, r))
	if err != nil {
		return nil, err
	}
	return FromDIMACS(file)
}

// ReadFormulas reads clauses and formulas over named atoms, which become CNF by the
// given method. Each has a line, or goes on below it while a bracket is open.
func ReadFormulas(ctx context.Context, name string, r io.Reader, method Method) (*Theory, error) {
	r, err := source.Bounded(r, maxFormulas)
	if errors.Is(err, source.ErrTooLong) {
		return nil, source.Position{File: name}.Errorf("a file over named atoms may have %d MB; write it as DIMACS", maxFormulas>>20)
	} else if err != nil {
		return nil, source.CannotRead(name, err)
	}
	text, err := readText(name, source.Until(ctx, r))
	if err != nil {
		return nil, err
	}
	f, err := text.formulas(ctx)
	if err != nil {
		return nil, err
	}
	if len(f.Statements) == 0 {
		return nil, source.Position{File: name}.Errorf("there is no clause or formula")
	}
	t, err := f.Encode(ctx, method)
	if err == nil && len(f.Statements) < text.declared {
		t.Incomplete = source.Position{File: name}.Errorf("the header says %d clauses, but the file has only %d, so it may be cut short", text.declared, len(f.Statements))
	}
	return t, err
}
