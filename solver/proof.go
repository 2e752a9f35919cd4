package solver

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/clausal-sat/clausal/cnf"
)

// proofOptions has the programs that write a proof to the file named after the formula,
// and what makes that proof text.
var proofOptions = map[string]string{"cadical": "--no-binary", "kissat": "--no-binary"}

// Proves reports whether the program can write proofs, as cadical and kissat can.
func (p *program) Proves() bool { return proofOptions[p.name] != "" }

// Prove decides the formula. If the verdict is Unsatisfiable, what it has written is the
// program's proof, in text DRAT and not yet checked. Unless the program Proves, the
// error is errors.ErrUnsupported.
func (p *program) Prove(ctx context.Context, f *cnf.Formula, proof io.Writer) (_ cnf.Answer, err error) {
	if !p.Proves() {
		return cnf.Answer{}, fmt.Errorf("%s writes no proof: %w", p.name, errors.ErrUnsupported)
	}
	dir, err := os.MkdirTemp("", "clausal-")
	if err != nil {
		return cnf.Answer{}, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	path, proving := filepath.Join(dir, "proof"), *p
	proving.args, proving.after = append([]string{proofOptions[p.name]}, p.args...), []string{path}
	result, err := proving.Load(f).Solve(ctx)
	if result.Verdict != cnf.Unsatisfiable {
		return result.Answer, err
	}
	file, err := os.Open(path)
	if err != nil {
		return cnf.Answer{}, fmt.Errorf("%s failed: it wrote no proof", p.name)
	}
	_, err = io.Copy(proof, file)
	return result.Answer, errors.Join(err, file.Close())
}
