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
