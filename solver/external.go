package solver

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/clausal-sat/clausal/cnf"
)

// The exit statuses of SAT solvers.
const (
	exitSatisfiable   = 10
	exitUnsatisfiable = 20
)

// Load implements Solver.
func (p *program) Load(f *cnf.Formula) Session { return &programSession{p, f.Clone()} }

type programSession struct {
	program *program
	formula *cnf.Formula
}

func (s *programSession) Add(clause ...cnf.Lit) { s.formula.Add(clause...) }

func (s *programSession) Solve(ctx context.Context, assumptions ...cnf.Lit) (Result, error) {
	question := s.formula.Clone()
	for _, lit := range assumptions {
		question.Add(lit)
	}
	answer, err := s.program.decide(ctx, question)
	switch {
	case err != nil && ctx.Err() != nil:
		return Result{}, ctx.Err()
	case err != nil:
		return Result{}, fmt.Errorf("%s failed: %w", s.program.name, err)
	case answer.Verdict == cnf.Unsatisfiable:
		return Result{answer, slices.Clone(assumptions)}, nil
	default:
		return Result{Answer: answer}, nil
	}
}

// decide runs the program in a new folder, so that no old answer can be read.
func (p *program) decide(ctx context.Context, f *cnf.Formula) (_ cnf.Answer, err error) {
	dir, err := os.MkdirTemp("", "clausal-")
	if err != nil {
		return cnf.Answer{}, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	output, err := p.run(ctx, dir, f)
	if err != nil {
		return cnf.Answer{}, err
	}
	answer, err := cnf.ReadAnswer("its output", bytes.NewReader(output), f.NumVars())
	switch {
	case err != nil:
		// The fault is the solver's, so it must not pass for one in the user's input.
		return cnf.Answer{}, errors.New(err.Error())
	case answer.Verdict == cnf.Unknown:
		return cnf.Answer{}, errors.New("it gave up")
	case answer.Verdict == cnf.Satisfiable:
		if i := f.Falsified(answer.Assignment); i >= 0 {
			return cnf.Answer{}, fmt.Errorf("its model is wrong: clause %d is false", i+1)
		}
	}
	return answer, nil
}

// run returns the text of the program's answer.
func (p *program) run(ctx context.Context, dir string, f *cnf.Formula) ([]byte, error) {
	input, result := filepath.Join(dir, "formula.cnf"), filepath.Join(dir, "answer")
	if err := writeFormula(ctx, input, f); err != nil {
		return nil, err
	}
	args := slices.Concat(p.args, []string{input}, p.after)
	if p.resultFile {
		args = append(args, result)
	}
	cmd := exec.CommandContext(ctx, p.path, args...)
	var stdout answerLines
	var stderr lastLine
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &stdout, &stderr, time.Second
	err := runGroup(cmd)
	if status := cmd.ProcessState.ExitCode(); err != nil && status != 0 && status != exitSatisfiable && status != exitUnsatisfiable {
		return nil, stderr.explain(err)
	}
	if p.resultFile {
		return os.ReadFile(result)
	}
	if stdout.kept.Len() == 0 {
		return nil, stderr.explain(errors.New(`it printed no "s" line`))
	}
	return stdout.kept.Bytes(), nil
}

func writeFormula(ctx context.Context, path string, f *cnf.Formula) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	// Closing the file early stops the writing of a very large formula.
	stop := context.AfterFunc(ctx, func() { _ = file.Close() })
	defer stop()
	return errors.Join(cnf.WriteDIMACS(file, f, nil), file.Close())
}
