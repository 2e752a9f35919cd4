package main

import (
	"flag"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/clausal-sat/clausal/cnf"
)

var dratTrim = flag.String("drat-trim", "drat-trim", "the `program` of drat-trim")

// proofTime bounds the search for a proof, since checking one takes as long again.
const proofTime = 3 * time.Second

// proofChecking times verify against drat-trim, on cadical's proofs and on our own. Both
// checkers must accept each.
func proofChecking(b *bench) error {
	for _, program := range []string{"cadical", *dratTrim} {
		if err := need(program); err != nil {
			return err
		}
	}
	files, err := b.formulaFiles()
	if err != nil {
		return err
	}
	proof, all, leftOut := filepath.Join(b.scratch, "proof.drat"), ratios{}, []string{}
	heading("Formula", "Proof by", "verify, CPU", "drat-trim", "Faster")
	for _, f := range files {
		if f.verdict == cnf.Satisfiable {
			continue
		}
		for _, prover := range []struct {
			name string
			command
		}{
			{"cadical, binary", command{args: []string{"cadical", "-q", f.path, proof}}},
			{"cdcl, text", b.oneCore("sat", "--engine", "cdcl", f.path, "--proof", proof)},
		} {
			if solved, err := f.solve(prover.within(proofTime)); err != nil {
				return err
			} else if solved.cutOff || f.verdict == cnf.Satisfiable {
				leftOut = append(leftOut, fmt.Sprintf("%s (%s)", f.name, prover.name))
				continue
			}
			ours, theirs, err := b.checkBothWays(f, proof)
			if err != nil {
				return err
			}
			all.add(ours, theirs)
			row(f.name, prover.name, ours, theirs, ratio(theirs, ours))
		}
	}
	if len(all) > 0 {
		fmt.Printf("\nTimes drat-trim's CPU, over %d proofs: geometric mean %s, worst %s.\n", len(all), all.geometricMean(), all.worst())
	}
	if len(leftOut) > 0 {
		fmt.Printf("No proof within %v: %s.\n", proofTime, strings.Join(leftOut, "; "))
	}
	return nil
}

func (b *bench) checkBothWays(f formulaFile, proof string) (ours, theirs time.Duration, err error) {
	m, err := b.measureAll(b.oneCore("verify", f.path, proof), command{args: []string{*dratTrim, f.path, proof}})
	if err != nil {
		return 0, 0, err
	}
	for _, checked := range m {
		if !strings.Contains(checked.output, "s VERIFIED") {
			return 0, 0, fmt.Errorf("%s: the proof is rejected:\n%s", f.name, checked.output)
		}
	}
	return m[0].cpu, m[1].cpu, nil
}
