package theory

import (
	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/header"
)

// FromDIMACS returns a theory with a statement for each clause of the file, and
// the names of its table if it has one.
func FromDIMACS(file *cnf.File) (*Theory, error) {
	atoms, err := header.ReadAtoms(file)
	if err != nil {
		return nil, err
	}
	return &Theory{
		Formula: file.Formula, Atoms: atoms, File: file, Shown: file.Shown, extraPrefix: prefixBeyond(atoms),
		Warnings: file.Warnings, Incomplete: file.Incomplete, Weighted: file.Weighted,
	}, nil
}

// HeaderVerdict says whether the "p cnf" line of a theory that has a File is right, wrong
// or missing.
func (t *Theory) HeaderVerdict() string {
	switch {
	case !t.File.HasHeader:
		return "missing"
	case len(t.File.Warnings) > 0:
		return "wrong"
	}
	return "right"
}
