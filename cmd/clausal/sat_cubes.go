package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/clausal-sat/clausal/cnf"
	"github.com/clausal-sat/clausal/internal/engine/conquer"
	"github.com/clausal-sat/clausal/internal/read/icnf"
)

// A part is the flag for the kth of n shares. It is zero until it is set.
type part struct{ k, n positive }

func (p *part) Type() string { return "K/N" }

func (p *part) String() string {
	if p.n == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", p.k, p.n)
}

func (p *part) Set(text string) error {
	if k, n, _ := strings.Cut(text, "/"); p.k.Set(k) != nil || p.n.Set(n) != nil || p.k > p.n {
		return errors.New("expected a share such as 3/16, counted from 1")
	}
	return nil
}

// conquer returns the search through the cubes of a file, or through the share that --part names.
func (r *satRun) conquer(file *icnf.File) func(context.Context) (cnf.Answer, error) {
	cubes := file.Cubes
	if len(cubes) == 0 {
		cubes = [][]cnf.Lit{nil} // the one case that assumes nothing
	}
	share := conquer.Share(cubes, int(max(r.part.k, 1)), int(max(r.part.n, 1)))
	return func(ctx context.Context) (cnf.Answer, error) {
		if isTerminal(r.app.stderr) {
			r.app.progress = newProgress(r.app.stderr, "cubes")
			defer r.app.progress.clear()
		}
		job := conquer.Job{Formula: file.Formula, Cubes: share, Workers: r.workers(), Stats: &r.total.Stats, Progress: r.app.progress.reach}
		answer, err := job.Solve(ctx, r.choice)
		switch {
		case answer.Verdict != cnf.Unsatisfiable:
			return answer, err
		case r.choice.Certifies():
			return answer, conquer.ProveCover(ctx, r.choice, file.Formula, cubes, &r.total.Stats)
		}
		return answer, file.LostCubes
	}
}

// remarkOnShare keeps the "no" of one share from being read as that of the formula.
func (r *satRun) remarkOnShare(out *output) (err error) {
	if r.part.n > 1 && r.output.format != jsonFormat {
		_, err = fmt.Fprintf(out, "c this is share %v alone; the formula has no model only if no share has one\n", &r.part)
	}
	return err
}
